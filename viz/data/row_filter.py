"""The lines of a file that still count as data, and the reason for each of the others."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.viz.data.cells import is_value
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import Doubt, listed, quoted
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.limits import COLUMN_LIMIT
from lsqlab.viz.data.options import Options, spans
from lsqlab.viz.data.table import HEADING, Row

SHOWN_ROWS, SHOWN_CELLS = 200, 3000


class Verdict(NamedTuple):
    line: int
    reason: str
    doubt: Doubt | None = None
    final: bool = False
    """Whether it holds even for a line that the user asked for."""


class RowFilter:
    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid = grid
        self.lines = self._filled = np.flatnonzero(grid.text.sizes)
        self.reasons: dict[int, str] = {}
        self.doubts: list[Doubt] = []
        self.asked = options.named(len(grid.text) - 1)
        """By line number, whether the user said that it is data."""
        self.asked[[line for line in options.keep if 0 < line < len(grid.text)]] = True

    def leave(self, lines: ArrayLike, reason: str) -> None:
        if np.size(lines) and (gone := np.isin(self.lines, lines)).any():
            self.reasons |= dict.fromkeys(self.lines[gone].tolist(), reason)
            self.lines = self.lines[~gone]

    def judge(self, verdicts: Iterable[Verdict], values: Array) -> Array:
        """Leave these rows out, unless the user asked for them and they hold a value. Gives the rest."""
        before, gone = self.lines, dict[str, list[int]]()
        for line, reason, doubt, final in verdicts:
            if final or not (self.asked[line] and any(map(is_value, self.grid.cells(line)))):
                gone.setdefault(reason, []).append(line)
                self.doubts += [doubt] if doubt and (final or not self.asked[line]) else []
        for reason, lines in gone.items():
            self.leave(lines, reason)
        return values[:, np.isin(before, self.lines)] if gone else values

    def notes(self) -> Iterator[str]:
        text = self.grid.text
        for reason in dict.fromkeys(map(self.reasons.get, sorted(self.reasons))):
            lines = [n for n, why in self.reasons.items() if why == reason and re.search(r"\w", text[n])]
            if lines and reason != HEADING:
                first = ", ".join(quoted(text[line].strip(self.grid.delimiter)) for line in lines[:3])
                more = " and more" * (len(lines) > 3)
                yield f"Left out {listed('line', spans(lines))} ({reason}): {first}{more}."

    def excerpt(self, wanted: list[int], width: int) -> tuple[Row, ...]:
        """The ends of the file, its heading, the last rows that were left out, and the `wanted` lines."""
        share = max(4, min(SHOWN_ROWS, SHOWN_CELLS // max(width, 1)) // 4)
        heading = [line for line, why in self.reasons.items() if why == HEADING]
        ends = [*self._filled[: 3 * share], *self._filled[-share:], *self.lines[:3]]
        shown = sorted({*map(int, ends), *heading, *sorted(self.reasons)[-share:], *wanted[:share]} - {0})
        return tuple(
            Row(n, [cell[:200] for cell in self.grid.cells(n)[:COLUMN_LIMIT]], self.reasons.get(n, ""))
            for n in shown
            if self.reasons.get(n) != ""
        )
