"""What a lesson gives the page: a scene that holds still, and frames that move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsqlab.viz.lessons.kit.text import Reading

Array = NDArray[Any]
Mark = dict[str, Array]


@dataclass(frozen=True)
class Axis:
    """On a `log` axis too, its ends, its ticks and all marks are real values. Zero or less is a gap."""

    low: float
    high: float
    title: str = ""
    log: bool = False
    ticks: Mapping[Any, str] | None = None

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.high + self.low) / 2

    @classmethod
    def around(cls, values: ArrayLike, title: str = "", margin: float = 0.1) -> "Axis":
        """An axis that holds every finite value, with a margin, in any units."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
        room = margin * (high - low) or abs(high) / 2 or 1.0
        return cls(low - room, high + room, title)


@dataclass(frozen=True)
class Pane:
    """One plot's axes. With `aspect`, that many y units are as long on screen as one x unit."""

    x: Axis
    y: Axis
    aspect: float | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    """A pane for each plot, and stops for the sliders whose range depends on the problem.

    `places` are the values of a points control that a plain export lets its handle be dragged over.
    """

    panes: dict[str, Pane]
    stops: dict[str, list[float]] = field(default_factory=dict)
    places: dict[str, list[Any]] = field(default_factory=dict)


@dataclass
class Frame:
    """Columns for each mark, a reading for each readout, and a sentence if something has no answer.

    A mark that is left out is not drawn, and a readout that is left out shows a dash.
    `landmarks` are values worth a click: control -> label -> value.
    `adopted` holds the value that a rule has chosen for a control, which stays when the rule is let go.
    """

    marks: dict[str, Mark] = field(default_factory=dict)
    readouts: dict[str, str] = field(default_factory=dict)
    landmarks: dict[str, dict[str, float]] = field(default_factory=dict)
    adopted: dict[str, float] = field(default_factory=dict)
    status: str = ""

    @property
    def numbers(self) -> dict[str, float]:
        """The readouts that are single numbers, with all their digits."""
        return {name: text.value for name, text in self.readouts.items() if isinstance(text, Reading)}
