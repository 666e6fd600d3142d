"""The base of lessons about points in the plane: a preset's or a user's, dragged or not, plus noise."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from lsqlab.viz.lessons.kit.controls import MOST_POINTS, Draw, Points
from lsqlab.viz.lessons.kit.frame import Array, Axis, Mark, Pane
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.shapes import xy

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

MOST_DRAWN = 300
TOO_FEW = "A line needs at least two points. Add one, or press Reset."


@dataclass(frozen=True, eq=False)
class Sample:
    """Every point that is fitted. `rows` are their places in the source, and `shown` picks those drawn."""

    x: Array
    y: Array
    rows: Any
    shown: Any
    slots: int

    def spread(self, values: Any) -> Array:
        """One value a drawn point, with NaN where a point was removed, so that handles keep their places."""
        if not self.slots:
            return np.broadcast_to(values, self.x.shape)[self.shown]
        column = np.full(self.slots, np.nan)
        column[self.rows] = values
        return column

    def dots(self, **more: Any) -> Mark:
        columns = {"x": self.x, "y": self.y, **more}
        return xy(**{name: self.spread(values) for name, values in columns.items()})


class PointsLesson(Lesson):
    """A user's data can be dragged like a preset's points when there are few enough of them."""

    points = Points(label="Point")

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        few = len(data.y) <= MOST_POINTS
        return {"points": np.column_stack([data.x[:, 0], data.y]) if few else ()}

    @kept("points")
    def sample(self) -> Sample:
        data = self.own_data
        if data and len(data.y) > MOST_POINTS:
            shown = np.linspace(0, len(data.y) - 1, min(len(data.y), MOST_DRAWN)).astype(int)
            return Sample(np.ascontiguousarray(data.x[:, 0]), data.y, slice(None), shown, 0)
        rows = np.array([row for row, point in enumerate(self.points) if len(point)], dtype=int)
        x, y = np.array([self.points[row] for row in rows], dtype=float).reshape(-1, 2).T.copy()
        return Sample(x, y, rows, slice(None), len(self.points))

    def rows_fitted(self) -> int:
        return len(self.sample().x) if self.own_data else 0

    def each(self, sample: Sample, column: Array | None, otherwise: float) -> Array | float:
        """A per-row column, such as weights, for the sample's points. An added point takes the median."""
        if column is None:
            return otherwise
        if sample.slots > len(column):
            column = np.append(column, np.full(sample.slots - len(column), np.median(column)))
        return column[sample.rows]

    def weights(self, sample: Sample) -> Array:
        data = self.own_data
        return np.ones(len(sample.x)) * self.each(sample, data.weights if data else None, 1.0)

    def weighted(self, sample: Sample, errors: dict[str, Any]) -> dict[str, Any]:
        """Errors for `tls_line`, divided by √weight. A weight of 0 leaves a point next to no say."""
        if self.own_data is None or self.own_data.weights is None:
            return errors
        w = self.weights(sample)
        scale = 1 / np.sqrt(np.maximum(w, 1e-14 * (w.max(initial=0) or 1.0)))
        return errors | {
            name: errors[name] * scale for name in ("sigma_x", "sigma_y") if np.any(errors[name])
        }

    def names(self) -> tuple[str, str]:
        data = self.own_data
        return (data.x_labels[0], data.y_label) if data else ("x", "y")

    def titles(self) -> tuple[str, str]:
        """What the axes are called, where that is not what the saved columns are."""
        return self.names()

    def plane(self, *samples: Sample, aspect: float | None = 1.0, margin: float = 0.1) -> Pane:
        """Axes round these samples. A true scale is given up where it would squash the data flat."""
        x_title, y_title = self.titles()
        x = Axis.around(np.concatenate([sample.x for sample in samples]), x_title, margin)
        y = Axis.around(np.concatenate([sample.y for sample in samples]), y_title, margin)
        squashed = self.own_data and not 0.1 < y.span / x.span < 10
        return Pane(x, y, None if squashed else aspect)

    def remark(self) -> str:
        many = self.own_data and len(self.own_data.y) > MOST_DRAWN
        return f" {MOST_DRAWN} are drawn, evenly spaced through the file." if many else ""


class NoisyPointsLesson(PointsLesson):
    draw = Draw()

    seed: ClassVar[int] = 0
    """Chosen so that the first draw is a typical one."""

    def noisy(self, noise_x: float, noise_y: float) -> Sample:
        """The points with noise added. One that the user added stays where it was put."""
        sample = self.sample()
        if not (noise_x or noise_y):
            return sample
        count = len(self.preset_values(self.preset)["points"]) or len(sample.x)
        errors = normal(self.seed + int(self.draw), count, 2)
        if sample.slots > count:
            errors = np.vstack([errors, np.zeros((sample.slots - count, 2))])
        dx, dy = errors[sample.rows].T
        return replace(sample, x=sample.x + noise_x * dx, y=sample.y + noise_y * dy)
