"""Small matrices, drawn side by side as shaded cells with their numbers."""

from functools import cache

import numpy as np

from lsqlab.viz.kit import Array, Axis, Frame, Mark, Pane, heat_map, xy

MOST_ROWS = 10
_GAP = 0.6
_PARTS = ("before", "change", "after")
_DEEPEST = 0.45
"""The shade of the largest entry, on which a number can still be read."""


def pane(rows: int, columns: int) -> Pane:
    """Room for three matrices of this many columns, two lines of headings and a line of remarks."""
    rows = max(min(rows, MOST_ROWS), 6)
    return Pane(Axis(-0.7, 3 * columns + 2 * _GAP - 0.3), Axis(-rows - 0.8, 2.7))


def _lefts(columns: int) -> Array:
    return np.arange(3) * (columns + _GAP)


_BLOCK_WORDS = {
    "kept_names": xy(_lefts(3) + np.array([0.5, 0.5, 1]), 1.25),
    "dropped_names": xy(_lefts(3) + np.array([2, 2, 1]), [1.25, -3.25, -3.25]),
    "kept_words": xy(_lefts(3)[2] - 0.8, -5.5),
    "dropped_words": xy(_lefts(3)[2] - 0.8, -7),
}


@cache
def _places(shapes: tuple[tuple[int, ...], ...]) -> tuple[list[Mark], Mark]:
    """For matrices of these shapes side by side: the tiles of each, and the centres of all their cells."""
    tiles = [heat_map(np.zeros(shape)) for shape in shapes]
    tiles = [each | {"x": each["x"] + left} for each, left in zip(tiles, _lefts(shapes[0][1]), strict=True)]
    return tiles, {
        axis: np.concatenate([each[axis] for each in tiles]).reshape(-1, 4).mean(axis=1) for axis in "xy"
    }


@cache
def _words(plot: str, rows: int, columns: int) -> dict[str, Mark]:
    """Where the headings, remarks and signs of a sum go."""
    lefts = _lefts(columns)
    return {
        f"{plot}_signs": xy(lefts[1:] - (1 + _GAP) / 2, (1 - rows) / 2),
        f"{plot}_columns": xy(lefts[:, None] + np.arange(columns), 1),
    } | {
        f"{plot}_{part}_words": xy(left + (columns - 1) / 2, [2.15, -rows - 0.15])
        for part, left in zip(_PARTS, lefts, strict=True)
    }


def _shades(shares: Array) -> Array:
    return 0.04 + _DEEPEST * np.minimum(np.abs(shares), 1).ravel()


def draw_sum(frame: Frame, plot: str, C: Array, change: Array, largest: float) -> None:
    """C + ΔC = their sum. The change is printed as the difference of the other two, so the digits add up."""
    C, change = C[:MOST_ROWS], change[:MOST_ROWS]
    (tiles, centres), before, after = _places(3 * (C.shape,)), C.round(1), (C + change).round(1)
    for part, cells, matrix in zip(_PARTS, tiles, (C, 3 * change, C + change), strict=True):
        frame.marks[f"{plot}_{part}"] = cells | {"shade": _shades(matrix / largest)}
    frame.marks[f"{plot}_numbers"] = centres | {
        "value": np.ravel([before, after - before, after]).round(1) + 0.0
    }
    frame.marks |= _words(plot, *C.shape)


def draw_blocks(frame: Frame, U: Array, sigma: Array, Vt: Array, largest: float) -> None:
    """U, Σ and Vᵀ, with the block that belongs to the last singular value set apart."""
    (tiles, centres), last = _places((U.shape, Vt.shape, Vt.shape)), np.arange(3) == 2
    shades = _shades(np.vstack([U / 0.7, np.diag(sigma) / largest, Vt])) + 0.08
    for name, part in (("kept", ~last), ("dropped", last)):
        chosen = np.concatenate([np.tile(part, len(U)), np.outer(part, part).ravel(), part.repeat(3)])
        corners = {axis: np.concatenate([each[axis] for each in tiles])[chosen.repeat(4)] for axis in "xy"}
        frame.marks[f"{name}_blocks"] = corners | {"shade": shades[chosen]}
    frame.marks["block_numbers"] = centres | {
        "value": np.vstack([U, np.diag(sigma), Vt]).round(1).ravel() + 0.0
    }
    frame.marks |= _BLOCK_WORDS
