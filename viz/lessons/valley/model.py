"""Two nearly parallel columns: a long valley, and the bowl that firms it up."""

import numpy as np

from lsqlab.core import gains
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared.system import Directions, length

from .surface import BOWL_PANE, FLOOR_PANE, Landscape, end, shaded, stretch

TRUTHS = {"even": np.array([1.0, 1.0]), "uneven": np.array([0.0, 2.0])}
HEIGHTS = np.array([0.2, 0.45, 0.8, 1.2, 1.7, 2.4, 3.2])
ALONG = np.linspace(-1, 1, 41)
REPEATS = 60
TYPICAL_SEED = 20
LONGEST_COLUMN = np.sqrt(10)
"""That of (1, 3). Opening the angle by raising the corner any further would lengthen the valley again."""
MANY = (
    "The columns are parallel, so the whole floor fits equally well. "
    "The minimum-norm solution is {shortest}. Any λ above 0 leaves just one answer."
)


class Model(Lesson):
    lam = kit.strength(0.2, 1e-4, 100)
    noise = kit.noise_level(0.1, 0.2, "Noise in 𝑏")
    angle = kit.Slider(
        7.431407971172507,
        bounds=(0, 44),
        softbounds=(1e-6, 40),
        log=True,
        label="Angle",
        doc="between the columns, °",
    )
    nudge = kit.Slider(0, bounds=(-10, 10), label="Change", doc="added to 𝑏₂")
    truth = kit.Choice(objects={"(1, 1)": "even", "(0, 2)": "uneven"}, label="Truth")
    turn = kit.Slider(90, bounds=(0, 360), step=15.0, play=True, camera=True, label="Turn", doc="degrees")
    draw = kit.Draw()
    A = kit.Matrix(((1, 2), (2, 3), (3, 5)), rows=(1, 12), columns=(2, 2), label="𝐴")
    b = kit.Vector((3, 5.2, 7.9), rows=(1, 12), label="𝑏")

    scene_on = ("A", "b")

    @property
    def own(self) -> bool:
        """Whether A and b are the user's. That b stays as typed, and noise only scatters the repeats."""
        return self.preset == "custom"

    def example(self) -> Array:
        """The columns are (1, 1), and another at `angle` to it."""
        tangent = np.tan(np.radians(self.angle))
        if tangent <= 0.5:
            return np.array([[1, 1], [1, 1 + float(f"{2 * tangent / (1 - tangent):.9g}")]])
        bearing = np.radians(45 + self.angle)
        return np.column_stack([(1, 1), LONGEST_COLUMN * np.array([np.cos(bearing), np.sin(bearing)])])

    @kit.kept("angle", "A")
    def directions(self) -> Directions:
        return Directions.of(self.A if self.own else self.example())

    def exact_b(self) -> Array:
        """b without its noise."""
        return (
            np.array(self.b, float)
            if self.own
            else self.directions().A @ TRUTHS[self.truth] + [0, self.nudge]
        )

    @kit.kept("angle", "noise", "nudge", "truth", "draw", "b")
    def readings(self) -> Array:
        return self.exact_b() + (0 if self.own else self.noise * kit.normal(TYPICAL_SEED + int(self.draw), 2))

    def answer(self, lam: float) -> Array:
        return self.directions().solver(lam) @ self.readings()

    @kit.kept("A", "b")
    def size(self) -> float:
        """The length of a typical answer, which sets the scale of every picture."""
        return (length(self.answer(0)) or 1.0) if self.own else np.sqrt(2)

    def scene(self) -> Scene:
        if self.directions().fault(self.readings()):
            return type(self)(self.slug, preset="custom").scene()
        size = self.size()
        (x, y), reach = (self.answer(0) / 2, 1.4 * size) if self.own else ((0.8, 1.2), 2.4)
        plane = Pane(Axis(x - reach, x + reach, "𝑥₁"), Axis(y - reach, y + reach, "𝑥₂"), 1.0)
        panes = dict.fromkeys(["misfit", "penalty", "sum"], plane)
        panes |= {"misfit3": FLOOR_PANE, "penalty3": BOWL_PANE, "sum3": FLOOR_PANE}
        panes["floor"] = Pane(
            Axis(-2.5 * size, 2.5 * size, "distance along the floor"),
            Axis(-0.4, 10, "rise, rescaled to fit the sum", ticks={}),
        )
        panes["digits"] = Pane(Axis(1, 1e9, "condition number", log=True), Axis(-0.5, 17, "correct digits"))
        if self.own:
            return Scene(panes, self.directions().stops(self.readings()))
        thin = self.preset in ("near-parallel", "nudged")
        wide, fewer = thin or self.preset == "angle", self.preset in ("angle", "surface")
        stops = {
            "lam": kit.log_stops(1e-8 if wide else 1e-4, 100, most=30 if fewer else 45),
            "noise": kit.even_stops(0, 0.002 if thin else 0.2),
            "nudge": kit.even_stops(*((-0.002, 0.002, 0.0005) if thin else (-0.6, 0.6, 0.1))),
            "angle": [*kit.log_stops(1e-6, 0.5, most=12), 1, 2, 3, 5, 10, 15, 20, 30, 40],
        }
        return Scene(panes, stops)

    @kit.kept("angle", "noise", "nudge", "truth", "draw", "A", "b")
    def path(self) -> Mark:
        """The answers at every λ."""
        system = self.directions()
        sigma, unit = system.sigma, system.sigma[0] or 1.0
        least = sigma[max(system.rank - 1, 0)] / unit or 1.0
        lams = np.append(0, np.geomspace(max(least**2 / 100, 1e-300), 1e3, 47))[:, None]
        return kit.xy(*system.V @ (gains(sigma / unit, lams) * (self.readings() @ system.U / unit)).T)

    @kit.kept("A", "b")
    def zeros(self) -> Mark:
        """The lines x₁ = 0 and x₂ = 0, to which the springs are tied."""
        far = 6 * self.cached_scene().panes["sum"].x.span * np.eye(2)
        return kit.strokes([-far[0], far[0]], [-far[1], far[1]])

    def fill(self, frame: Frame) -> None:
        frame.status = self.directions().fault(self.readings())
        if frame.status:
            return
        system, lam, pane = self.directions(), self.lam, self.cached_scene().panes["sum"]
        x, plain = self.answer(lam), self.answer(0)
        repeats = self.exact_b()[:, None] + self.noise * kit.normal(1, len(system.A), REPEATS)
        heights = HEIGHTS * (system.sigma[0] * self.size() / 3 or 1.0 if self.own else 1.0)
        widened = np.hypot(system.sigma, np.sqrt(lam)) * [1, stretch(system, lam)]
        frame.marks |= {"path": self.path(), "origin": kit.xy(0, 0), "zeros": self.zeros()}
        if not self.own:
            frame.marks["truth"] = kit.xy(*TRUTHS[self.truth])
        if system.rank:
            frame.marks["misfit"] = self.memoize(
                "misfit",
                (system, plain.tobytes(), pane),
                lambda: kit.bands(pane, plain, system.rows, heights),
            )
        if widened.all():
            frame.marks["sum"] = shaded(x, system.V / widened, heights)
        elif system.rank:
            frame.marks["sum"] = frame.marks["misfit"]
        answers: dict[str, Array] = {}
        if system.full:
            answers |= {"plain": plain, "plain_cloud": (system.solver(0) @ repeats).T}
            frame.marks["gap"] = kit.upright(system.condition())
            frame.readouts |= {f"ols_x{j + 1}": kit.fixed(plain[j], 4, self.size()) for j in range(2)}
        elif system.rank:
            frame.marks["floor"] = kit.straight(pane, plain, system.V[:, 1])
        if system.full or lam > 0:
            answers |= {"ridge": x, "cloud": (system.solver(lam) @ repeats).T}
            scale = length(x) if self.own else 1.0
            frame.readouts |= {f"x{j}": kit.fixed(value, 4, scale or 1.0) for j, value in enumerate(x, 1)}
            frame.readouts["answer"] = "({}, {})".format(*(kit.fixed(value, 2, scale or 1.0) for value in x))
            frame.marks["floor_best"] = kit.xy(system.V[:, 1] @ x, 0)
        else:
            frame.status = MANY.format(shortest=_pair(plain))
            if system.rank:
                frame.readouts["answer"] = "a whole line"
        self._floor(frame, plain, x)
        if lam > 0:
            self._pull(frame, x, plain, heights)
        frame.marks |= {name: kit.xy(*points.T) for name, points in answers.items()}
        self._surfaces(frame, plain, x, answers)
        self._shape(frame)
        if not self.own:
            self._errors(frame)
            self._example(frame)

    def _pull(self, frame: Frame, x: Array, plain: Array, heights: Array) -> None:
        """The penalty's contours, the pair of contours that touch at the answer, and the springs."""
        system, pane = self.directions(), self.cached_scene().panes["sum"]
        radii = np.minimum(heights / np.sqrt(self.lam), 1e4 * pane.x.span)
        # A bowl much wider than the plot fades away, or its deepest band would fill the plot with colour.
        depth = min(pane.x.span / radii[len(radii) // 2], 1)
        frame.marks |= {
            "penalty": shaded((0, 0), np.eye(2), radii, depth=depth),
            "circle": kit.ellipses((0, 0), np.eye(2), length(x)),
            "spring1": kit.spring((0, x[1]), x, pane.x.span / 55),
            "spring2": kit.spring((x[0], 0), x, pane.x.span / 55),
        }
        if system.rank:
            frame.marks["touching"] = kit.contours(
                pane, plain, system.rows, length(system.rows @ (x - plain))
            )

    def _surfaces(self, frame: Frame, plain: Array, x: Array, answers: dict[str, Array]) -> None:
        size = self.size() / 1.5 if self.own else self.size()
        land = Landscape(self.directions(), plain, x, self.lam, size)
        frame.marks |= land.marks()
        for name, cloud, bowl in (("misfit3", "plain_cloud", land.misfit), ("sum3", "cloud", land.sum)):
            if cloud in answers:
                dots = land.dots(answers[cloud])
                if lowest := land.lowest(bowl):
                    frame.marks[f"{name}_low"], frame.marks[f"{name}_drop"] = lowest
                if self.lam or cloud == "plain_cloud":  # at λ = 0 the two clouds are one
                    frame.marks[f"{cloud}3"] = dots
                    if self.noise:
                        frame.marks[f"{cloud}3_end"] = end(dots, 1 if cloud == "cloud" else -1)
        if not self.own:
            frame.marks["truth3"] = land.dots(TRUTHS[self.truth])
        if self.lam > 0:
            frame.marks["penalty3_low"] = kit.xy(0, 0, z=0)
        times = kit.digits(land.stretch, 2)
        frame.readouts |= {"stretch": times, "widened": "" if times == "1.0" else f"width × {times}"}

    def _floor(self, frame: Frame, plain: Array, x: Array) -> None:
        """Each cost along the weak direction, from its own lowest point, in units of this σ₂² + λ."""
        system, size = self.directions(), self.size()
        weak, along = system.sigma[1], system.V[:, 1]
        total = np.hypot(weak, np.sqrt(self.lam))
        shares = (np.array([weak, np.sqrt(self.lam), total]) / (total or 1.0)) ** 2
        places = 2.5 * size * ALONG
        centres = np.array([along @ plain, 0, along @ x])
        for name, share, centre in zip(("misfit", "penalty", "sum"), shares, centres, strict=True):
            rise = 2 * share * ((places - centre) / size) ** 2
            frame.marks[f"floor_{name}"] = {"x": places, "y": np.minimum(rise, 100)}

    def _shape(self, frame: Frame) -> None:
        system, lam = self.directions(), self.lam
        floor = system.sigma[1] ** 2
        before, after = system.condition(), system.condition(lam)
        frame.landmarks["lam"] = {"0": 0} | ({"smallest eigenvalue": floor} if 0 < floor <= kit.HUGE else {})
        frame.readouts |= {
            "kappa": kit.digits(before),
            "kappa_ridge": kit.digits(after),
            "kappas": f"{kit.digits(before)} → {kit.digits(after)}",
            "bowl": "a round bowl" if lam else "none at λ = 0",
            "shortest": _pair(self.answer(0)),
            "valley": "a long valley" if before >= 4 else "a short valley",
            "kappa_normal": kit.digits(np.square(before)),
            "kappa_normal_ridge": kit.digits(np.square(after)),
        }
        for name, eigenvalue in zip(("steep", "shallow"), system.sigma**2, strict=True):
            frame.readouts |= {
                name: kit.short(eigenvalue, 3),
                f"{name}_ridge": kit.short(eigenvalue + lam, 3),
            }

    def _errors(self, frame: Frame) -> None:
        """The root mean square distance from the truth, over all draws of the noise."""
        system, truth = self.directions(), TRUTHS[self.truth]
        for prefix, lam in (("ols_", 0), ("", self.lam)):
            solver, one = system.solver(lam), system.full or lam > 0
            bias = length(solver @ self.exact_b() - truth)
            error = round(length([bias, self.noise * length(solver)]), 6)
            frame.readouts[f"{prefix}error"] = kit.digits(error, 2) if one else kit.MISSING
        frame.readouts["bias"] = kit.fixed(bias, 3) if one else kit.MISSING
        frame.readouts["errors"] = "{ols_error} → {error}".format_map(frame.readouts)

    def _example(self, frame: Frame) -> None:
        """The entries of A and b, and the table of answers as b₂ is nudged."""
        system, b = self.directions(), self.readings()
        (_, a12), (_, a22) = system.A
        frame.readouts |= {
            "a12": kit.short(a12),
            "a22": kit.short(a22, 7),
            "b1": kit.fixed(b[0]),
            "b2": kit.fixed(b[1]),
        }
        frame.readouts["root"] = kit.short(np.sqrt(self.lam))
        # What a student gets who adds λ to A itself.
        frame.readouts["unsquared_x1"] = kit.fixed(np.linalg.lstsq(system.A + self.lam * np.eye(2), b)[0][0])
        table = system.A @ TRUTHS[self.truth] + np.outer(range(3), [0, a22 - a12 or 0.1])
        plain, steady = ((table @ system.solver(lam).T).tolist() for lam in (0, self.lam))
        for row, nudged in enumerate(table.tolist()):
            exact = ", ".join(kit.fixed(value, 2) for value in plain[row])
            ridge = ", ".join(map(kit.fixed, steady[row]))
            frame.readouts |= {
                f"row{row}_b": f"({kit.short(nudged[0])}, {kit.short(nudged[1], 7)})",
                f"row{row}_b2": kit.short(nudged[1], 7),
                f"row{row}_exact": f"({exact})" if system.full else "none" if row else "many",
                f"row{row}_ridge": f"({ridge})",
            }

    def columns(self) -> dict[str, Array]:
        return self.directions().columns(self.readings(), self.lam)

    def recipe(self) -> str:
        given, prints = {"b": self.readings(), "lam": self.lam}, {}
        if not self.own:
            given |= {"truth": TRUTHS[self.truth], "noiseless_b": self.exact_b()}
            prints["bias"] = "np.linalg.norm(ridge(A, noiseless_b, lam).x - truth)"
        return self.directions().recipe(self, given, [], prints)


def _pair(x: Array) -> str:
    return f"({kit.short(x[0])},\u00a0{kit.short(x[1])})"
