"""Rows at either end of a table that are unlike the rest: results, forecasts, counts, column numbers.

Nothing here needs to know what such a row is. A true point may differ from the others in one way, as an
outlier or a control does, so it takes two differences to bring a question.
"""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import numpy as np

from lsqlab.viz.data.arithmetic import (
    ALL,
    count_finer,
    is_line_through,
    is_stray,
    leads_on,
    nearly_sums_up,
    sums_up,
)
from lsqlab.viz.data.cells import tidy
from lsqlab.viz.data.codes import find_code
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import listed
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.labels import Label
from lsqlab.viz.data.options import Lines, spans
from lsqlab.viz.data.row_filter import Verdict

LONGEST_RUN, NEAR, WIDEST = 5, 100, 8
"""How many rows may be unlike the rest, with how many they are compared, and in how many columns."""
LONGEST_FIT = 300
"""A slope and an intercept are looked for under a table of up to this many rows."""
MOST_COPIES = 5000
"""Copies of the outermost row, such as the unused rows of a template, count as that one row."""


class End:
    """The head or the foot of a table. Its rows are counted from the inside out."""

    def __init__(
        self, grid: Grid, lines: Lines, values: Array, labels_at: list[int], *, top: bool, named: bool = True
    ) -> None:
        self.grid, self.lines, self.values, self.top, self.named = grid, lines, values, top, named
        rows = np.arange(len(lines))[:: -1 if top else 1][-MOST_COPIES:]
        filled = np.nan_to_num(values[:, rows])
        copies = (filled == filled[:, -1:]).all(axis=0)
        if not (len(rows) and self._is_numbering(rows[-1])):  # which every page of a printout repeats
            copies = np.logical_and.accumulate(copies[::-1])[::-1]
            copies &= copies.sum() > 2  # a pair is a repeated reading
        copies[-1:] = False
        rows, self._copies = rows[~copies][-LONGEST_RUN - NEAR :], rows[copies].tolist()
        known = np.isfinite(values[:, rows])
        self._columns = np.flatnonzero(known.any(axis=1))[:WIDEST]
        self._rows = rows[known.sum(axis=0) > 1].tolist()
        self._labels = [Label(self._cells(row), values[:, row], labels_at) for row in self._rows]
        self._blank = self._only_blank()

    def __iter__(self) -> Iterator[Verdict]:
        """The longest run in which every row differs from the rest, and some row in two ways."""
        count = len(self._rows)
        for size in range(min(LONGEST_RUN, count - 4, count // (3 if self.top else 2)), 0, -1):
            run = range(count - size, count)
            found = [*takewhile(bool, (self._differences(at, run.start) for at in run))]
            if len(found) == size and max(found) > 1 and not self._holds_a_code(self._rows[-size:]):
                lines = sorted(self.lines[self._rows[-size:] + self._copies].tolist())
                others = f" The same goes for {listed('line', spans(lines[1:]))}." if lines[1:] else ""
                doubt = self.grid.doubt(lines[0], f", which is unlike the other rows.{others}", "")
                doubt.answers.update({"It is not data": {"skip": lines}, "It is a point": {"keep": lines}})
                yield from (Verdict(line, "unlike the rest", doubt) for line in lines)
                return

    def _differences(self, at: int, count: int) -> int:
        """In how many ways row `at` differs from the `count` innermost rows."""
        numbers = self.values[np.ix_(self._columns, self._rows[: at + 1])]
        row, point, rest = self._rows[at], numbers[:, at], numbers[:, :count]
        label, labels = self._labels[at], self._labels[:count]
        forms = {other.form for other in labels}
        odd, stray = label.form not in forms, is_stray(point, rest)
        inner = self._rows[count - 1]
        others = self.values[:, inner:] if self.top else self.values[:, : inner + 1]
        if not (self.top or label.text) and is_line_through(self.values[:, row], others[:, -LONGEST_FIT:]):
            return 2
        if not self.top and label.leads and odd and len(forms) == 1 and nearly_sums_up(point, rest):
            return 2
        if self._is_numbering(row) and (odd or stray):
            return 2
        if self._is_made_up(row, point, rest) and (stray or (self._copies and not point.any())):
            return 2
        new = label.leads and all(other.text != label.text for other in labels)
        goes_on, outermost = leads_on(point, numbers[:, :at]), at == len(self._rows) - 1
        finer = count_finer(point, rest)
        found = sum(
            [
                label.leads and odd,
                (new and label.mentions_a_summary()) * (1 + outermost),
                self._blank == count,
                min(finer, 2 if finer > len(point) / 2 and not goes_on else 1),
                stray and point.all() and not goes_on,
            ]
        )
        sums = partial(sums_up, self.values[:, row], others)
        if found == 1:
            return 1 + any(sums([f]) for f in ALL)
        return found or 2 * (new and outermost and any(sums([f], closely=True) for f in (np.sum, np.mean)))

    def _only_blank(self) -> int | None:
        """How many rows lie inside the blank line, if there is just one."""
        lines = self.lines[self._rows]
        gaps = np.flatnonzero(abs(np.diff(lines)) > abs(np.diff(self._rows)))
        if len(gaps) != 1 or "".join(self.grid.cells(lines[gaps[0] : gaps[0] + 2].min() + 1)).strip():
            return None
        return int(gaps[0]) + 1

    def _holds_a_code(self, rows: list[int]) -> bool:
        """That is the better question to ask."""
        table = self.values[self._columns]
        return any(
            find_code(np.where(np.isinf(column), np.nan, column), table) in column[rows].tolist()
            for column in table
        )

    def _is_numbering(self, row: int) -> bool:
        """Whether it is the first, and runs 1, 2, 3. A spreadsheet turns (1) into -1."""
        cells = [tidy(cell) for cell in self._cells(row) if cell.strip()]
        return row == 0 and any(cells == [f"{sign}{j + 1}" for j in range(len(cells))] for sign in ("", "-"))

    def _is_made_up(self, row: int, point: Array, rest: Array) -> bool:
        """At the foot, one number throughout. At the head, a count of the rows, or numbers for names."""
        if not self.top:
            return bool(np.nanmin(point) == np.nanmax(point))
        whole = row == 0 and point.all() and not (point % 1 > 0).any()
        names = not self.named and (rest % 1 > 0).all(axis=1).any()
        return bool(whole and (names or point[0] == len(self.lines) - 1))

    def _cells(self, row: int) -> list[str]:
        return self.grid.cells(self.lines[row])
