"""One Levenberg–Marquardt step as λ varies, and whole runs beside Gauss–Newton and gradient descent."""

from itertools import product

import numpy as np

from lsqlab.core import MarquardtFit, levenberg_marquardt, ridge, ridge_path
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Mark, Pane, Scene

from . import curve, recipes

MOST_STEPS = 20
RISES = np.array([0.06, 0.25, 0.7, 1.5, 3, 5.5, 9, 14])
ARC = [0, *np.geomspace(1e-4, 1e4, 57)]
SMOOTH = np.linspace(0, 4.3, 44)
CLOSE_UP = Pane(Axis(-1.5, 1.9, ticks={}), Axis(-1.6, 1.3, ticks={}), 1.0)
PLACES = [(place,) for place in product((0.5, 1, 1.5, 2, 2.5, 3, 3.5), (0.2, 0.7, 1.2, 1.7, 2.2, 2.7))]
LOST = "Levenberg–Marquardt does not reach the best fit from here: {why}. Drag the start nearer the valley."
WHY_LOST = {
    "plateau": "it stops where the cost is flat",
    "stalled": "it stalls",
    "max_steps": "it has not converged after {tries} tries",
    "converged": "it converges to another local minimum",
}
LATE = (
    "From this start Levenberg–Marquardt needs {tries} tries to reach the best fit, "
    f"and only the first {MOST_STEPS} are shown."
)
TOO_LARGE = "From this start the curve is too large to compute with. Drag it back, or press Reset."


def _outcome(fit: MarquardtFit, least: float) -> str:
    """A sentence, unless the run is at the best fit by the end of the slider."""
    costs = np.array([step.cost for step in fit.steps] or [fit.cost])
    arrived = np.flatnonzero(costs <= least * (1 + 1e-3) + 1e-9)
    if not len(arrived):
        return LOST.format(why=WHY_LOST[fit.status].format(tries=len(fit.steps)))
    return LATE.format(tries=arrived[0] + 1) if arrived[0] >= MOST_STEPS else ""


def _close_up(J: Array, step: Array, newton: Array, lam: float) -> dict[str, Mark]:
    """The ridge problem that a step solves, in units of the step's own length.

    The forecast misfit is least at the Gauss–Newton step. It is shaded as 0 at the answer and 1 at the start.
    """
    length = float(np.linalg.norm(step))
    if not 1e-9 < length < 1e9:
        return {}
    across = np.linspace(-7.5, 7.5, 7)  # a few samples fix a quadratic
    others = length * np.stack(np.meshgrid(across, across), axis=-1)
    forecast, here, start = ((((p - newton) @ J.T) ** 2).sum(axis=-1) for p in (others, step, 0 * step))
    return {
        "forecast": kit.field(across, across, (forecast - here) / (start - here)),
        "touching": kit.contours(CLOSE_UP, newton / length, J * length, np.sqrt(here)),
        "price": kit.faded(kit.ellipses((0, 0), np.eye(2)), [lam / (lam + 0.02)]),
        "answer": kit.arrows((0, 0), step / length),
    }


def _on_paper(path: Array) -> Mark:
    return kit.xy(*np.clip(path, -1e3, 1e3).T)


