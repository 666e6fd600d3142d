"""Shrinks one column of a mark, over all the frames of a table, to within a tolerance.

Frames repeat, and those that differ are mixtures of a few shapes: the matrix has low rank.
"""

from typing import Any

import numpy as np

from lsqlab.core import low_rank
from lsqlab.viz.lessons.kit.frame import Array

_SAMPLED_ROWS = 128


class Numbers:
    """Arrays end to end. Each is rounded to a power of two, which leaves most bytes of a double zero."""

    def __init__(self) -> None:
        self._arrays: list[Array] = []
        self._count = 0

    def add(self, array: Any) -> int:
        """Returns where the array starts."""
        self._arrays.append(np.ravel(array).astype("<f8"))
        self._count += self._arrays[-1].size
        return self._count - self._arrays[-1].size

    def planes(self) -> bytes:
        """All the first bytes, then all the second ones, and so on: gzip then finds the zeros."""
        return np.concatenate([np.empty(0), *self._arrays]).view(np.uint8).reshape(-1, 8).T.tobytes()


def _rounded(values: Array, error: float) -> Array:
    step = 2.0 ** np.floor(np.log2(2 * error))
    return np.round(values / step) * step + 0.0


def _distinct(rows: Array) -> tuple[Array, list[int]]:
    places: dict[bytes, int] = {}
    index = [places.setdefault(row.tobytes(), len(places)) for row in rows]
    return rows[np.unique(index, return_index=True)[1]], index


def _factors(rows: Array, tolerance: float, sample: int) -> tuple[Array, Array] | None:
    """Mixtures and shapes whose product is within the tolerance, if they are much smaller than the rows.

    The shapes come from `sample` rows, which is quicker than using all and is usually enough.
    """
    m, n = rows.shape
    most = min(m * n // (2 * (m + n)), sample // 2)
    if most < 1 or not rows.any():
        return None
    sampled = rows[np.unique(np.linspace(0, m - 1, sample).astype(int))]
    shapes = low_rank(sampled, min(most, len(sampled))).right
    mixtures, left = rows @ shapes.T, rows.copy()
    for rank in range(1, len(shapes) + 1):
        left -= np.outer(mixtures[:, rank - 1], shapes[rank - 1])
        if np.abs(left).max() <= tolerance / 2:
            mix, basis, slack = mixtures[:, :rank], shapes[:rank], tolerance / (4 * np.sqrt(rank))
            for finer in (1, 4, 16):
                small = (
                    _rounded(mix, slack / finer / np.abs(basis).max()),
                    _rounded(basis, slack / finer / np.abs(mix).max(axis=0)[:, None].clip(slack)),
                )
                if np.abs(small[0] @ small[1] - rows).max() <= tolerance:
                    return small
    return None


def shrink(frames: list[Array], tolerance: float, numbers: Numbers) -> dict[str, Any]:
    """Where the column's parts lie in `numbers`. `expand` in assets/export/table.js reverses this."""
    width = max(map(len, frames))
    matrix = np.full((len(frames), width), np.nan)
    for row, values in zip(matrix, frames, strict=True):
        row[: len(values)] = values
    rows, index = _distinct(matrix)
    present = np.isfinite(rows)
    middle = _rounded(np.where(present, rows, 0).sum(axis=0) / np.maximum(present.sum(axis=0), 1), tolerance)
    offsets = np.where(present, rows - middle, 0)
    gaps, gap_index = _distinct(np.where(present, 0, np.nan))
    column = {
        "width": width,
        "row": numbers.add(index),
        "middle": numbers.add(middle),
        "gap": numbers.add(gap_index),
        "gaps": numbers.add(gaps),
    }
    factors = _factors(offsets, tolerance, _SAMPLED_ROWS)
    if factors is None and len(offsets) > _SAMPLED_ROWS:
        factors = _factors(offsets, tolerance, len(offsets))
    if factors:
        return column | {
            "rank": len(factors[1]),
            "mix": numbers.add(factors[0]),
            "shapes": numbers.add(factors[1]),
        }
    return column | {"offsets": numbers.add(_rounded(offsets, tolerance))}
