"""Two nearly parallel columns: a long valley, and the bowl that firms it up."""

import numpy as np

from lsqlab.core import bias_variance, ridge, ridge_path
from lsqlab.viz.lessons.kit.controls import Choice, Draw, Slider, noise_level, strength
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.shapes import contours, decades, ellipses, spring, straight, upright, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import MISSING, digits, fixed, short
from lsqlab.viz.lessons.valley.surface import SURFACE_PANE, surfaces

TRUTHS = {"even": np.array([1.0, 1.0]), "uneven": np.array([0.0, 2.0])}
HEIGHTS = np.array([0.15, 0.4, 0.8, 1.4, 2.2, 3.2])
ALONG = np.linspace(-3.5, 3.5, 57)
REDRAWS = normal(1, 2, 60)
TYPICAL_SEED = 20
MANY = "The columns are parallel, so the whole floor fits equally well. Any λ above 0 picks one point."


class Model(Lesson):
    lam = strength(0.2, 1e-4, 100)
    noise = noise_level(0.1, 0.2)
    angle = Slider(
        7.431407971172507,
        bounds=(0, 44),
        softbounds=(1e-6, 40),
        log=True,
        label="Angle",
        doc="of columns, °",
    )
    nudge = Slider(0, bounds=(-10, 10), label="Nudge", doc="added to b₂")
    truth = Choice(objects={"(1, 1)": "even", "(0, 2)": "uneven"}, label="Truth")
    turn = Slider(60, bounds=(0, 360), step=15.0, play=True, label="Turn", doc="degrees")
    draw = Draw()

    @property
    def gap(self) -> float:
        """A = [[1, 1], [1, 1 + gap]] has this angle between its columns."""
        tangent = np.tan(np.radians(self.angle))
        return float(f"{2 * tangent / (1 - tangent):.9g}")

    @property
    def A(self) -> Array:
        return np.array([[1, 1], [1, 1 + self.gap]])

    def weakest(self) -> float:
        return float(np.linalg.svd(self.A, compute_uv=False)[1]) if self.gap else 0.0

    def exact_b(self) -> Array:
        return self.A @ TRUTHS[self.truth] + [0, self.nudge]

    def b(self) -> Array:
        return self.exact_b() + self.noise * normal(TYPICAL_SEED + int(self.draw), 2)

    def scene(self) -> Scene:
        thin = 0 < self.gap < 0.01
        plane = Pane(Axis(-1.6, 3.2, "x₁"), Axis(-1.2, 3.6, "x₂"), 1.0)
        panes = dict.fromkeys(["misfit", "penalty", "sum"], plane)
        panes |= dict.fromkeys(["misfit3", "penalty3", "sum3"], SURFACE_PANE)
        panes["floor"] = Pane(
            Axis(-3.5, 3.5, "distance along the floor"),
            Axis(-0.4, 10, "rise, in units of σ₂²" if self.gap else "rise"),
        )
        panes["digits"] = Pane(
            Axis(1e-8, 1, "gap between the columns", log=True), Axis(-0.5, 17, "correct digits")
        )
        wide = thin or self.preset == "angle"
        stops = {
            "lam": log_stops(
                1e-8 if wide else 1e-4, 100, most=30 if self.preset in ("angle", "surface") else 45
            ),
            "noise": even_stops(0, 0.002 if thin else 0.2),
            "nudge": even_stops(*((-0.002, 0.002, 0.0005) if thin else (-0.6, 0.6, 0.1))),
            "angle": [*log_stops(1e-6, 0.5, most=12), 1, 2, 3, 5, 10, 15, 20, 30, 40],
            "turn": even_stops(0, 360, 15),
        }
        return Scene(panes, stops)

    def solver(self, lam: float) -> Array:
        """The matrix that takes any b to its ridge answer."""
        return np.column_stack([ridge(self.A, b, lam).x for b in np.eye(2)])

    @kept("angle")
    def plain_solver(self) -> Array:
        return self.solver(0)

    @kept("angle", "noise", "nudge", "truth", "draw")
    def path(self) -> Mark:
        return xy(*ridge_path(self.A, self.b(), np.geomspace(1e-12, 1e3, 76)).x.T)

    def fill(self, frame: Frame) -> None:
        A, b, lam = self.A, self.b(), self.lam
        solver, plain_solver = self.solver(lam), self.plain_solver()
        x, plain = solver @ b, plain_solver @ b
        _, sigma, Vt = np.linalg.svd(A)
        single = sigma[1] > 1e-14
        sigma[1] *= single
        Vt *= np.sign(Vt[:, :1])
        redrawn = self.exact_b()[:, None] + self.noise * REDRAWS
        frame.marks |= {
            "truth": xy(*TRUTHS[self.truth]),
            "path": self.path(),
            "origin": xy(0, 0),
            "misfit": contours(self.stage().panes["sum"], plain, A, HEIGHTS),
            "sum": contours(self.stage().panes["sum"], x, np.vstack([A, np.sqrt(lam) * np.eye(2)]), HEIGHTS),
            "gap": upright(decades(self.gap, 1e-9).item()),
            **surfaces(sigma, Vt, plain, x, lam, self.turn),
        }
        if single:
            frame.marks |= {"plain": xy(*plain), "plain_cloud": xy(*plain_solver @ redrawn)}
            frame.readouts |= {"ols_x1": fixed(plain[0]), "ols_x2": fixed(plain[1])}
        else:
            frame.marks["floor"] = straight(self.stage().panes["sum"], plain, Vt[1])
        if single or lam > 0:
            self._answer(frame, x, solver @ redrawn, plain)
            self._floor(frame, sigma[1], Vt[1] @ plain, Vt[1] @ x)
        else:
            frame.status = MANY
        self._numbers(frame, sigma, solver)

    def _answer(self, frame: Frame, x: Array, cloud: Array, plain: Array) -> None:
        frame.marks |= {"ridge": xy(*x), "cloud": xy(*cloud)}
        frame.readouts |= {"x1": fixed(x[0]), "x2": fixed(x[1])}
        if self.lam > 0:
            frame.marks |= {
                "penalty": ellipses((0, 0), np.eye(2), np.minimum(HEIGHTS / np.sqrt(self.lam), 50)),
                "circle": ellipses((0, 0), np.eye(2), np.linalg.norm(x)),
                "touching": contours(
                    self.stage().panes["sum"], plain, self.A, np.linalg.norm(self.A @ (x - plain))
                ),
                "spring1": spring((0, x[1]), x, 0.09),
                "spring2": spring((x[0], 0), x, 0.09),
            }

    def _floor(self, frame: Frame, sigma: float, plain: float, best: float) -> None:
        """The cost along the weak direction, each curve measured from its own lowest point."""
        unit = self.recall("unit", self.stage(), lambda: self.still().weakest() ** 2 or 1.0)
        for name, stiffness, centre in (
            ("misfit", sigma**2, plain),
            ("penalty", self.lam, 0),
            ("sum", sigma**2 + self.lam, best),
        ):
            reach = min(np.sqrt(12 * unit / stiffness), 3.5 + abs(centre)) if stiffness else 3.5
            offsets = ALONG / 3.5 * reach
            frame.marks[f"floor_{name}"] = xy(centre + offsets, stiffness / unit * offsets**2)
        frame.marks["floor_best"] = xy(best, 0)

    def _numbers(self, frame: Frame, sigma: Array, solver: Array) -> None:
        lam, b, single = self.lam, self.b(), sigma[1] > 0
        truth = TRUTHS[self.truth]
        bias = np.linalg.norm(
            [each @ self.exact_b() - truth for each in (solver, self.plain_solver())], axis=1
        )
        errors = np.sqrt(bias**2 + bias_variance(self.A, truth, self.noise, [lam, 0]).variance).round(6)
        frame.landmarks["lam"] = (
            {"0": 0} | ({"σ₂²": sigma[1] ** 2} if single else {}) | {"σ₁²": sigma[0] ** 2}
        )
        frame.readouts |= {
            "kappa": digits(sigma[0] / sigma[1]),
            "kappa_ridge": digits(np.sqrt((sigma[0] ** 2 + lam) / (sigma[1] ** 2 + lam))),
            "error": digits(errors[0], 2),
            "ols_error": digits(errors[1] if single else None, 2),
            "bias": fixed(bias[0], 3),
            "a22": short(1 + self.gap, 7),
            "b1": fixed(b[0]),
            "b2": fixed(b[1]),
        }
        firm = lam > max(sigma[1], sigma[0] / 50) ** 2
        frame.readouts["verdict"] = "a firm minimum" if firm else "still a long valley"
        if not (single or lam):
            frame.readouts |= {"verdict": "no single minimum", "bias": MISSING, "error": MISSING}
        frame.readouts["kappas"] = "{kappa} → {kappa_ridge}".format_map(frame.readouts)
        frame.readouts["errors"] = "{ols_error} → {error}".format_map(frame.readouts)
        for row in range(3):
            nudged = self.A @ TRUTHS[self.truth] + [0, row * (self.gap or 0.1)]
            exact = ", ".join(fixed(value, 2) for value in self.plain_solver() @ nudged)
            frame.readouts[f"row{row}_b"] = f"(2, {short(nudged[1], 7)})"
            frame.readouts[f"row{row}_exact"] = f"({exact})" if single else "none" if row else "many"
            frame.readouts[f"row{row}_ridge"] = f"({', '.join(fixed(value) for value in solver @ nudged)})"
