"""Marks from geometry. NaN lifts the pen, so one mark can hold many strokes."""

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.viz.lessons.kit.frame import Array, Mark, Pane

_TURN = np.linspace(0, 2 * np.pi, 73)
_RING = np.array([np.append(np.cos(_TURN), np.nan), np.append(np.sin(_TURN), np.nan)])
_HALF_TURN = np.append(np.linspace(0, 1, 37), np.nan)
_THINNEST, _REACH = 1e9, 12
ACROSS = np.broadcast_to([-1e3, 1e3], 2)
"""The two ends of an axis. This read-only column holds positions, so a log axis takes it as it is."""


def xy(x: ArrayLike, y: ArrayLike, **more: ArrayLike) -> Mark:
    """A mark from columns. Scalars are repeated, and rows of a matrix follow one another."""
    columns = {"x": x, "y": y, **more}
    rows = np.empty((len(columns), *np.broadcast(*columns.values()).shape))
    for k, column in enumerate(columns.values()):
        rows[k] = column
    return {name: rows[k].ravel() for k, name in enumerate(columns)}


def strokes(xs: list[ArrayLike], ys: list[ArrayLike], zs: list[ArrayLike] | None = None) -> Mark:
    """Many short strokes or polygons: `xs[k]`, `ys[k]` and any `zs[k]` hold the k-th corner of each."""
    axes = {"x": xs, "y": ys} | ({"z": zs} if zs else {})
    shape = np.broadcast(*xs, *ys, *zs or ()).shape
    corners = np.full((len(axes), *shape, len(xs) + 1), np.nan)
    for k, corner in enumerate(zip(*axes.values(), strict=True)):
        for axis, value in enumerate(corner):
            corners[axis, ..., k] = value
    return {name: corners[axis].ravel() for axis, name in enumerate(axes)}


def arrows(tails: ArrayLike, tips: ArrayLike) -> Mark:
    """Vectors between points, or rows of points, of two or three coordinates."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(tails), np.atleast_2d(tips))
    return strokes(*([start, end] for start, end in zip(starts.T, ends.T, strict=True)))


def faded(mark: Mark, opacity: ArrayLike) -> Mark:
    """A mark with an opacity, from 0 to 1, for each of its items or for all."""
    return mark | {"opacity": np.array(opacity, dtype=float).ravel()}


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


def contours(pane: Pane, centre: ArrayLike, A: Array, heights: ArrayLike) -> Mark:
    """The exact ellipses ‖A(x − centre)‖ = height, cut off where they run far outside the pane."""
    spans, centre = np.array([pane.x.span, pane.y.span]), np.asarray(centre, dtype=float)
    _, sigma, Vt = np.linalg.svd(A * spans, full_matrices=False)
    across, along = Vt * np.where(Vt[:, :1] < 0, -1, 1)  # the same corners from any LAPACK
    width, length = np.reshape(heights, (-1, 1)) / np.maximum(sigma, sigma[0] / _THINNEST)[:, None, None]
    nearest = along @ (([pane.x.middle, pane.y.middle] - centre) / spans)
    first, last = np.arccos(
        np.clip((nearest + np.array([_REACH, -_REACH])[:, None, None]) / (length + 1e-300), -1, 1)
    )
    angles = first + (last - first) * _HALF_TURN
    sides = np.array([1, -1])[:, None, None] * width * np.sin(angles)
    outline = centre + spans * (sides[..., None] * across + (length * np.cos(angles))[..., None] * along)
    return {"x": outline[..., 0].ravel(), "y": outline[..., 1].ravel()}


def bands(
    pane: Pane, centre: ArrayLike, A: Array, heights: ArrayLike, shades: ArrayLike | None = None
) -> Mark:
    """The inside of each ellipse ‖A(x − centre)‖ = height, however thin. A NaN height is left out.

    Give the heights from least to greatest. Their `shades` fall evenly from 1 towards 0, unless given.
    """
    heights = np.ravel(heights)
    shades = np.linspace(1, 0, len(heights) + 1)[:-1] ** 1.25 if shades is None else shades
    rings = {}
    for name, column in contours(pane, centre, A, heights).items():
        near, far = column.reshape(2, len(heights), -1)
        rings[name] = np.column_stack([near[:, :-1], far[:, -2::-1], far[:, -1]]).ravel()
    return rings | {"shade": np.array(shades, dtype=float)}


def images(
    values: ArrayLike, left: ArrayLike = 0, bottom: ArrayLike = 0, width: ArrayLike = 1, height: ArrayLike = 1
) -> Mark:
    """A picture (rows × columns, top row first) in a rectangle, or a stack of them, each in its own."""
    stack = np.asarray(values, dtype=float)
    stack = stack.reshape(-1, *stack.shape[-2:])
    left, bottom, _ = np.broadcast_arrays(left, bottom, np.zeros(len(stack)))
    right, top = np.add(left, width), np.add(bottom, height)
    return boxes(left, right, bottom, top) | {
        "value": stack.ravel(),
        "shape": np.array(stack.shape[1:], float),
    }


def field(x: Array, y: Array, values: Array) -> Mark:
    """A smooth function, with `values[i, j]` at `(x[j], y[i])` on an even, rising grid.

    Let the grid run well past the pane: a pane with an `aspect` widens to fill its box.
    """
    return images(values[::-1], x[0], y[0], x[-1] - x[0], y[-1] - y[0])


def surface(x: ArrayLike, y: ArrayLike, z: ArrayLike, **more: ArrayLike) -> Mark:
    """A sheet through a grid of nodes, rows × columns. It may be polar. A NaN leaves a hole."""
    return xy(x, y, z=z, **more) | {"shape": np.array(np.broadcast(x, y, z).shape, dtype=float)}


def spring(start: ArrayLike, end: ArrayLike, width: float) -> Mark:
    """A zigzag from one point to another."""
    start, run = np.asarray(start, dtype=float), np.subtract(end, start)
    aside = width * np.array([-run[1], run[0]]) / (np.linalg.norm(run) or 1.0)
    teeth = np.array([0, 0, *[1, -1] * 4, 0, 0])
    return xy(*(start + np.outer(np.linspace(0, 1, len(teeth)), run) + np.outer(teeth, aside)).T)


def grid_tiles(x: Array, y: Array, shade: Array) -> Mark:
    """One tile a cell of a grid, from the positions of the grid's nodes."""

    def corners(nodes: Array) -> Array:
        return np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], axis=-1).ravel()

    return {"x": corners(x), "y": corners(y), "shade": shade.ravel()}


def heat_map(shade: Array) -> Mark:
    """A matrix as unit squares, with entry (i, j) centred on (j, −i)."""
    rows, columns = np.mgrid[: shade.shape[0] + 1, : shade.shape[1] + 1]
    return grid_tiles(columns - 0.5, 0.5 - rows, shade)


def upright(x: float) -> Mark:
    """A vertical line across any pane whose y is on a log axis, or of moderate size."""
    return {"x": np.full(2, x, dtype=float), "y": ACROSS}


def level(y: float) -> Mark:
    """A horizontal line across any pane whose x is on a log axis, or of moderate size."""
    return {"x": ACROSS, "y": np.full(2, y, dtype=float)}
