"""Whether a row is a sum, a mean or another statistic of other rows.

Arrays of rows hold one column in each of their own rows, with NaN or infinity where there is no number.
"""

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
    A column with a gap tells nothing if it does not match, since its sum may be older than the gap.
    """
    telling, points = 0, np.isfinite(rows).any(axis=0).sum()
    for value, column in _beside(row, rows):
        if len(column) < 2 + closely:
            return False
        step = _step(value)
        step *= step < 1 or not closely  # whole numbers lie near a mean by chance too often
        slack = max(step / 2, abs(value) / 1000)  # the rows may have been rounded since it was worked out
        errors = (abs(statistic(column) - value) for statistic in statistics)
        error = next((error for error in errors if error <= slack), None)
        if error is None or (closely and error > column.std() / 50 + abs(value) * 1e-12):
            if len(column) < points:
                continue
            return False
        telling += bool(
            np.mean(column == value) < 0.5 and not (closely and _is_series([*column[-3:], value]))
        )
    return telling > closely


def _beside(row: Array, rows: Array) -> Iterator[tuple[float, Array]]:
    """Each number of the row, with the numbers of its column."""
    pairs = zip(row.tolist(), rows, strict=True)
    return ((value, column[np.isfinite(column)]) for value, column in pairs if np.isfinite(value))


def _is_series(terms: list[float]) -> bool:
    """Whether they go by equal steps or equal ratios. In 0, 1, 2, 3, and in doubling, the last is a sum."""
    even = np.allclose(np.diff(terms, 2), 0, atol=abs(terms[-1]) * 1e-9)
    return bool(even or np.allclose(np.diff(np.log(np.abs(terms)), 2), 0))


def _step(value: float) -> float:
    """The place of its last digit, but not less than rounding error."""
    return max(10.0 ** min(0, int(Decimal(repr(value)).normalize().as_tuple().exponent)), abs(value) * 1e-9)
