"""The misfit, the penalty and their sum as surfaces over one floor, each from its own lowest point.

The floor is laid along the valley's own axes, so no mesh can step over a valley however thin. Lengths are
in units of the problem's own size, and costs in units of σ₁² times that squared, so any system looks alike.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.viz.kit import Array, Axis, Mark, Pane, ellipses, faded, strokes, surface, xy
from lsqlab.viz.lessons.shared.system import Directions, length

HALF_WIDTH, HALF_LENGTH = 1.25, 2.25
SLANT = -0.55
"""The valley is seen from its side, so that its lowest point is lowest on screen. Slanted ends show its U."""
FLOOR, TOP = -1.05, 2.0
"""Heights on screen: of the floor, and of the rim at which the surfaces are cut off. The valley is at 0."""
LOW_TOP = 1.1
"""The rim of the valley where it stands alone, low enough to see into."""
FLOOR_PANE = Pane(Axis(-HALF_WIDTH, HALF_WIDTH), Axis(-HALF_LENGTH, HALF_LENGTH), 1.0)
_WIDEST_BOWL = 2.0
BOWL_PANE = Pane(Axis(-_WIDEST_BOWL, _WIDEST_BOWL), Axis(-_WIDEST_BOWL, _WIDEST_BOWL), 1.0)

_RIM = 0.17
"""The cost at the valley's rim. The sum's rim rises with λ, so that it tends to a circle of radius 1."""
_ALONG = (1 - np.cos(np.linspace(0, np.pi, 31)))[:, None] / 2
_ACROSS = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 15))
_RINGS = np.linspace(0, 1, 7)[:, None]
_COS, _SIN = (part(np.linspace(0, 2 * np.pi, 33)) for part in (np.cos, np.sin))
_LEVELS = np.linspace(0.15, 1, 6)
_FLATTEST = 1e-5


def stretch(system: Directions, lam: float) -> float:
    """How much wider than life to draw the sum, so that it is never a mere needle.

    A bare valley may be 16 times as long as it is wide, and one that the bowl has firmed about 5 times.
    """
    strong, weak = system.sigma
    along = np.hypot(16 * weak, 4.75 * np.sqrt(lam))
    return float(np.clip(np.hypot(strong, np.sqrt(lam)) / along, 1, 1e12)) if along else 1.0


def lengthwise(p: Array, q: Array) -> Array:
    """How far along the slanted floor a point is. Its ends are at ±HALF_LENGTH."""
    return q - SLANT * p


def _over_floor(p: Array, q: Array) -> Array:
    return (np.abs(p) <= HALF_WIDTH) & (np.abs(lengthwise(p, q)) <= HALF_LENGTH)


@dataclass(frozen=True)
class _Bowl:
    """A cost that rises from `least` at `centre`, as steeply as `across` and `along` say, up to a `rim`."""

    centre: Array
    across: float
    along: float
    least: float
    rim: float

    def cost(self, p: Array, q: Array) -> Array:
        return self.least + self.across * (p - self.centre[0]) ** 2 + self.along * (q - self.centre[1]) ** 2

    def sheet(self) -> Mark:
        """The part that is over the floor and under the rim, in slices parallel to the floor's ends."""
        across = self.across + self.along * SLANT**2
        along = self.along * self.across / across if across else 0
        height, middle = max(self.rim - self.least, 0), lengthwise(*self.centre)
        reach = np.sqrt(height / along) if along else np.inf
        first, last = (min(max(middle + end, -HALF_LENGTH), HALF_LENGTH) for end in (-reach, reach))
        slices = first + (last - first) * _ALONG
        deepest = self.centre[0] - (self.along * SLANT / across if across else 0) * (slices - middle)
        room = np.maximum(height - along * (slices - middle) ** 2, 0)
        p = deepest + _ACROSS * np.fmin(np.sqrt(room / across), HALF_WIDTH)
        q = slices + SLANT * p
        return surface(p, q, TOP * np.minimum(self.cost(p, q) / self.rim, 1))

    def shadow(self) -> Mark:
        """Its contours on the floor. Any that run far past it are shortened, which the eye cannot tell."""
        steepness = np.maximum([self.across, self.along], _FLATTEST)
        centre = self.centre * np.sqrt([1, self.along / steepness[1]])
        return shaded(centre, np.diag(steepness**-0.5), np.sqrt(self.rim) * _LEVELS, every=2)


