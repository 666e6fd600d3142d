"""Rows that sum up the rows above them, found by arithmetic so that the language does not matter.

A true point can equal a sum by chance, so a row is left out only if its label, or the next row, agrees.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from lsqlab.viz.data.cells import TEXT, is_value, kind
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines
from lsqlab.viz.data.sieve import Verdict

Statistic = Callable[[Array], Any]

CLOSING = 12  # the last rows, which may sum up the whole table
LONGEST_GROUP = 300  # further down a group, only a row that opens with one of the words is examined
SUMMARY = "a summary"
OUT, ASK = "out", "ask"

_WORDS = re.compile(r"[^\w\n]*+(?i:(?:grand |sub[- ]?)?totals?|sum|mean|average|avg|median|std?\W*dev|sd)\b")
_sd = partial(np.std, ddof=1)
_COMMON: list[Statistic] = [np.sum, np.mean, _sd, np.std]
_ALL: list[Statistic] = [*_COMMON, len, np.min, np.max, np.ptp, np.median, partial(np.var, ddof=1)]
_ALL += [lambda v: v @ v]
_ALL += [lambda v: _sd(v) / len(v) ** 0.5, lambda v: _sd(v) / v.mean(), lambda v: 100 * _sd(v) / v.mean()]


def find_totals(grid: Grid, lines: Lines, values: Array, labels_at: list[int]) -> Iterator[Verdict]:
    """A label stands in the columns `labels_at`, or where a value should be. `values` is written over."""
    count, start, previous, fitted = len(lines), 0, "", False
    labels, forms = set[str](), set[str]()
    wordy = labels_at or np.isinf(values).any()
    worded = (
        np.flatnonzero(np.isin(lines, [*grid.text.opening_with(_WORDS.pattern)])).tolist() if wordy else []
    )

    def equals(row: int, statistics: list[Statistic], *, closely: bool = False, ahead: int = 0) -> bool:
        groups = [values[:, top:row] for top in ({start, 0} if row >= count - CLOSING else {start})]
        return any(_equals(values[:, row + ahead], group, statistics, closely) for group in groups)

    row = 0
    while row < count:
        line, cells, last = int(lines[row]), grid.cells(lines[row]), row == count - 1
        places = [*labels_at, *np.flatnonzero(np.isinf(values[:, row]))]
        label = " ".join(cells[j].strip() for j in places if j < len(cells) and kind(cells[j]) == TEXT)
        form = _form(label)
        familiar = label in labels or (form in forms and form != "word")
        leads = not is_value(cells[0])  # a remark beside a point is no label
        word = leads and not familiar and any(map(_WORDS.match, cells))
        verdict = ""
        closes = last or lines[row + 1] > line + 1  # the table, or a group with a gap after it
        fitted = fitted or (row >= count - 5 and not label and _is_fit(values[:, row], values[:, :row]))
        if fitted:  # LINEST fills up to five rows
            verdict = ASK
        elif familiar and previous != ASK and row < count - 4 and not closes:
            pass
        elif (word or previous == ASK or (previous and leads and not familiar)) and equals(row, _ALL):
            verdict = previous or OUT
        elif any(equals(row, [f], closely=True) for f in _COMMON[: 4 if last else 2]):
            followed = not last and any(equals(row, [f], ahead=1) for f in _COMMON)
            sure = leads and not familiar and (form not in forms or followed)
            verdict = (
                OUT
                if sure
                else ASK * bool(last or followed or not familiar or (closes and equals(row, [np.sum])))
            )
        elif word or (leads and not familiar and row >= max(2, count - CLOSING)):
            apart = not "".join(grid.cells(line - 1)).strip()
            stale = (
                len(forms) == 1 and row >= max(4, count - 3) and _resembles(values[:, row], values[:, :row])
            )
            odd = form not in forms and (apart or stale or any(equals(row, [f]) for f in _ALL))
            recurs = any(grid.cells(other)[:1] == cells[:1] for other in lines[row + 1 : row + LONGEST_GROUP])
            verdict = ASK * bool((odd or word or previous) and not recurs)
        elif row == 0 and (leads or closes):
            statistics: list[Statistic] = [np.sum, np.mean, len]
            verdict = ASK * any(_equals(values[:, 0], values[:, 1:], [f], closely=True) for f in statistics)
        if verdict:
            values[:, row] = np.nan
            doubt = grid.doubt(line, ", which may sum up other rows.", "It is a summary", "It is a point")
            yield Verdict(line, SUMMARY, doubt if verdict == ASK else None)
        else:
            start = row if previous else start
            labels.add(label)
            forms.add(form)
        previous, row = verdict, row + 1
        if row - start > LONGEST_GROUP and not previous:
            row = max(row, min([count - CLOSING, *worded[(i := bisect_left(worded, row)) : i + 1]]))


def _form(label: str) -> str:
    """What labels of one series share: S1 and S2 give "A0", and any plain words give "word"."""
    return re.sub(
        r"\d+|(\D{2,})|\D", lambda part: "word" if part[1] else "0" if part[0].isdigit() else "A", label
    )


def _resembles(row: Array, above: Array) -> bool:
    """Whether it is near the means or the sums, as one worked out before a row was struck out would be."""
    pairs = [(v, c[np.isfinite(c)]) for v, c in zip(row, above, strict=True) if np.isfinite(v)]
    if len(pairs) < 2 or any(len(column) < 3 for _, column in pairs):
        return False
    central = all(abs(value - column.mean()) <= column.std() / 2 for value, column in pairs)
    return central or all(abs(value - column.sum()) <= abs(column.sum()) / 3 for value, column in pairs)


def _is_fit(row: Array, above: Array) -> bool:
    """Whether it holds the slope and intercept of the rows above, as a spreadsheet's LINEST leaves them."""
    pair = np.isfinite(row)
    if pair.sum() != 2 or above.shape[1] < 3:
        return False
    (x, y), (a, b) = above[pair, -LONGEST_GROUP:], row[pair].tolist()
    slope = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    intercept = y.mean() - slope * x.mean()
    return any(
        m % 1 and abs(m - slope) <= min(_step(m), abs(m) / 100) and abs(c - intercept) <= _step(c) / 2
        for m, c in ((a, b), (b, a))
    )


def _step(value: float) -> float:
    """The place of its last digit, but not less than rounding error."""
    return max(10.0 ** min(0, int(Decimal(repr(value)).normalize().as_tuple().exponent)), abs(value) * 1e-9)


def _equals(row: Array, above: Array, statistics: list[Statistic], closely: bool) -> bool:
    """Whether each value is one of these statistics of its column, to the digits that it is written with.

    To match `closely` takes three rows, two telling columns, and an error that is small beside their spread.
    """
    telling = 0
    for value, column in zip(row.tolist(), above, strict=True):
        if not np.isfinite(value):
            continue
        column = column[np.isfinite(column)]
        if len(column) < 2 + closely:
            return False
        step = _step(value)
        step *= step < 1 or not closely  # whole numbers lie near a mean by chance too often
        slack = max(step / 2, abs(value) / 1000)  # the rows may have been rounded since it was worked out
        misses = (abs(statistic(column) - value) for statistic in statistics)
        miss = next((miss for miss in misses if miss <= slack), None)
        if miss is None or (closely and miss > column.std() / 50 + abs(value) * 1e-12):
            return False
        next_step = np.allclose(np.diff([*column[-3:], value], 2), 0, atol=abs(value) * 1e-9)  # 0, 1, 2, 3
        telling += bool(np.mean(column == value) < 0.5 and not (closely and next_step))
    return telling > closely
