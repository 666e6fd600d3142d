"""The kinds of mark, and the options of each. `Plot` and `Space` in plot.py draw them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.core.errors import InputError

ROLES = (
    *("data", "truth", "ols", "ridge", "tls", "penalty", "residual", "other", "structured", "muted"),
    *("first", "second", "third"),
)
DASHES = {"solid": [], "dashed": [8, 5], "dotted": [2, 4], "dashdot": [9, 4, 2, 4]}
MARKERS = ("circle", "square", "diamond", "triangle", "inverted_triangle", "star", "x", "cross")
CORNERS = ("top left", "top right", "bottom left", "bottom right")

_COLOURS = (*ROLES, "paper")
_ONE_OF = {
    "role": _COLOURS,
    "negative": ROLES,
    "tells": ROLES,
    "dash": DASHES,
    "marker": MARKERS,
    "corner": CORNERS,
}


@dataclass(frozen=True, kw_only=True)
class Style:
    """Options that every mark takes. An *item* is one point of dots or notes, or one stroke of the rest.

    - `label`: words beside the mark, which may name `{readouts}`. A list gives one label an item.
    - `at`: where a line's label goes, as a fraction of its visible length
    - `side`: the direction on screen (y is down) in which a point's label should lie. With `(0, 0)` it
      is centred on the point, and never moved.
    - `quiet`: a small, plain label, which is left out if there is no room
    - `away`: words for the arrow at the edge when the mark leaves the plot (default: the label)
    - `layer`: the layer that shows it, or any other condition
    - `pin`: the label of the ghost that Pin keeps of it
    - `fixed`: columns that no frame changes. A frame may add others, such as `opacity`.
    - `subject`: the axes widen to hold it, after a jump or when the hand lets go
    - `tells`: a role that this mark gives away, so that it is hidden when that role is
    - `link`: a name. Pointing at item i lights item i of every mark with that name, in any plot.
    """

    kind: ClassVar[str]

    name: str
    role: str
    label: str | Sequence[str] = ""
    at: float = 0.85
    side: tuple[float, float] | None = None
    quiet: bool = False
    away: str | None = None
    layer: str = ""
    pin: str = ""
    fixed: Mapping[str, ArrayLike] | None = None
    subject: bool = False
    tells: str = ""
    link: str = ""

    def __post_init__(self) -> None:
        for key, allowed in _ONE_OF.items():
            value = getattr(self, key, "")
            if (value or key == "role") and value not in allowed:
                raise InputError(f"{key} must be one of {', '.join(allowed)}, not {value!r}")
        if not 0 <= self.at <= 1:
            raise InputError(f"at must be from 0 to 1, not {self.at!r}")

    def tolerances(self) -> dict[str, float]:
        """How closely an exported table must keep each column, other than a position."""
        return {"opacity": 1 / 64}

    def describe(self) -> dict[str, Any]:
        """What the page needs to draw it."""
        options = {field.name: getattr(self, field.name) for field in fields(self)}
        options = {key: value for key, value in options.items() if value not in (None, "")}
        if self.away is not None:
            options["away"] = self.away
        return options | {"kind": self.kind, "tolerances": self.tolerances()}


def listed(column: ArrayLike) -> list[float | None]:
    """JSON has no NaN, and a picture needs few digits."""
    return [float(f"{v:.6g}") if np.isfinite(v) else None for v in np.ravel(np.asarray(column, dtype=float))]


@dataclass(frozen=True, kw_only=True)
class Line(Style):
    """With `fade`, an `opacity` column gives each stroke's."""

    kind = "line"
    width: float = 3
    dash: str = "solid"
    alpha: float = 1
    fade: bool = False

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"dashes": DASHES[self.dash]}


@dataclass(frozen=True, kw_only=True)
class Arrows(Style):
    """An `opacity` column, if there is one, gives each arrow's. Labels go by the tips."""

    kind = "arrows"
    width: float = 3
    alpha: float = 1


@dataclass(frozen=True, kw_only=True)
class Dots(Style):
    """An `opacity` column, if there is one, gives each dot's; with `size="size"`, that column its size.

    - `handles`: the points control that these dots drag. They are then the subject.
    - `slides`: the sliders that dragging a dot moves along x and along y, such as `(None, "slope")`.
      A drag of (dx, dy) along the axes adds `rate` × (dx, dy) to them. This works in a plain export.
    """

    kind = "dots"
    size: float | str = 10
    marker: str = "circle"
    alpha: float = 1
    hollow: bool = False
    handles: str = ""
    slides: tuple[str | None, str | None] | None = None
    rate: tuple[float, float] = (1, 1)

    def tolerances(self) -> dict[str, float]:
        return super().tolerances() | {"size": 1 / 16}


@dataclass(frozen=True, kw_only=True)
class Area(Style):
    """An `opacity` column, if there is one, gives each polygon's. In a space they must be convex."""

    kind = "area"
    alpha: float = 0.2


@dataclass(frozen=True, kw_only=True)
class Bands(Style):
    """`alpha` is the strength of the colour where `shade` is 1."""

    kind = "bands"
    alpha: float = 0.7

    def tolerances(self) -> dict[str, float]:
        return {"shade": 1 / 256}


@dataclass(frozen=True, kw_only=True)
class Tiles(Style):
    """`negative` is the role for a `shade` below 0."""

    kind = "tiles"
    negative: str = ""

    def tolerances(self) -> dict[str, float]:
        return {"shade": 1 / 64}


@dataclass(frozen=True, kw_only=True)
class Field(Style):
    """The colour is `alpha` strong at `low`, and gone at `high`.

    Contours lie at `steps` even steps of the height to the `power`: 0.5 spaces those of a bowl evenly.
    """

    kind = "field"
    low: float = 0
    high: float = 1
    steps: int = 10
    power: float = 1
    alpha: float = 0.7

    def tolerances(self) -> dict[str, float]:
        return {"value": (self.high - self.low) / (40 * self.steps) ** (1 / self.power**0.5), "shape": 0.25}


@dataclass(frozen=True, kw_only=True)
class Image(Style):
    """Dark at `low` and light at `high`, in either theme.

    With a role for `negative` it runs from that colour, through the paper's, to the mark's own.
    """

    kind = "image"
    low: float = 0
    high: float = 1
    negative: str = ""

    def tolerances(self) -> dict[str, float]:
        return super().tolerances() | {"value": (self.high - self.low) / 64, "shape": 0.25}


@dataclass(frozen=True, kw_only=True)
class Note(Style):
    """With a `corner`, such as "top right", it needs no mark in the frame.

    With `decimals`, every point has a label, in which `{#}` is its `value` column. Round that first.
    """

    kind = "note"
    corner: str = ""
    decimals: int | None = None

    def tolerances(self) -> dict[str, float]:
        return super().tolerances() | {"value": 0.25 / 10 ** (self.decimals or 0)}


@dataclass(frozen=True, kw_only=True)
class Surface(Style):
    """`alpha` is its opacity, and `rings` the number of pale contours on it. `edge` outlines it.

    One under 0.5 is drawn behind any firmer one, whose colour it would muddy.
    It is deepest in colour at its lowest point, unless a `shade` column, from 0 to 1, says otherwise.
    """

    kind = "surface"
    alpha: float = 0.8
    rings: int = 0
    edge: bool = True

    def tolerances(self) -> dict[str, float]:
        return {"shade": 1 / 128, "shape": 0.25}