def shaded(centre: ArrayLike, axes: Array, radii: Array, every: int = 1, depth: float = 1) -> Mark:
    """Whole nested ellipses, for `bands`. A table of these is much smaller than one of cut ones."""
    return ellipses(centre, axes, radii, every) | {"shade": depth * np.linspace(1, 0.12, len(radii))}


def end(dots: Mark, way: int) -> Mark:
    """Where a cloud of answers ends, one `way` along the floor: a place for its label."""
    last = np.argmax(np.where(dots["opacity"], way * dots["y"], -np.inf))
    return {axis: dots[axis][last : last + int(dots["opacity"][last])] for axis in "xy"}


class Landscape:
    """The three surfaces at one λ. `size` is the length of a typical answer."""

    def __init__(self, system: Directions, plain: Array, best: Array, lam: float, size: float) -> None:
        unit = system.sigma[0] or np.sqrt(lam) or 1.0
        self.size = max(size, length(system.A @ plain) / unit / 1.08)
        self.stretch = stretch(system, lam)
        self.axes = system.V * [1, np.sign(system.V[0, 0] * system.V[1, 1] - system.V[0, 1] * system.V[1, 0])]
        self.middle = plain @ self.axes * [1, 0]
        strong, weak = (system.sigma / unit) ** 2
        pull = min(np.sqrt(lam) / unit, 1e6) ** 2
        # Widening by s makes the walls s² less steep. Heights grow by s² to match, so the floor curves more.
        weak, self.pull = weak * self.stretch**2, pull * self.stretch**2
        low = self.place(plain)
        beyond = max(abs(low[1]) - HALF_LENGTH, 0)  # heights count from the lowest point in sight
        self.misfit = _Bowl(low, strong, weak, -weak * beyond**2, _RIM)
        self.sum = _Bowl(self.place(best), strong + pull, weak + self.pull, 0, _RIM + self.pull)

    def place(self, x: Array) -> Array:
        """Where on the floor an answer, or each row of answers, lies."""
        return (x @ self.axes - self.middle) / self.size * [self.stretch, 1]

    def dots(self, x: Array) -> Mark:
        """Answers on the floor. Those that miss it are not drawn."""
        p, q = np.atleast_2d(self.place(x)).T
        return faded(xy(p, q), _over_floor(p, q))

    def lowest(self, bowl: _Bowl) -> tuple[Mark, Mark] | None:
        """A surface's lowest point and the line down from it, if that is over the floor."""
        p, q = bowl.centre
        return (xy(p, q, z=0), strokes([p, p], [q, q], [0, FLOOR])) if _over_floor(p, q) else None

    def marks(self) -> dict[str, Mark]:
        valley = self.misfit.sheet()
        under = valley | {"z": valley["z"] * _RIM / self.sum.rim}
        radius = _RINGS * np.fmin(np.sqrt(self.sum.rim / self.pull), _WIDEST_BOWL)
        bowl = TOP / self.sum.rim * self.pull * radius**2
        return {
            "misfit3": valley | {"z": valley["z"] * LOW_TOP / TOP},
            "misfit3_shadow": self.misfit.shadow(),
            "under3": under,
            "keel3": {axis: under[axis][len(_ACROSS) // 2 :: len(_ACROSS)] for axis in "xyz"},
            "penalty3": surface(radius * _COS, radius * _SIN, bowl, shade=(bowl[-1] - bowl) / TOP),
            "sum3": self.sum.sheet(),
            "sum3_shadow": self.sum.shadow(),
        }