class Model(Lesson):
    lam = kit.strength(1, 1e-3, 300)
    scaling = kit.Choice(objects={"Levenberg’s": "identity", "Marquardt’s": "diagonal"}, label="Scaling")
    tries = kit.Slider(MOST_STEPS, bounds=(0, MOST_STEPS), step=1, play=True, label="Tries")
    noise = kit.Slider(0.06, bounds=(0, 1), label="Noise")
    start = kit.Points(((1.0, 2.2),), fixed=1, label="Start")
    draw = kit.Draw()

    def y(self) -> Array:
        return curve.value(curve.TRUTH) + self.noise * kit.normal(int(self.draw), len(curve.TIMES))

    def scene(self) -> Scene:
        plane = Pane(Axis(0, 4, "final voltage 𝑥₁"), Axis(-0.1, 3.1, "rate 𝑥₂"), 1.0)
        panes = {
            "fit": Pane(Axis(0, 4.3, "time 𝑡"), Axis(-0.2, 3.2, "voltage 𝑏")),
            "step": plane,
            "inside": CLOSE_UP,
            "race": plane,
            "progress": Pane(Axis(0, MOST_STEPS, "tries"), Axis(1e-8, 1e3, "cost above the best", log=True)),
        }
        return Scene(
            panes, {"lam": kit.log_stops(1e-3, 300, 56), "noise": kit.even_stops(0, 0.2)}, {"start": PLACES}
        )

    @kit.kept("noise", "draw")
    def landscape(self) -> tuple[MarquardtFit, Mark]:
        y = self.y()
        best = levenberg_marquardt(
            lambda x: curve.value(x) - y, curve.TRUTH, jacobian=curve.jacobian, max_steps=60
        )
        return best, curve.cost_bands(y, RISES)

    def fill(self, frame: Frame) -> None:
        start, y, (best, shading) = np.array(self.start[0], dtype=float), self.y(), self.landscape()
        frame.marks |= {
            "points": kit.xy(curve.TIMES, y),
            "landscape": shading,
            "minimum": kit.xy(*best.x),
            "start": kit.xy(*start),
        }
        if not curve.cost(start, y) < 1e30:
            frame.status = TOO_LARGE
            return
        frame.marks["start_curve"] = kit.xy(SMOOTH, np.clip(curve.value(start, SMOOTH), -50, 50))
        frame.readouts["start_cost"] = kit.digits(curve.cost(start, y))
        reached = (
            self._race(frame, y, best.cost) if self.preset == "race" else self._one_step(frame, start, y)
        )
        frame.marks["reached"] = _on_paper(reached)
        frame.marks["curve"] = kit.xy(SMOOTH, np.clip(curve.value(reached, SMOOTH), -50, 50))
        frame.readouts["cost"] = kit.digits(round(curve.cost(reached, y), 12))

    def _one_step(self, frame: Frame, start: Array, y: Array) -> Array:
        J, miss = curve.jacobian(start), y - curve.value(start)
        scale = np.maximum(np.linalg.norm(J, axis=0), 1e-8) if self.scaling == "diagonal" else np.ones(2)
        key = (tuple(start), self.noise, self.draw, self.scaling)
        arc = self.memoize("arc", key, lambda: ridge_path(J, miss, ARC, penalty=np.diag(scale)).x)
        step = ridge(J / scale, miss, self.lam).x / scale if self.lam else arc[0]
        frame.marks |= _close_up(J / scale, step * scale, arc[0] * scale, self.lam)
        downhill = miss @ J / scale**2
        downhill /= np.linalg.norm(downhill) or 1.0
        frame.marks |= {
            "step": kit.arrows(start, np.clip(start + step, -1e3, 1e3)),
            "leap": _on_paper(np.array([start, start + arc[0]])),
            "arc": _on_paper(start + arc),
            "newton": _on_paper(start + arc[0]),
            "downhill": _on_paper(np.array([start, start + 2 * downhill])),
            "trust": kit.ellipses(start, np.diag(1 / scale), np.minimum(np.linalg.norm(scale * step), 1e3)),
        }
        better = curve.cost(start + step, y) < curve.cost(start, y)
        frame.readouts |= {
            "verdict": "accepted" if better else "rejected",
            "length": kit.digits(np.linalg.norm(step)),
        }
        frame.readouts["pull"] = kit.digits(np.linalg.norm(miss @ J))
        frame.readouts |= {
            "used": kit.short(self.lam),
            "newton_cost": kit.digits(curve.cost(start + arc[0], y)),
        }
        return start + step

    @kit.kept("noise", "draw", "start", "scaling")
    def runs(self) -> tuple[MarquardtFit, dict[str, Array]]:
        """Where each method stands after each try."""
        start, y = np.array(self.start[0], dtype=float), self.y()
        fit = levenberg_marquardt(
            lambda x: curve.value(x) - y,
            start,
            jacobian=curve.jacobian,
            damping=self.scaling,
            lam0=1e-3,
            tolerance=1e-6,
            max_steps=100,
        )
        places = [start, *(step.start + step.step * step.accepted for step in fit.steps)]
        others = {
            "newton": curve.gauss_newton(start, y, MOST_STEPS),
            "descent": curve.gradient_descent(start, y, MOST_STEPS),
        }
        return fit, {"marquardt": np.array(places), **others}

    def _race(self, frame: Frame, y: Array, least: float) -> Array:
        (fit, paths), tries = self.runs(), int(self.tries)
        for name, path in paths.items():
            costs = curve.costs(path[: MOST_STEPS + 1], y)
            frame.marks[f"{name}_path"] = _on_paper(path[: tries + 1])
            frame.marks[f"{name}_costs"] = kit.xy(np.arange(len(costs)), np.clip(costs - least, 1e-9, 1e9))
            frame.readouts[f"{name}_cost"] = kit.digits(round(costs[: tries + 1][-1], 12))
        rejected = [step for step in fit.steps[:tries] if not step.accepted]
        if rejected:
            begun = np.array([step.start for step in rejected])
            ended = np.clip(begun + [step.step for step in rejected], -1e3, 1e3)
            frame.marks["rejected"] = kit.strokes([begun[:, 0], ended[:, 0]], [begun[:, 1], ended[:, 1]])
            frame.marks["rejected_ends"] = kit.xy(*ended.T)
        frame.marks["now"] = kit.upright(tries)
        frame.readouts["rejections"] = kit.short(len(rejected))
        if taken := fit.steps[:tries]:
            frame.readouts["used"] = kit.short(taken[-1].lam, 2)
        frame.status = _outcome(fit, least)
        return paths["marquardt"][: tries + 1][-1]

    def recipe(self) -> str:
        given = {"t": curve.TIMES, "y": self.y(), "start": self.start[0], "scaling": self.scaling}
        if self.preset == "race":
            given, (lines, prints) = given | {"tries": int(self.tries)}, recipes.RACE
        else:
            given, (lines, prints) = given | {"lam": self.lam}, recipes.ONE_STEP
        return kit.python_script(self, given, [] if self.frame().status == TOO_LARGE else [lines], prints)
