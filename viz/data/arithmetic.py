"""How a row's numbers stand to those of other rows. Arithmetic reads the same in every language.

Arrays of rows hold one column in each of their own rows, with NaN or infinity where there is no number.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
        misses = (abs(statistic(column) - value) for statistic in statistics)
        miss = next((miss for miss in misses if miss <= slack), None)
        if miss is None or (closely and miss > column.std() / 50 + abs(value) * 1e-12):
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
    if pair.sum() != 2 or rows.shape[1] < 3:
        return False
    slope, intercept = _line(*rows[pair])
    return any(
        m % 1 and abs(m - slope) <= min(_step(m), abs(m) / 100) and abs(c - intercept) <= _step(c) / 2
        for m, c in (row[pair].tolist(), row[pair].tolist()[::-1])
    )


def is_out_of_step(row: Array, below: Array) -> bool:
    """Whether some column's step from this row is unlike all its later steps."""
    for value, column in _beside(row, below):
        first, *steps = np.diff([value, *column])
        margin = max(map(abs, steps), default=0) / 2
        if len(steps) > 1 and not min(steps) - margin <= first <= max(steps) + margin:
            return True
    return False


def is_off_trend(column: Array, these: NDArray[np.bool_], rows: Array) -> bool:
    """Whether another column says that `these` values should lie among the rest, and clearly they do not."""
    for other in rows:
        known = np.isfinite(column + other)
        rest = known & ~these
        if rest.sum() > 3 and (known & these).any():
            slope, intercept = _line(other[rest], column[rest])
            expected = slope * other + intercept
            misses = abs(column - expected)
            miss, place = np.median([misses[known & these], expected[known & these]], axis=1)
            if miss > 6 * misses[rest].max() and place > column[rest].min():
                return True
    return False


def _beside(row: Array, rows: Array) -> Iterator[tuple[float, Array]]:
    """Each number of the row, with the numbers of its column."""
    pairs = zip(row.tolist(), rows, strict=True)
    return ((value, column[np.isfinite(column)]) for value, column in pairs if np.isfinite(value))


def _is_series(terms: list[float]) -> bool:
    """Whether they go by equal steps or equal ratios. In 0, 1, 2, 3, and in doubling, the last is a sum."""
    even = np.allclose(np.diff(terms, 2), 0, atol=abs(terms[-1]) * 1e-9)
    return bool(even or np.allclose(np.diff(np.log(np.abs(terms)), 2), 0))


def _line(x: Array, y: Array) -> tuple[float, float]:
    """Slope and intercept. Unlike the solvers of `core`, it gives NaN for any rows that have no line."""
    slope = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    return slope, y.mean() - slope * x.mean()


def _step(value: float) -> float:
    """The place of its last digit, but not less than rounding error."""
    return max(10.0 ** min(0, int(Decimal(repr(value)).normalize().as_tuple().exponent)), abs(value) * 1e-9)
