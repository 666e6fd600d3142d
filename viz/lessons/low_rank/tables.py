"""Small matrices, drawn side by side as shaded cells with their numbers."""

from collections.abc import Sequence

import numpy as np

from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.shapes import heat_map, xy

MOST_ROWS = 10
_GAP = 0.6
_DEEPEST = 0.45
"""The shade of the largest entry, on which a number can still be read."""


def pane(rows: int, columns: int) -> Pane:
    """Room for three matrices of this many columns, two lines of headings and a line of remarks."""
    rows = max(min(rows, MOST_ROWS), 6)
    return Pane(Axis(-0.7, 3 * columns + 2 * _GAP - 0.3), Axis(-rows - 0.8, 2.7))


def _lefts(columns: int) -> Array:
    return np.arange(3) * (columns + _GAP)


def _cells(shade: Array, left: float) -> Mark:
    tiles = heat_map(0.04 + _DEEPEST * np.minimum(np.abs(shade), 1))
    return tiles | {"x": tiles["x"] + left}


def _joined(marks: Sequence[Mark]) -> Mark:
    return {column: np.concatenate([mark[column] for mark in marks]) for column in marks[0]}


def _numbers(matrices: Sequence[Array]) -> Mark:
    columns = matrices[0].shape[1]
    return _joined(
        [
            xy(left + np.arange(columns), -np.arange(len(matrix))[:, None], value=np.round(matrix, 1) + 0.0)
            for matrix, left in zip(matrices, _lefts(columns), strict=True)
        ]
    )


def draw_sum(frame: Frame, plot: str, C: Array, change: Array, largest: float) -> None:
    """C + ΔC = their sum. The change is printed as the difference of the other two, so the digits add up."""
    C, change = C[:MOST_ROWS], change[:MOST_ROWS]
    rows, columns = C.shape
    lefts, before, after = _lefts(columns), np.round(C, 1), np.round(C + change, 1)
    middles = lefts + (columns - 1) / 2
    frame.marks |= {
        f"{plot}_before": _cells(C / largest, lefts[0]),
        f"{plot}_change": _cells(3 * change / largest, lefts[1]),
        f"{plot}_after": _cells((C + change) / largest, lefts[2]),
        f"{plot}_numbers": _numbers([before, after - before, after]),
        f"{plot}_signs": xy(lefts[1:] - (1 + _GAP) / 2, (1 - rows) / 2),
        f"{plot}_columns": xy(lefts[:, None] + np.arange(columns), 1),
    }
    for name, middle in zip(("before", "change", "after"), middles, strict=True):
        frame.marks[f"{plot}_{name}_words"] = xy(middle, [2.15, -rows - 0.15])


def draw_blocks(frame: Frame, U: Array, sigma: Array, Vt: Array, largest: float) -> None:
    """U, Σ and Vᵀ, with the block that belongs to the last singular value set apart."""
    lefts, last = _lefts(3), np.arange(3) == 2
    factors = [U, np.diag(sigma), Vt]
    tiles = _joined(
        [_cells(m / size, left) for m, size, left in zip(factors, (0.7, largest, 1), lefts, strict=True)]
    )
    masks = [np.tile(last, len(U)), np.outer(last, last).ravel(), last.repeat(3)]
    dropped = np.concatenate(masks)
    kept = np.concatenate([~masks[0], np.outer(~last, ~last).ravel(), ~masks[2]])
    for name, chosen in (("kept", kept), ("dropped", dropped)):
        corners = chosen.repeat(4)
        frame.marks[f"{name}_blocks"] = xy(tiles["x"][corners], tiles["y"][corners]) | {
            "shade": tiles["shade"][chosen] + 0.08
        }
    frame.marks |= {
        "block_numbers": _numbers(factors),
        "kept_names": xy(lefts + np.array([0.5, 0.5, 1]), 1.25),
        "dropped_names": xy(lefts + np.array([2, 2, 1]), [1.25, -3.25, -3.25]),
        "kept_words": xy(lefts[2] - 0.8, -5.5),
        "dropped_words": xy(lefts[2] - 0.8, -7),
    }
