"""How a row's numbers stand to those of other rows. Arithmetic reads the same in every language.

Arrays of rows hold one column in each of their own rows, with NaN or infinity where there is no number.
"""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from lsqlab.viz.data.dataset import Array

Statistic = Callable[[Array], Any]

_sd = partial(np.std, ddof=1)
COMMON: list[Statistic] = [np.sum, np.mean, _sd, np.std]
ALL: list[Statistic] = [*COMMON, len, np.min, np.max, np.ptp, np.median, partial(np.var, ddof=1)]
ALL += [lambda v: v @ v, lambda v: _sd(v) / len(v) ** 0.5]
ALL += [lambda v: _sd(v) / v.mean(), lambda v: 100 * _sd(v) / v.mean()]


def sums_up(row: Array, rows: Array, statistics: list[Statistic], closely: bool = False) -> bool:
    """Whether each value is one of these statistics of its column, to the digits that it is written with.

    To match `closely` takes three rows, two telling columns, and an error that is small beside their spread.
    """
    telling = 0
    for value, column in _beside(row, rows):
        if len(column) < 2 + closely:
            return False
        step = _step(value)
        step *= step < 1 or not closely  # whole numbers lie near a mean by chance too often
        slack = max(step / 2, abs(value) / 1000)  # the rows may have been rounded since it was worked out
        errors = (abs(statistic(column) - value) for statistic in statistics)
        error = next((error for error in errors if error <= slack), None)
        if error is None or (closely and error > column.std() / 50 + abs(value) * 1e-12):
            return False
        telling += bool(
            np.mean(column == value) < 0.5 and not (closely and _is_series([*column[-3:], value]))
        )
    return telling > closely


def nearly_sums_up(row: Array, rows: Array) -> bool:
    """Whether it is near the means or the sums, as one worked out before a row was struck out would be."""
    pairs = list(_beside(row, rows))
    if len(pairs) < 2 or any(len(column) < 3 for _, column in pairs):
        return False
    central = all(abs(value - column.mean()) <= column.std() / 2 for value, column in pairs)
    return central or all(abs(value - column.sum()) <= abs(column.sum()) / 3 for value, column in pairs)


def is_line_through(row: Array, rows: Array) -> bool:
    """Whether it holds the slope and intercept of the rows, as a spreadsheet's LINEST leaves them."""
    pair = np.isfinite(row)
    if pair.sum() != 2:
        return False
    x, y = _complete(rows[pair])
    if len(x) < 3:
        return False
    slope, (a, b) = _slope(x, y), row[pair].tolist()
    intercept = y.mean() - slope * x.mean()
    return any(
        m % 1 and abs(m - slope) <= min(_step(m), abs(m) / 100) and abs(c - intercept) <= _step(c) / 2
        for m, c in ((a, b), (b, a))
    )


def count_finer(row: Array, rows: Array) -> int:
    """How many values have more decimals than any in their columns, as those that were worked out have."""
    count = 0
    for value, column in _beside(row, rows):
        shifted = np.outer([value, *column], 10.0 ** np.arange(9))
        whole = abs(shifted - shifted.round()) <= 1e-12 * abs(shifted)
        count += len(column) > 3 and bool((whole[1:].all(axis=0) > whole[0]).any())
    return count


def is_stray(row: Array, rows: Array) -> bool:
    """Whether it is detached in some column, or off the line that two neighbouring columns make."""
    detached = any(is_detached(value, column) for value, column in _beside(row, rows))
    return detached or any(miss(row[j : j + 2], rows[j : j + 2])[0] > 4 for j in range(len(row) - 1))


def is_detached(value: float, column: Array) -> bool:
    """Whether it lies outside the others, by clearly more than the widest gap among them."""
    return (
        len(column) > 2
        and max(column.min() - value, value - column.max()) > 1.5 * _widest(np.sort(column)) > 0
    )


def leads_on(row: Array, rows: Array) -> bool:
    """Whether some column is in order, and takes an ordinary step to this row."""
    for value, column in _beside(row, rows):
        steps = np.diff([*column, value])
        in_order = len(column) > 2 and ((steps > 0).all() or (steps < 0).all())
        if in_order and (abs(steps[-1]) <= 1.5 * _widest(column) or _is_series([*column[-3:], value])):
            return True
    return False


def miss(point: Array, points: Array) -> tuple[float, float]:
    """By how many standard errors (x, y) misses the line through the points, and the line's height there."""
    x, y = _complete(points)
    if len(x) < 4:
        return 0, math.nan
    slope, x, at = _slope(x, y), x - x.mean(), point[0] - x.mean()
    spread = max(np.std(y - slope * x, ddof=2), 1e-9 * abs(y).max())
    height = y.mean() + slope * at
    return abs(point[1] - height) / (spread * np.sqrt(1 + 1 / len(x) + at**2 / (x @ x))), height


def _beside(row: Array, rows: Array) -> Iterator[tuple[float, Array]]:
    """Each number of the row, with the numbers of its column."""
    pairs = zip(row.tolist(), rows, strict=True)
    return ((value, column[np.isfinite(column)]) for value, column in pairs if np.isfinite(value))


def _complete(rows: Array) -> Array:
    return rows[:, np.isfinite(rows).all(axis=0)]


def _slope(x: Array, y: Array) -> float:
    """Of the least-squares line. Where the solvers of `core` would raise, it is NaN."""
    x = x - x.mean()
    return x @ y / (x @ x)


def _is_series(terms: list[float]) -> bool:
    """Whether they go by equal steps or equal ratios. In 0, 1, 2, 3, and in doubling, the last is a sum."""
    even = np.allclose(np.diff(terms, 2), 0, atol=abs(terms[-1]) * 1e-9)
    return bool(even or np.allclose(np.diff(np.log(np.abs(terms)), 2), 0))


def _widest(column: Array) -> float:
    return abs(np.diff(column)).max()


def _step(value: float) -> float:
    """The place of its last digit, but not less than rounding error."""
    return max(10.0 ** min(0, int(Decimal(repr(value)).normalize().as_tuple().exponent)), abs(value) * 1e-9)
