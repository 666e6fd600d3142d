"""Marks from geometry. NaN lifts the pen, so one mark can hold many strokes."""

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.viz.lessons.kit.frame import Array, Mark, Pane

_TURN = np.linspace(0, 2 * np.pi, 73)
_RING = np.array([np.append(np.cos(_TURN), np.nan), np.append(np.sin(_TURN), np.nan)])
_FAR = 1e4


def xy(x: ArrayLike, y: ArrayLike, **more: ArrayLike) -> Mark:
    """A mark from columns. Scalars are repeated, and rows of a matrix follow one another."""
    columns = np.broadcast_arrays(x, y, *more.values())
    return {
        name: np.array(column, dtype=float).ravel()
        for name, column in zip(("x", "y", *more), columns, strict=True)
    }


def strokes(xs: list[ArrayLike], ys: list[ArrayLike]) -> Mark:
    """Many short strokes or polygons: `xs[k]` and `ys[k]` hold the k-th corner of each."""
    shape = np.broadcast(*xs, *ys).shape
    corners = np.full((2, *shape, len(xs) + 1), np.nan)
    for k, (x, y) in enumerate(zip(xs, ys, strict=True)):
        corners[0, ..., k], corners[1, ..., k] = x, y
    return {"x": corners[0].ravel(), "y": corners[1].ravel()}


def boxes(left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike) -> Mark:
    return strokes([left, right, right, left], [bottom, bottom, top, top])


def curves(x: ArrayLike, rows: Array) -> Mark:
    """One curve a row, over the same x."""
    return xy(np.append(x, np.nan), np.column_stack([rows, np.full(len(rows), np.nan)]))


def straight(pane: Pane, point: ArrayLike, direction: ArrayLike) -> Mark:
    """The line through a point, long enough to cross the pane however it is stretched."""
    (x, y), (dx, dy) = np.asarray(point, dtype=float), np.asarray(direction, dtype=float)
    reach = np.array([-6.0, 6.0]) / np.hypot(dx / pane.x.span, dy / pane.y.span)
    return {"x": x + reach * dx, "y": y + reach * dy}


def ellipses(centre: ArrayLike, axes: Array, radii: ArrayLike = 1.0, every: int = 1) -> Mark:
    """Images of circles under `axes` (2 × 2, or one such matrix a centre), with every n-th corner."""
    ring = np.column_stack([_RING[:, :-1:every], _RING[:, -1]])
    outline = np.reshape(radii, (-1, 1, 1)) * (axes @ ring) + np.reshape(centre, (-1, 2, 1))
    return {"x": outline[:, 0].ravel(), "y": outline[:, 1].ravel()}


def contours(centre: ArrayLike, A: Array, heights: ArrayLike, units: ArrayLike = 1.0) -> Mark:
    """The exact ellipses ‖A(x − centre)‖ = height. Along a flat floor they run far off the plot.

    `units` are the usual sizes of the two unknowns.
    """
    _, sigma, Vt = np.linalg.svd(A * np.asarray(units), full_matrices=False)
    Vt = Vt * np.where(Vt[:, :1] < 0, -1, 1)  # the same corners from any LAPACK
    return ellipses(centre, (Vt * units).T / np.maximum(sigma, sigma[0] / _FAR), heights)


def grid_tiles(x: Array, y: Array, shade: Array) -> Mark:
    """One tile a cell of a grid, from the positions of the grid's nodes."""

    def corners(nodes: Array) -> Array:
        return np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], axis=-1).ravel()

    return {"x": corners(x), "y": corners(y), "shade": shade.ravel()}


def heat_map(shade: Array) -> Mark:
    """A matrix as unit squares, with entry (i, j) centred on (j, −i)."""
    rows, columns = np.indices(np.add(shade.shape, 1), dtype=float)
    return grid_tiles(columns - 0.5, 0.5 - rows, shade)


def decades(values: ArrayLike, floor: float = np.nan) -> Array:
    """Positions on a log axis. Zero has none, and is left out unless a `floor` stands in for it."""
    values = np.asarray(values, dtype=float)
    return np.log10(np.where(values > 0, values, floor))


def upright(x: float) -> Mark:
    """A vertical line across any pane whose y values are of moderate size."""
    return xy(x, [-1e3, 1e3])


def level(y: float) -> Mark:
    """A horizontal line across any pane whose x values are of moderate size."""
    return xy([-1e3, 1e3], y)
