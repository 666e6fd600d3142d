"""Rows that speak of the table and are no part of it: sums, means, fitted lines and column numbers.

A true point can equal a sum by chance. So one sign brings a question, and it takes two to leave a row out:
its arithmetic, and its label or the row beside it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from lsqlab.viz.data import arithmetic
from lsqlab.viz.data.arithmetic import ALL, COMMON, Statistic, sums_up
from lsqlab.viz.data.cells import TEXT, is_value, kind, tidy
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines
from lsqlab.viz.data.sieve import Verdict

EDGE = 12  # this many rows at either end may sum up the whole table
LONGEST_GROUP = 300  # further down a group, only a row that opens with one of the words is examined
SUMMARY = "a summary"
POINT, OUT, ASK = "", "out", "ask"

_WORDS = re.compile(r"[^\w\n]*+(?i:(?:grand |sub[- ]?)?totals?|sum|mean|average|avg|median|std?\W*dev|sd)\b")


def find_totals(grid: Grid, lines: Lines, values: Array, labels_at: list[int]) -> Iterator[Verdict]:
    """A label stands in the columns `labels_at`, or where a value should be."""
    if len(lines) > 3 and _numbers_the_table(grid.cells(lines[0]), values):
        words = ", which may number the columns or count the rows."
        yield Verdict(
            int(lines[0]), "not data", grid.doubt(int(lines[0]), words, "It is not data", "It is a point")
        )
        lines, values = lines[1:], values[:, 1:]
    for row, verdict in _Walk(grid, lines, values, labels_at):
        line = int(lines[row])
        doubt = grid.doubt(line, ", which may sum up other rows.", "It is a summary", "It is a point")
        yield Verdict(line, SUMMARY, doubt if verdict == ASK else None)


def _numbers_the_table(cells: list[str], values: Array) -> bool:
    """Whether the first row runs 1, 2, 3 or opens with the count of rows, and does not lead into the rest."""
    numbers = [tidy(cell) for cell in cells if cell.strip()]
    signs = ("", "-")  # a spreadsheet turns (1) into -1
    runs = any(numbers == [f"{sign}{j + 1}" for j in range(len(numbers))] for sign in signs)
    counts = numbers[:1] == [str(values.shape[1] - 1)] and all(map(str.isdigit, numbers))
    return (runs or counts) and arithmetic.is_out_of_step(values[:, 0], values[:, 1:50])


class _Walk:
    """Goes down the table, and keeps in mind how its points are labelled and where their group starts."""

    def __init__(self, grid: Grid, lines: Lines, values: Array, labels_at: list[int]) -> None:
        self.grid, self.lines, self.values, self.labels_at = grid, lines, values.copy(), labels_at
        self.start, self.previous, self.below_a_fit = 0, POINT, False
        self.labels, self.forms = set[str](), set[str]()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        count, opening = len(self.lines), self._opening()
        wordy = self.labels_at or np.isinf(self.values).any()
        worded = [*self.grid.text.opening_with(_WORDS.pattern)] if wordy else []
        stops = np.flatnonzero(np.isin(self.lines, worded)).tolist()
        row = 0
        while row < count:
            label = self._label(row)
            verdict = opening[row] if row < len(opening) else self._verdict(row, label)
            if verdict:
                yield row, verdict
            if verdict or self._is_aside(row, label):
                self.values[:, row] = np.nan
            else:
                self.start = row if self.previous else self.start
                self.labels.add(label)
                self.forms.add(_form(label))
            self.previous, row = verdict if self.labels else POINT, row + 1
            if row - self.start > LONGEST_GROUP and not self.previous:
                row = max(row, min([count - EDGE, *stops[(i := bisect_left(stops, row)) : i + 1]]))

    def _opening(self) -> list[str]:
        """The verdicts on the first rows, if they are set apart and sum up all the others."""
        later = {self._label(row) for row in range(len(self.lines))[2 * EDGE : 3 * EDGE]}
        for size in range(1, min(EDGE, len(self.lines) - 2)):
            headed = self._is_headed(size - 1) and _is_new(self._label(size - 1), later, {*map(_form, later)})
            if not (headed or self._closes(size - 1)):
                break
            rows, rest = self.values.T[:size], self.values[:, size:]
            exact = any(sums_up(row, rest, [f], closely=True) for row in rows for f in (np.sum, np.mean, len))
            if exact and all(any(sums_up(row, rest, [f]) for f in ALL) for row in rows):
                return [OUT if any(map(self._is_named, range(size))) else ASK] * size
        return []

    def _verdict(self, row: int, label: str) -> str:
        left, values, above = len(self.lines) - row, self.values[:, row], self.values[:, :row]
        if left <= 5 and not label:  # LINEST fills up to five rows
            self.below_a_fit |= arithmetic.is_line_through(values, above[:, -LONGEST_GROUP:])
        if self.below_a_fit:
            return ASK
        new = _is_new(label, self.labels, self.forms)
        if not (new or self.previous == ASK or left <= 4 or self._closes(row)):
            return POINT
        headed = new and self._is_headed(row)
        odd, named = headed and _form(label) not in self.forms, headed and self._is_named(row)
        if (named or self.previous == ASK or (self.previous and headed)) and self._sums_up(row, ALL):
            return self.previous or OUT
        if any(self._sums_up(row, [f], closely=True) for f in COMMON[: 4 if left == 1 else 2]):
            followed = left > 1 and any(self._sums_up(row, [f], ahead=1) for f in COMMON)
            if (odd or (headed and followed)) and not self._labels_a_point(row):
                return OUT
            subtotal = self._closes(row) and self._sums_up(row, [np.sum])
            return ASK if left == 1 or followed or new or subtotal else POINT
        closing = headed and left <= EDGE and row > 1
        suspect = named or (closing and (self.previous or (odd and self._looks_worked_out(row))))
        return ASK if suspect and not self._labels_a_point(row) else POINT

    def _sums_up(self, row: int, statistics: list[Statistic], closely: bool = False, ahead: int = 0) -> bool:
        """Its group or, near the end, the whole table."""
        tops = {self.start, 0} if row >= len(self.lines) - EDGE else {self.start}
        return any(
            sums_up(self.values[:, row + ahead], self.values[:, top:row], statistics, closely) for top in tops
        )

    def _looks_worked_out(self, row: int) -> bool:
        apart = not "".join(self.grid.cells(self.lines[row] - 1)).strip()
        ends_a_series = len(self.forms) == 1 and row >= max(4, len(self.lines) - 3)
        stale = ends_a_series and arithmetic.nearly_sums_up(self.values[:, row], self.values[:, :row])
        return apart or stale or any(self._sums_up(row, [f]) for f in ALL)

    def _is_aside(self, row: int, label: str) -> bool:
        """As "slope,2.7," is under S1, S2: no sum includes it, and it is no pattern for the labels."""
        gaps = np.isnan(self.values[:, [self.start, row]]).sum(axis=0)
        return bool(self.forms) and _form(label) not in self.forms and gaps[1] > gaps[0]

    def _label(self, row: int) -> str:
        cells = self.grid.cells(self.lines[row])
        places = [*self.labels_at, *np.flatnonzero(np.isinf(self.values[:, row]))]
        return " ".join(cells[j].strip() for j in places if j < len(cells) and kind(cells[j]) == TEXT)

    def _is_headed(self, row: int) -> bool:
        """A remark beside a point is no label."""
        return not is_value(self.grid.cells(self.lines[row])[0])

    def _is_named(self, row: int) -> bool:
        return any(map(_WORDS.match, self.grid.cells(self.lines[row])))

    def _closes(self, row: int) -> bool:
        """The table, or a group with a gap after it."""
        return row == len(self.lines) - 1 or self.lines[row + 1] > self.lines[row] + 1

    def _labels_a_point(self, row: int) -> bool:
        """Whether its label comes again, on a row that does not sum up the rows between."""
        first, *later = (self.grid.cells(line)[:1] for line in self.lines[row : row + LONGEST_GROUP])
        if first not in later:
            return False
        again = row + 1 + later.index(first)
        return not sums_up(self.values[:, again], self.values[:, row + 1 : again], ALL)


def _is_new(label: str, labels: set[str], forms: set[str]) -> bool:
    """Whether it is neither one of these labels, nor the next of their series."""
    return label not in labels and (_form(label) not in forms or _form(label) == "word")


def _form(label: str) -> str:
    """What labels of one series share: S1 and S2 give "A0", and any plain words give "word"."""
    return re.sub(
        r"\d+|(\D{2,})|\D", lambda part: "word" if part[1] else "0" if part[0].isdigit() else "A", label
    )
