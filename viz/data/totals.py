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
from lsqlab.viz.data.doubts import Doubt, quoted
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines
from lsqlab.viz.data.sieve import Verdict

Statistic = Callable[[Array], Any]

CLOSING = 12  # the last rows, which may sum up the whole table
LONGEST_GROUP = 300  # further down a group, only a row that opens with one of the words is examined
SUMMARY = "a summary"
OUT, ASK = "out", "ask"

_WORDS = re.compile(r"\W*((grand |sub[- ]?)?totals?|sum|mean|average|avg|median|std?\W*dev|sd)\b", re.I)
_sd = partial(np.std, ddof=1)
_COMMON: list[Statistic] = [np.sum, np.mean, _sd, np.std]
_ALL: list[Statistic] = [*_COMMON, len, np.min, np.max, np.ptp, np.median, partial(np.var, ddof=1)]
_ALL += [lambda v: _sd(v) / len(v) ** 0.5, lambda v: _sd(v) / v.mean(), lambda v: 100 * _sd(v) / v.mean()]


def find_totals(grid: Grid, lines: Lines, values: Array, labels_at: list[int]) -> Iterator[Verdict]:
    """A label stands in the columns `labels_at`, or where a value should be. `values` is written over."""
    count, start, previous = len(lines), 0, ""
    labels, forms = set[str](), set[str]()
    wordy = labels_at or np.isinf(values).any()
    worded = [i for i, line in enumerate(lines.tolist()) if _WORDS.match(grid.text[line])] if wordy else []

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
        if familiar and previous != ASK and row < count - 4:
            pass
        elif (word or previous == ASK or (previous and leads and not familiar)) and equals(row, _ALL):
            verdict = previous or OUT
        elif equals(row, [np.sum], closely=True) or equals(row, [np.mean], closely=True):
            followed = not last and any(equals(row, [f], ahead=1) for f in _COMMON)
            sure = leads and not familiar and (form not in forms or followed)
            verdict = OUT if sure else ASK * (last or followed or not familiar)
        elif word or (leads and not familiar and row >= max(2, count - CLOSING)):
            apart = not "".join(grid.cells(line - 1)).strip()
            stale = (
                len(forms) == 1 and row >= max(4, count - 3) and _resembles(values[:, row], values[:, :row])
            )
            odd = form not in forms and (apart or stale or any(equals(row, [f]) for f in _ALL))
            recurs = any(grid.cells(other)[:1] == cells[:1] for other in lines[row + 1 : row + LONGEST_GROUP])
            verdict = ASK * bool((odd or word or previous) and not recurs)
        elif leads and row == 0:
            verdict = ASK * any(_equals(values[:, 0], values[:, 1:], [f], closely=True) for f in _COMMON[:2])
        if verdict:
            values[:, row] = np.nan
            text = f"Line {line} has {quoted(grid.text[line])}, which may sum up other rows."
            doubt = Doubt(
                text, {"It is a summary": {"skip": [line]}, "It is a point": {"keep": [line]}}, line
            )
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
        step = 10.0 ** min(0, int(Decimal(repr(value)).normalize().as_tuple().exponent))
        step *= step < 1 or not closely  # whole numbers lie near a mean by chance too often
        slack = max(step / 2, abs(value) / 1000)  # the rows may have been rounded since it was worked out
        misses = (abs(statistic(column) - value) for statistic in statistics)
        miss = next((miss for miss in misses if miss <= slack), None)
        if miss is None or (closely and miss > column.std() / 50 + abs(value) * 1e-12):
            return False
        telling += bool(np.mean(column == value) < 0.5)
    return telling > closely
