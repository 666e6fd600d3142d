"""Points in the plane: an example's or a user's, dragged or not, plus noise."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lsqlab.viz.kit import MOST_POINTS, Array, Axis, Dataset, Lesson, Mark, Pane, kept, normal, xy

MOST_DRAWN = 300
TOO_FEW = "A line needs at least two points. Add one, or press Reset."


@dataclass(frozen=True, eq=False)
class Sample:
    """Every point that is fitted. `rows` are their places in the source, and `shown` picks those drawn.

    `slots` counts the handles, removed ones too. `original` counts the points before any was added.
    """

    x: Array
    y: Array
    rows: Any
    shown: Any
    slots: int
    original: int
    data: Dataset | None

    def drawn(self, values: Any) -> Array:
        """One value a drawn point, with NaN where a point was removed, so that handles keep their places."""
        if not self.slots:
            return np.broadcast_to(values, self.x.shape)[self.shown]
        column = np.full(self.slots, np.nan)
        column[self.rows] = values
        return column

    def dots(self) -> Mark:
        return xy(self.drawn(self.x), self.drawn(self.y))

    def noisy(self, noise_x: float, noise_y: float, seed: int) -> Self:
        """The points with noise added. One that the user added stays where it was put."""
        if not (noise_x or noise_y):
            return self
        errors = normal(int(seed), self.original, 2)
        if self.slots > self.original:
            errors = np.vstack([errors, np.zeros((self.slots - self.original, 2))])
        dx, dy = errors[self.rows].T
        return replace(self, x=self.x + noise_x * dx, y=self.y + noise_y * dy)

    def per_point(self, column: Array | None, otherwise: float = 0.0) -> Array | float:
        """A column of the source, such as weights, for these points. An added point takes the median."""
        if column is None:
            return otherwise
        if self.slots > len(column):
            column = np.append(column, np.full(self.slots - len(column), np.median(column)))
        return column[self.rows]

    @property
    def has_weights(self) -> bool:
        return self.data is not None and self.data.weights is not None

    def weights(self) -> Array:
        return np.ones(len(self.x)) * self.per_point(self.data.weights if self.data else None, 1.0)

    def weighted(self, errors: dict[str, Any]) -> dict[str, Any]:
        """Errors for `tls_line`, divided by √weight. A weight of 0 leaves a point next to no say."""
        if not self.has_weights:
            return errors
        w = self.weights()
        scale = 1 / np.sqrt(np.maximum(w, 1e-14 * (w.max(initial=0) or 1.0)))
        return errors | {key: errors[key] * scale for key in ("sigma_x", "sigma_y") if np.any(errors[key])}

    def names(self, usual: tuple[str, str] = ("x", "y")) -> tuple[str, str]:
        return (self.data.x_labels[0], self.data.y_label) if self.data else usual

    def pane(self, margin: float, titles: tuple[str, str] = ("input 𝑡", "output 𝑏")) -> Pane:
        """Axes round the points. A true scale is given up where it would squash the data flat."""
        x_title, y_title = self.names(titles)
        x, y = Axis.around(self.x, x_title, margin), Axis.around(self.y, y_title, margin)
        return Pane(x, y, None if self.data and not 0.1 < y.span / x.span < 10 else 1.0)

    def remark(self) -> str:
        many = self.data and len(self.data.y) > MOST_DRAWN
        return f" {MOST_DRAWN} are drawn, evenly spaced through the file." if many else ""


def points_from(data: Dataset) -> Array | tuple[()]:
    """A user's rows as the value of a `Points` control, if there are few enough of them to drag."""
    return np.column_stack([data.x[:, 0], data.y]) if len(data.y) <= MOST_POINTS else ()


@kept("points")
def sample_of(lesson: Lesson) -> Sample:
    """What a lesson's control `points` holds, or the user's rows where they are too many for it."""
    data, points = lesson.own_data, lesson.values()["points"]
    if data and (count := len(data.y)) > MOST_POINTS:
        shown = np.linspace(0, count - 1, min(count, MOST_DRAWN)).astype(int)
        return Sample(np.ascontiguousarray(data.x[:, 0]), data.y, slice(None), shown, 0, count, data)
    rows = np.array([row for row, point in enumerate(points) if len(point)], dtype=int)
    x, y = np.array([points[row] for row in rows], dtype=float).reshape(-1, 2).T.copy()
    original = len(lesson.preset_values(lesson.preset)["points"]) or len(x)
    return Sample(x, y, rows, slice(None), len(points), original, data)
