"""Rows that sum up the rows above them, found by arithmetic so that the language does not matter.

A true point can equal a sum by chance. So that alone brings a question, and a row is left out only if its
label, or the row beside it, agrees.
"""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from lsqlab.viz.data.arithmetic import ALL, COMMON, Statistic, sums_up
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.labels import SUMMARY_WORD, Label
from lsqlab.viz.data.options import Lines
from lsqlab.viz.data.row_filter import Verdict

CLOSING = 12  # the last rows, which may sum up the whole table
LONGEST_GROUP = 300  # further down a group, only a row that opens with one of the words is examined
POINT, OUT, ASK = "", "out", "ask"


class Totals:
    """Goes down the table, and keeps in mind how its points are labelled and where their group starts."""

    def __init__(self, grid: Grid, lines: Lines, values: Array, labels_at: list[int]) -> None:
        self.grid, self.lines, self.values, self.labels_at = grid, lines, values.copy(), labels_at
        self.start, self.previous = 0, POINT
        self.texts, self.forms = set[str](), set[str]()

    def __iter__(self) -> Iterator[Verdict]:
        wordy = self.labels_at or np.isinf(self.values).any()
        worded = [*self.grid.text.opening_with(rf"[^\w\n]*+{SUMMARY_WORD}")] if wordy else []
        stops, count, row = np.flatnonzero(np.isin(self.lines, worded)).tolist(), len(self.lines), 0
        while row < count:
            line = int(self.lines[row])
            label = Label(self.grid.cells(line), self.values[:, row], self.labels_at)
            if verdict := self._verdict(row, label):
                self.values[:, row] = np.nan
                doubt = self.grid.doubt(line, ", which may sum up other rows.", "summary", "point")
                yield Verdict(line, "summary", doubt if verdict == ASK else None)
            else:
                self.start = row if self.previous else self.start
                self.texts.add(label.text)
                self.forms.add(label.form)
            self.previous, row = verdict if self.texts else POINT, row + 1
            if row - self.start > LONGEST_GROUP and not self.previous:
                row = max(row, min([count - CLOSING, *stops[(i := bisect_left(stops, row)) : i + 1]]))

    def _verdict(self, row: int, label: Label) -> str:
        left = len(self.lines) - row
        closes = left == 1 or self.lines[row + 1] > self.lines[row] + 1  # the table, or a group
        new = label.text not in self.texts and (label.form not in self.forms or label.form == "word")
        if not (new or self.previous == ASK or left <= 4 or closes):
            return POINT
        headed, named = new and label.leads, new and label.mentions_a_summary()
        follows = self.previous == ASK or (self.previous and headed)
        if (follows or named) and self._sums_up(row, ALL):
            return self.previous or OUT
        usual: list[Statistic] = [*COMMON, *[np.median] * headed] if left == 1 else [np.sum, np.mean]
        if any(self._sums_up(row, [f], closely=True) for f in usual):
            followed = left > 1 and any(self._sums_up(row, [f], ahead=1) for f in COMMON)
            if headed and (followed or label.form not in self.forms) and not self._labels_a_point(row):
                return OUT
            return ASK if left == 1 or followed or new or (closes and self._sums_up(row, [np.sum])) else POINT
        if not self.texts:  # no point has come yet, so it can only sum up the rows below
            point, below = self.values[:, row], self.values[:, row + 1 :]
            named |= (headed or closes) and sums_up(point, below, [np.sum, np.mean], closely=True)
        elif headed and left <= CLOSING:
            named |= label.form not in self.forms and self._sums_up(row, ALL)
        return ASK if named and not self._labels_a_point(row) else POINT

    def _sums_up(self, row: int, statistics: list[Statistic], closely: bool = False, ahead: int = 0) -> bool:
        """Its group or, near the end, the whole table."""
        tops = {self.start, 0} if row >= len(self.lines) - CLOSING else {self.start}
        point = self.values[:, row + ahead]
        return any(sums_up(point, self.values[:, top:row], statistics, closely) for top in tops)

    def _labels_a_point(self, row: int) -> bool:
        """Whether its label comes again, on a row that does not sum up the rows between."""
        first, *later = (self.grid.cells(line)[:1] for line in self.lines[row : row + LONGEST_GROUP])
        if first not in later:
            return False
        again = row + 1 + later.index(first)
        return not sums_up(self.values[:, again], self.values[:, row + 1 : again], ALL)
