"""One Levenberg–Marquardt step as λ varies, and whole runs beside Gauss–Newton and gradient descent."""

import numpy as np

from lsqlab.core import MarquardtFit, levenberg_marquardt, ridge, ridge_path
from lsqlab.viz.lessons.kit.controls import Choice, Draw, Points, Slider, strength
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.shapes import decades, ellipses, strokes, upright, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, short
from lsqlab.viz.lessons.marquardt import curve

MOST_STEPS = 20
RISES = np.array([0.08, 0.4, 1.3, 3.5, 8, 16, 28])
SMOOTH = np.linspace(0, 4.3, 44)
UNFINISHED = {
    "plateau": "Levenberg–Marquardt ended on a plateau, not at a minimum. Drag the start nearer the valley.",
    "stalled": "Levenberg–Marquardt stalled before reaching a minimum. Drag the start elsewhere.",
    "max_steps": "Levenberg–Marquardt is still far from a minimum. Drag the start nearer the valley.",
}


def _on_paper(path: Array) -> Mark:
    return xy(*np.clip(path, -1e3, 1e3).T)


class Model(Lesson):
    lam = strength(1, 1e-3, 300)
    scaling = Choice(objects={"λ I": "identity", "λ diag(JᵀJ)": "diagonal"}, label="Damping")
    tries = Slider(MOST_STEPS, bounds=(0, MOST_STEPS), step=1, play=True, label="Steps")
    noise = Slider(0.06, bounds=(0, 1), label="Noise")
    start = Points(((1.0, 2.2),), fixed=1, label="Start")
    draw = Draw()

    def y(self) -> Array:
        return curve.value(curve.TRUTH) + self.noise * normal(int(self.draw), len(curve.TIMES))

    def scene(self) -> Scene:
        plane = Pane(Axis(0, 4.2, "height a"), Axis(-0.7, 3, "rate b"), 1.0)
        panes = {
            "fit": Pane(Axis(0, 4.3, "t"), Axis(-0.2, 3.4, "y")),
            "step": plane,
            "race": plane,
            "progress": Pane(
                Axis(0, MOST_STEPS, "steps tried"), Axis(1e-8, 1e3, "cost above the minimum", log=True)
            ),
        }
        return Scene(panes, {"lam": log_stops(1e-3, 300, 56), "noise": even_stops(0, 0.2)})

    @kept("noise", "draw")
    def landscape(self) -> tuple[MarquardtFit, Mark]:
        y = self.y()
        best = levenberg_marquardt(
            lambda x: curve.value(x) - y, curve.TRUTH, jacobian=curve.jacobian, max_steps=60
        )
        return best, curve.cost_contours(y, RISES)

    def fill(self, frame: Frame) -> None:
        start, y, (best, contours) = np.array(self.start[0], dtype=float), self.y(), self.landscape()
        frame.marks |= {
            "points": xy(curve.TIMES, y),
            "contours": contours,
            "minimum": xy(*best.x),
            "start": xy(*start),
        }
        if not curve.cost(start, y) < 1e30:
            frame.status = (
                "From this start the curve is too large to compute with. Drag it back, or press Reset."
            )
            return
        frame.marks["start_curve"] = xy(SMOOTH, np.clip(curve.value(start, SMOOTH), -50, 50))
        frame.readouts["start_cost"] = digits(curve.cost(start, y))
        reached = (
            self._race(frame, y, best.cost) if self.preset == "race" else self._one_step(frame, start, y)
        )
        frame.marks["reached"] = _on_paper(reached)
        frame.marks["curve"] = xy(SMOOTH, np.clip(curve.value(reached, SMOOTH), -50, 50))
        frame.readouts["cost"] = digits(round(curve.cost(reached, y), 12))

    def _one_step(self, frame: Frame, start: Array, y: Array) -> Array:
        J, miss = curve.jacobian(start), y - curve.value(start)
        scale = np.maximum(np.linalg.norm(J, axis=0), 1e-8) if self.scaling == "diagonal" else np.ones(2)
        step = ridge(J, miss, self.lam, penalty=np.diag(scale)).x
        key = (tuple(start), self.noise, self.draw, self.scaling)
        arc = self.recall(
            "arc",
            key,
            lambda: ridge_path(J, miss, [0, *np.geomspace(1e-4, 1e4, 57)], penalty=np.diag(scale)).x,
        )
        downhill = miss @ J / scale**2
        downhill /= np.linalg.norm(downhill) or 1.0
        frame.marks |= {
            "step": _on_paper(np.array([start, start + step])),
            "arc": _on_paper(start + arc),
            "newton": _on_paper(start + arc[0]),
            "downhill": _on_paper(np.array([start, start + 1.6 * downhill])),
            "trust": ellipses(start, np.diag(1 / scale), np.minimum(np.linalg.norm(scale * step), 1e3)),
        }
        better = curve.cost(start + step, y) < curve.cost(start, y)
        frame.readouts |= {
            "verdict": "accepted" if better else "rejected",
            "length": digits(np.linalg.norm(step)),
        }
        frame.readouts |= {"used": short(self.lam), "newton_cost": digits(curve.cost(start + arc[0], y))}
        strong, weak = np.linalg.svd(J / scale, compute_uv=False) ** 2
        frame.landmarks["lam"] = {"0": 0, "σ₂²": weak, "σ₁²": strong}
        return start + step

    @kept("noise", "draw", "start", "scaling")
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
            costs = np.array([curve.cost(x, y) for x in path[: tries + 1]])
            frame.marks[f"{name}_path"] = _on_paper(path[: tries + 1])
            frame.marks[f"{name}_costs"] = xy(
                np.arange(len(costs)), decades(np.clip(costs - least, 1e-9, 1e9))
            )
            frame.readouts[f"{name}_cost"] = digits(round(costs[-1], 12))
        rejected = [step for step in fit.steps[:tries] if not step.accepted]
        if rejected:
            begun = np.array([step.start for step in rejected])
            ended = np.clip(begun + [step.step for step in rejected], -1e3, 1e3)
            frame.marks["rejected"] = strokes([begun[:, 0], ended[:, 0]], [begun[:, 1], ended[:, 1]])
            frame.marks["rejected_ends"] = xy(*ended.T)
        frame.marks["now"] = upright(tries)
        frame.readouts["rejections"] = str(len(rejected))
        if taken := fit.steps[:tries]:
            frame.readouts["used"] = short(taken[-1].lam, 2)
        frame.status = UNFINISHED.get(fit.status, "")
        return paths["marquardt"][: tries + 1][-1]
