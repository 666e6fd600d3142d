"""The lines of a file that still count as data, and the reason for each of the others."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.viz.data.cells import is_value
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import Doubt, listed, quoted
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.layout import Layout
from lsqlab.viz.data.limits import COLUMN_LIMIT
from lsqlab.viz.data.options import Cell, Options, spans
from lsqlab.viz.data.table import Row
from lsqlab.viz.data.words import REASONS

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
        self.lines = np.flatnonzero(grid.text.sizes)
        self.reasons: dict[int, str] = {}
        self.doubts: list[Doubt] = []
        self.uncommented: list[int] = []
        """Comments that the user took in. The file's sums were worked out without them."""
        self.asked = options.named(len(grid.text) - 1)
        """By line number, whether the user said that it is data."""
        self.asked[[line for line in options.keep if 0 < line < len(grid.text)]] = True

    def leave(self, lines: ArrayLike, reason: str) -> None:
        if np.size(lines) and (gone := np.isin(self.lines, lines)).any():
            self.reasons |= dict.fromkeys(self.lines[gone].tolist(), reason)
            self.lines = self.lines[~gone]

    def take(self, lines: list[int]) -> None:
        """These lines are data, whatever was thought of them."""
        self.lines = np.union1d(self.lines, lines).astype(np.int64)
        for line in lines:
            self.reasons.pop(line, None)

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
        for reason in dict.fromkeys(why for _, why in sorted(self.reasons.items())):
            lines = [n for n, why in self.reasons.items() if why == reason and re.search(r"\w", text[n])]
            if lines and reason not in ("heading", "blank"):
                first = ", ".join(quoted(text[line].strip(self.grid.delimiter)) for line in lines[:3])
                more = " and more" * (len(lines) > 3)
                yield f"Left out {listed('line', spans(lines))} ({REASONS[reason]}): {first}{more}."

    def excerpt(
        self, layout: Layout, wanted: list[int], near: int, moved: Mapping[Cell, str]
    ) -> tuple[Row, ...]:
        """The file's ends and heading, the last rows left out, the `wanted` lines, and those by `near`."""
        share = max(4, min(SHOWN_ROWS, SHOWN_CELLS // max(layout.width, 1)) // 4)
        sizes, top = self.grid.text.sizes, max(layout.heading, default=layout.start)
        lines = range(1, 1 + max([*np.flatnonzero(sizes)[-1:], *self.lines[-1:]]))
        shown = {*lines[: 3 * share], *lines[-share:], *lines[max(near - share // 2, 0) :][:share]}
        shown |= {*layout.heading, *self.lines[:3].tolist(), *sorted(self.reasons)[-share:], *wanted[:share]}
        rows = {n: [*(layout.heading.get(n) or self.grid.cells(n))] for n in shown if sizes[n] or n > top}
        for (line, place), text in moved.items():
            if line in rows:
                rows[line] += [""] * (place + 1 - len(rows[line]))
                rows[line][place] = text
        return tuple(
            Row(
                n,
                [cell[:200] for cell in cells[:COLUMN_LIMIT]],
                self.reasons.get(n, "" if cells else "blank"),
            )
            for n, cells in sorted(rows.items())
        )
