"""What each column holds, and its values."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.dates import ABSENT, DAY, INVALID, ORDERS, instants, is_date
from lsqlab.viz.data.numbers import is_missing, is_number, number, numbers, unit_of
from lsqlab.viz.data.table import Ambiguous, quoted

MARKS = {".": "point", ",": "comma"}


@dataclass
class NumberColumn:
    name: str
    unit: str = ""
    sampled: bool = True
    """False if the sample was blank here, so that the column may yet prove to be text."""
    parts: list[Array] = field(default_factory=list)
    problem: str = ""

    def add(self, lines: Sequence[int], cells: Any, decimal: str) -> None:
        values = cells.copy() if isinstance(cells, np.ndarray) else numbers(cells, decimal, self.unit)
        bad = np.flatnonzero(np.isinf(values))
        if len(bad) and not self.problem:
            cell = str(cells[bad[0]])
            cause = f"is not a number in {self.unit}" if self.unit else "is not a finite number"
            if is_number(cell, self.unit):
                cause = f"does not fit the decimal {MARKS[decimal]} of this table"
            self.problem = _problem(lines[bad[0]], cell, self.name, cause)
        values[bad] = np.nan
        self.parts.append(values)

    def finish(self, order: str | None) -> tuple[Array, str]:
        """The values and their unit."""
        values, self.parts = np.concatenate(self.parts), []
        return values, self.unit


@dataclass
class DateColumn:
    name: str
    parts: list[np.ndarray] = field(default_factory=list)
    problem: str = ""
    misfits: dict[str, str] = field(default_factory=dict)
    """For each order of day and month, the first cell that it cannot read."""
    doubt: str = ""

    def add(self, lines: Sequence[int], cells: Any, decimal: str) -> None:
        readings = instants(cells)
        for order, reading in zip(ORDERS, readings, strict=True):
            for i in np.flatnonzero(reading == INVALID)[:1]:
                cause = "is not a date" + f" in {order} order" * bool(readings[:, i].max() != INVALID)
                self.misfits.setdefault(order, _problem(lines[i], cells[i], self.name, cause))
        for i in np.flatnonzero((readings[0] != readings[1]) & (readings != INVALID).all(axis=0))[:1]:
            self.doubt = self.doubt or f"line {lines[i]} has {quoted(cells[i])}"
        self.parts.append(readings)

    def finish(self, order: str | None) -> tuple[Array, str]:
        """Days since the earliest date, and that unit in words."""
        readings = np.concatenate(self.parts, axis=1)
        if order is None:
            failures = (readings == INVALID).sum(axis=1)
            if failures[0] == failures[1] and self.doubt:
                raise Ambiguous(f"{self.doubt}, which could have the day or the month first.", "dates")
            order = ORDERS[failures.argmin()]
        self.problem = self.misfits.get(order, "")
        reading = readings[ORDERS.index(order)]
        known = (reading != ABSENT) & (reading != INVALID)
        origin = int(reading[known].min()) if known.any() else 0
        date = np.datetime_as_string(np.datetime64(origin, "us"), unit="auto").replace("T", " ")
        return np.where(known, (reading - origin) / DAY, np.nan), f"days since {date}"


Column = NumberColumn | DateColumn | None


def _problem(line: int, cell: str, name: str, cause: str) -> str:
    return (
        f"Line {line} has {quoted(cell)} in column {quoted(name)}, which {cause}. "
        "Correct or empty that cell, or choose other columns."
    )


def classify(name: str, sample: Iterable[str]) -> Column:
    """None for text. A column with a third of its cells numbers or dates is one with mistakes, not text."""
    cells = [cell for cell in sample if not is_missing(cell)]
    unit = next(iter(Counter(map(unit_of, cells)).most_common(1)), ("", 0))
    if unit[0] and 2 * unit[1] > len(cells) and any(is_number(cell, unit[0]) for cell in cells):
        return NumberColumn(name, unit[0])
    numeric, dated = sum(map(is_number, cells)), sum(map(is_date, cells))
    if 3 * max(numeric, dated) < len(cells):
        return None
    return DateColumn(name) if dated > numeric else NumberColumn(name, sampled=bool(cells))


def find_decimal(cells: Iterable[tuple[int, str, str]], assume_point: bool) -> str | None:
    """The mark of most (line, cell, unit) that read in only one way; None if no cell has a mark."""
    votes: Counter[str] = Counter()
    doubts: dict[str, str] = {}
    for line, cell, unit in cells:
        if "." in cell or "," in cell:
            point, comma = (math.isfinite(number(cell, mark, unit)) for mark in ".,")
            if point != comma:
                votes["." if point else ","] += 1
            elif point:
                doubts.setdefault("," if "," in cell else ".", f"line {line} has {quoted(cell)}")
            if votes.total() == 200:
                break
    mark, count = votes.most_common(1)[0] if votes else (None, 0)
    doubts.pop(mark or ("." if assume_point else ""), None)
    if doubts and count < 2:  # one cell may be a slip, and should not multiply others by a thousand
        sign, where = next(iter(doubts.items()))
        raise Ambiguous(f"{where}, where the {MARKS[sign]} could mark decimals or thousands.", "decimal")
    return mark
