"""What a matrix does to each of its directions, and what undoing that does to noise."""

import numpy as np

from lsqlab.core import filter_factors, gains
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared.system import Directions, length

MOST_UNKNOWNS = 6
REPEATS = 100
HALO = 2.5
"""The outline of a cloud, in standard deviations."""
TYPICAL_SEED = 8
STRONG = 2.0
SHARES = np.array([0.8, 0.6])
"""How much of each direction the truth holds, in the two-unknown example."""
CURVE = np.linspace(0, 1, 12)[:, None] ** np.arange(MOST_UNKNOWNS)
CURVE_TRUTH = np.array([0.4, 0.7, 0.2, -0.2, -0.3, -0.2])
LOST = (
    "𝐴 squashes {count} to nothing, so 𝑏 says nothing about {it}, and many answers fit equally well. "
    "The minimum-norm solution is shown."
)
_MARGIN = 1.25
_SUBSCRIPTS = "₁₂₃₄₅₆"


def _turned(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


_U, _V = _turned(-10), _turned(20)


class Model(Lesson):
    squash = kit.Slider(
        10, bounds=(1, 1e6), softbounds=(1, 20), log=True, label="Squash", doc="the condition number"
    )
    lam = kit.strength(0, 1e-3, 10)
    noise = kit.noise_level(0.1, 0.2, "Noise in 𝑏")
    draw = kit.Draw()
    A = kit.Matrix(((3, 2), (2, 2)), rows=(1, 12), columns=(1, MOST_UNKNOWNS), label="𝐴")
    b = kit.Vector((5, 4), rows=(1, 12), label="𝑏")

    scene_on = ("A", "b")

    @property
    def own(self) -> bool:
        """Whether A and b are the user's. That b stays as typed, and noise only scatters the repeats."""
        return self.preset == "custom"

    @kit.kept("squash", "A")
    def directions(self) -> Directions:
        """The two-unknown matrix is built from its directions, which then hold even with no squash."""
        if self.preset != "two":
            return Directions.of(self.A if self.own else CURVE)
        sigma = np.array([STRONG, STRONG / self.squash])
        return Directions(_U * sigma @ _V.T, _U, sigma, _V, 2)

    def truth(self) -> Array:
        return CURVE_TRUTH if self.preset == "curve" else _V @ SHARES

    def exact_b(self) -> Array:
        return np.array(self.b, float) if self.own else self.directions().A @ self.truth()

    def readings(self) -> Array:
        exact = self.exact_b()
        return (
            exact if self.own else exact + self.noise * kit.normal(TYPICAL_SEED + int(self.draw), len(exact))
        )

    def answer(self, lam: float) -> Array:
        return self.directions().solver(lam) @ self.readings()

    def size(self) -> float:
        """The radius of the circle: the length of the true x, or of the user's answer."""
        return length(self.answer(0) if self.own else self.truth()) or 1.0

    def pair(self) -> list[int]:
        """The directions that are drawn: the strongest, and the weakest that survives if there is one."""
        system = self.directions()
        return [0, max(system.rank - 1, 1)][: len(system.sigma)]

    def flat(self, points: Array, basis: Array) -> Array:
        """Columns as points on the page. More than two numbers are seen along the `pair` of directions."""
        seen = points if len(points) == 2 else basis[:, self.pair()].T @ points
        return seen if len(seen) == 2 else np.concatenate([seen, 0 * seen])

    def scene(self) -> Scene:
        if self.directions().fault(self.readings()):
            return type(self)(self.slug, preset="custom").scene()
        system, size = self.directions(), self.size()
        count = len(system.sigma)
        reach = size * system.sigma[0] or 1.0
        order = Axis(0.4, count + 0.6, ticks={i: f"σ{_SUBSCRIPTS[i - 1]}" for i in range(1, count + 1)})
        parts = self.readings() @ system.U
        undoing = gains(system.sigma, 0) if self.preset in ("curve", "custom") else [20 / STRONG]
        stops = [np.cumsum(system.V * gains(system.sigma, lam) * parts, axis=1)[:2] for lam in (0, self.lam)]
        corners = np.pad(np.hstack(stops), [(0, 2 - min(count, 2)), (0, 1)])
        middle, half = (corners.max(1) + corners.min(1)) / 2, max(np.ptp(corners, axis=1).max(), size)
        panes = {
            "circle": _plane((0, 0), _MARGIN * size, _MARGIN * size),
            "ellipse": _plane((0, 0), _MARGIN * reach, _MARGIN * reach),
            "undone": _plane((0.15 * size, 0.55 * size * (self.preset == "two")), 1.4 * size, 2.2 * size),
            "chain": _plane(middle, 0.8 * half, 0.8 * half, ("𝑥₁", "𝑥₂" * (count > 1))),
            "measured": Pane(order, _bar_axis(parts)),
            "undoing": Pane(order, _bar_axis(undoing)),
            "kept": Pane(order, _bar_axis(np.ones(count))),
            "amount": Pane(order, _bar_axis(parts * gains(system.sigma, 0))),
        }
        if self.own:
            return Scene(panes, self.directions().stops(self.readings()))
        curve = self.preset == "curve"
        return Scene(
            panes,
            {
                "squash": [1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8, 10, 12.5, 16, 20],
                "lam": kit.log_stops(1e-8 if curve else 1e-3, 10, most=30),
                "noise": kit.even_stops(0, 0.002, 0.0005) if curve else kit.even_stops(0, 0.2, 0.02),
            },
        )

    def fill(self, frame: Frame) -> None:
        frame.status = self.directions().fault(self.readings())
        if frame.status:
            return
        system = self.directions()
        frame.marks |= self._squashing()
        self._undoing(frame)
        self._adding_up(frame)
        self._numbers(frame)
        if lost := len(system.sigma) - system.rank if self.lam == 0 else 0:
            count, it = ("one direction", "it") if lost == 1 else (f"{lost} directions", "them")
            frame.status = LOST.format(count=count, it=it)

    @kit.kept("squash", "A", "b")
    def _squashing(self) -> dict[str, Mark]:
        """The circle with its two directions, and what A makes of them."""
        system = self.directions()
        inputs = self.size() * system.V[:, self.pair()]
        before, after = self.flat(inputs, system.V), self.flat(system.A @ inputs, system.U)
        marks = {}
        for name, axes in (("circle", before), ("ellipse", after)):
            marks[name] = kit.ellipses((0, 0), np.pad(axes, [(0, 0), (0, 2 - axes.shape[1])]))
            reach = 1.12 * (self.cached_scene().panes[name].x.high / _MARGIN)
            marks[f"{name}_axes"] = kit.arrows(-reach * np.eye(2), reach * np.eye(2))
            for direction, tip in zip(("strong", "weak"), axes.T, strict=False):
                marks[f"{name}_{direction}"] = kit.arrows((0, 0), tip)
                marks[f"{name}_{direction}_tip"] = kit.xy(*tip)
        if self.preset == "two":
            marks["unstretched"] = kit.ellipses((0, 0), np.eye(2), self.size())
        return marks

    def _undoing(self, frame: Frame) -> None:
        """Repeated noisy readings, and the answers that they lead to."""
        system = self.directions()
        exact, rows = self.exact_b(), len(system.A)
        repeats = exact[:, None] + self.noise * kit.normal(1, REPEATS, rows).T
        # Each cloud is the repeats, seen through a matrix.
        clouds = {
            "readings": self.flat(np.eye(rows), system.U),
            "plain_cloud": self.flat(system.solver(0), system.V),
        }
        if self.lam:
            clouds["cloud"] = self.flat(system.solver(self.lam), system.V)
        for name, matrix in clouds.items():
            turn, stretches, _ = np.linalg.svd(matrix, full_matrices=False)
            frame.marks |= {
                name: kit.xy(*matrix @ repeats),
                f"{name}_halo": kit.ellipses(matrix @ exact, turn * stretches @ turn.T, HALO * self.noise),
            }
        frame.marks["plain_cloud"] = kit.faded(frame.marks["plain_cloud"], 0.3 if self.lam else 1)
        if not self.own:
            frame.marks["truth"] = kit.xy(*self.flat(self.truth(), system.V))

    def _adding_up(self, frame: Frame) -> None:
        """The answer to one b, a direction at a time."""
        system = self.directions()
        parts, undoing = self.readings() @ system.U, gains(system.sigma, 0)
        shares = filter_factors(system.sigma, self.lam)
        order = np.arange(1, len(parts) + 1)
        ends = [0, -1][: len(parts)]
        bars = {"measured": parts, "undoing": undoing, "kept": shares, "amount": parts * undoing * shares}
        frame.marks["plain_amount"] = kit.boxes(order - 0.38, order + 0.38, 0, parts * undoing)
        for name, values in bars.items():
            frame.marks[name] = kit.boxes(order - 0.3, order + 0.3, 0, values)
            frame.marks[f"{name}_tops"] = kit.xy(order[ends], np.maximum(values[ends], 0))
            frame.readouts |= {
                f"{name}_first": kit.digits(values[0], 2),
                f"{name}_last": kit.digits(values[-1], 2),
            }
        if not system.full:
            frame.readouts["undoing_last"] = "lost"
        frame.marks["noise_band"] = kit.boxes(0, len(parts) + 1, -2 * self.noise, 2 * self.noise)
        if self.noise:
            frame.marks["noise_band_key"] = kit.xy(len(parts) - 0.5, 2 * self.noise)
        if self.lam:
            frame.marks["plain_amount_key"] = kit.xy(len(parts) - 0.38, parts[-1] * undoing[-1])
        for name, amounts in (("plain", parts * undoing), ("ridge", parts * undoing * shares)):
            if name == "plain" or self.lam:
                stops = np.zeros((len(parts) + 1, 2))
                stops[1:, : len(parts)] = np.cumsum(system.V[:2] * amounts, axis=1).T
                frame.marks |= {f"{name}_chain": kit.arrows(stops[:-1], stops[1:]), name: kit.xy(*stops[-1])}
        if not self.own:
            frame.marks["chain_truth"] = kit.xy(*self.truth()[:2])

    def _numbers(self, frame: Frame) -> None:
        system, x, last = self.directions(), self.answer(self.lam), self.pair()[-1]
        strong, weak = system.sigma[[0, last]]
        (calmest, blow_up), (_, gain) = gains([strong, weak], [[0], [self.lam]])
        scale = length(x) if self.own else 1.0
        frame.readouts |= {f"x{j}": kit.fixed(value, 4, scale or 1.0) for j, value in enumerate(x, 1)}
        frame.landmarks["lam"] = {"0": 0} | ({"gain halved": weak**2} if 0 < weak**2 <= kit.HUGE else {})
        frame.readouts |= {
            "last": _SUBSCRIPTS[last],
            "x_across": "𝑥₁" if len(x) == 2 else "",
            "x_up": "𝑥₂" if len(x) == 2 else "",
            "b_across": "𝑏₁" if len(system.A) == 2 else "",
            "b_up": "𝑏₂" if len(system.A) == 2 else "",
            "slice": f"directions 1 and {last + 1} of {len(x)}" if len(x) > 2 else "",
            "strong": kit.short(strong, 3),
            "weak": kit.short(weak, 3),
            "kappa": kit.digits(system.condition()),
            "blow_up": kit.short(blow_up, 3),
            "gain": kit.short(gain, 3),
            "phi": kit.fixed(weak * gain, 2),
            "spread": kit.short(self.noise * blow_up, 3),
            "squashed_noise": kit.short(self.noise * weak, 3),
            "strong_spread": kit.short(self.noise * calmest, 3),
            "answer": f"({', '.join(kit.short(value) for value in x)})",
            "squashes": "squashes it" if strong > 1.01 * weak else "keeps it round",
            "undoes": "magnifies the noise" if strong > 2.01 * weak else "keeps the noise small",
        }
        if not self.own:
            frame.readouts |= {f"a{i + 1}{j + 1}": kit.fixed(system.A[i, j], 2) for i, j in np.ndindex(2, 2)}
            solver = system.solver(self.lam)
            bias = length(solver @ self.exact_b() - self.truth())
            frame.readouts["error"] = kit.digits(length([bias, self.noise * length(solver)]), 2)
            frame.readouts["ols_error"] = kit.digits(self.noise * length(system.solver(0)), 2)

    def columns(self) -> dict[str, Array]:
        return self.directions().columns(self.readings(), self.lam)

    def recipe(self) -> str:
        lines = [
            "sigma = np.linalg.svd(A, compute_uv=False)",
            f"weak = sigma[{self.pair()[-1]}] if fit.rank > {self.pair()[-1]} else 0.0",
        ]
        prints = {"strong": "sigma[0]", "weak": "weak", "gain": "gains(weak, lam)"}
        given = {"b": self.readings(), "lam": self.lam}
        if not self.own:
            given |= {"truth": self.truth(), "noise": self.noise}
            prints["error"] = "bias_variance(A, truth, noise, [lam]).error[0] ** 0.5"
        return self.directions().recipe(self, given, lines, prints)


def _plane(
    middle: Array | tuple[float, float], wide: float, high: float, names: tuple[str, str] = ("", "")
) -> Pane:
    x, y = middle
    return Pane(Axis(x - wide, x + wide, names[0]), Axis(y - high, y + high, names[1]), 1.0)


def _bar_axis(values: Array | list[float]) -> Axis:
    """From 0, with room above for each bar's number."""
    low, high = min(0, np.min(values)), max(0, np.max(values))
    span = high - low or 1.0
    return Axis(low - 0.1 * span, high + 0.45 * span, ticks=None if len(values) > 2 else {})
