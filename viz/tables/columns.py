"""Shrinks one column of a mark, over all the frames of a table, to within a tolerance.

Frames repeat, and those that differ are mixtures of a few shapes: the matrix has low rank.
"""

from typing import Any

import numpy as np

from lsqlab.core import low_rank
from lsqlab.viz.lessons.kit.frame import Array

_SAMPLED_ROWS = 128
_MOST_PASSES = 3
_MOST_STEPS = 2**48
"""Far beyond any plot, and few enough that a browser adds up their differences exactly."""


class Numbers:
    """Matrices of whole steps, end to end. Neighbours are alike, so what is kept is their differences."""

    def __init__(self) -> None:
        self._arrays: list[Array] = []
        self._count = 0

    def add(self, matrix: Any, step: Any = 1.0) -> dict[str, Any]:
        """`step` is one number, or one a row. Returns what `unpack` in assets/tables/columns.js needs."""
        counts = np.round(np.atleast_2d(matrix) / step).clip(-_MOST_STEPS, _MOST_STEPS).astype(np.int64)
        passes, cost = list[int](), _bits(counts)
        for _ in range(_MOST_PASSES):
            tried = [np.diff(counts, axis=axis, prepend=0) for axis in (0, 1)]
            least, axis = min((_bits(each), axis) for axis, each in enumerate(tried))
            if least >= cost:
                break
            counts, cost, passes = tried[axis], least, [*passes, axis]
        self._arrays.append(((counts << 1) ^ (counts >> 63)).ravel())  # small of either sign stays small
        self._count += counts.size
        size = (int(self._arrays[-1].max(initial=0)).bit_length() + 7) // 8
        place = {"start": self._count - counts.size, "shape": counts.shape, "bytes": size}
        return place | {"steps": np.ravel(step), "passes": passes}

    def planes(self) -> bytes:
        """All the first bytes, then all the second ones, and so on: gzip then finds the zeros."""
        whole = np.concatenate([np.empty(0, np.int64), *self._arrays]).astype("<i8")
        return whole.view(np.uint8).reshape(-1, 8).T.tobytes()


def _bits(counts: Array) -> int:
    return int(np.frexp(counts)[1].sum())


def _step(error: Any) -> Any:
    """A step that rounds by at most `error`. A power of two is short to write, and multiplies exactly."""
    return 2.0 ** np.floor(np.log2(2 * error))


def _rounded(values: Array, step: Any) -> Array:
    return np.round(values / step) * step


def _distinct(rows: Array) -> tuple[Array, list[int]]:
    places: dict[bytes, int] = {}
    index = [places.setdefault(row.tobytes(), len(places)) for row in rows]
    return rows[np.unique(index, return_index=True)[1]], index


def _factors(rows: Array, tolerance: float, sample: int) -> list[tuple[Array, Any]] | None:
    """Mixtures and shapes, with their steps, whose product is within the tolerance, if they are small.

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
            for finer in (0.5, 1, 4, 16):
                mix_step = _step(slack / finer / np.abs(basis).max())
                basis_steps = _step(slack / finer / np.abs(mix).max(axis=0)[:, None].clip(slack))
                product = _rounded(mix, mix_step) @ _rounded(basis, basis_steps)
                if np.abs(product - rows).max() <= tolerance:
                    return [(mix, mix_step), (basis, basis_steps)]
    return None


def shrink(frames: list[Array], tolerance: float, numbers: Numbers) -> dict[str, Any]:
    """Where the column's parts lie in `numbers`. `expand` in assets/tables/columns.js reverses this."""
    lengths = [len(values) for values in frames]
    matrix = np.full((len(frames), max(lengths)), np.nan)
    for row, values in zip(matrix, frames, strict=True):
        row[: len(values)] = values
    rows, index = _distinct(matrix)
    present = np.isfinite(rows)
    step = _step(tolerance)
    origin = float(np.median(rows[present])) if present.any() else 0.0  # timestamps lie far from zero
    rows = (rows - origin).clip(-step * _MOST_STEPS / 2, step * _MOST_STEPS / 2)
    middle = _rounded(np.where(present, rows, 0).sum(axis=0) / np.maximum(present.sum(axis=0), 1), step)
    offsets = np.where(present, rows - middle, 0)
    gaps, gap_index = _distinct(~present)
    column = {
        "origin": origin,
        "row": numbers.add(index),
        "length": numbers.add(lengths),
        "middle": numbers.add(middle, step),
        "gap": numbers.add(gap_index),
        "gaps": numbers.add(gaps),
    }
    factors = _factors(offsets, tolerance, _SAMPLED_ROWS)
    if factors is None and len(offsets) > _SAMPLED_ROWS:
        factors = _factors(offsets, tolerance, len(offsets))
    if factors:
        return column | {"mix": numbers.add(*factors[0]), "shapes": numbers.add(*factors[1])}
    return column | {"offsets": numbers.add(offsets, step)}
