"""Each column's cells as numbers, read in one way for the whole column."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from lsqlab.viz.data.cells import (
    DATE,
    MONEY,
    NUMBER,
    SWAP,
    TEXT,
    TIME,
    is_missing,
    is_value,
    kind,
    tidy,
    written,
)
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.dates import DAY, STAMP, instant, iso_instants, seconds
from lsqlab.viz.data.doubts import Answers, Doubt, quoted
from lsqlab.viz.data.options import CHOICES, Options

MARKS: Answers = {"decimal_point": {"decimal": "."}, "decimal_comma": {"decimal": ","}}
NAMED_DATE = re.compile(r"date|datum|fecha", re.IGNORECASE)


@dataclass
class Column:
    name: str
    place: int
    options: Options
    kind: str = NUMBER
    decimal: str | None = None
    """None if no cell shows the mark."""
    order: str = "dmy"
    hours: bool = False
    """Whether 10:30 is read as hours and minutes."""
    bare: bool = False
    """Whether it could as well be minutes and seconds. It is then 10.5, which is right in either unit."""
    plain: bool = True
    """Whether every cell so far has been a bare number or a gap."""
    origin: float = 0.0
    """Of a column of dates, the earliest, in days from 1970."""
    grouped: dict[float, bool] = field(default_factory=dict)
    """The values that were written with thousands, and whether the sign could have been a decimal mark."""

    @property
    def unit(self) -> str:
        return self.kind.removeprefix(NUMBER) if self.kind.startswith(NUMBER) else ""

    def without_codes(self) -> "Column":
        """A copy that reads a code such as -999 as a number, as a spreadsheet does."""
        words = [word for word in self.options.missing if not is_value(word)]
        return replace(self, options=replace(self.options, missing=words), grouped={})

    def classify(self, sample: dict[int, str], after_date: bool) -> Doubt | None:
        """Settle the kind from some cells. With a third of them values, the rest are slips and not text."""
        cells = {n: tidy(c) for n, c in sample.items() if kind(c) and tidy(c) not in self.options.missing}
        kinds = Counter(map(kind, cells.values()))
        texts = kinds.pop(TEXT, 0)
        self.kind = TEXT if texts > 2 * kinds.total() else max(kinds, key=kinds.__getitem__, default=NUMBER)
        # 20240314 may be a date. It is one if every cell is, under that name or too often for chance.
        dated = NAMED_DATE.search(self.name)
        form = STAMP.pattern + r"|\d{3,4}(19|20)\d\d|" + (r"\d{6}" if dated else r"(19|20)\d{4}")
        compact = all(re.fullmatch(form, cell) for cell in cells.values())
        distinct = {cell[:4] if len(cell) == 6 else cell for cell in cells.values()}
        compact &= bool(cells) if dated else len(cells) > 3 and len(distinct) > 1
        timed = after_date or not all(re.fullmatch(r"1:\d+", cell) for cell in cells.values())  # 1:10 dilutes
        if cells and timed and all(re.fullmatch(r"\d+:[0-5]\d( ?[AP]M)?", c) for c in cells.values()):
            self.kind, self.hours = TIME, True
            self.bare = not after_date and all(cell[-1].isdigit() for cell in cells.values())
        if compact and not dated and any(len(cell) == 6 for cell in cells.values()):
            return self._find_order(cells, ["ym"])
        return (
            self._find_order(cells, [*CHOICES["dates"][: 3 + compact]])
            if compact or self.kind == DATE
            else None
        )

    def _find_order(self, cells: dict[int, str], orders: list[str]) -> Doubt | None:
        """The order of day, month and year that reads the most cells."""
        named = any(re.search(r"\d\W?[A-Za-z]{3,}\W+\d|^[A-Za-z]", cell) for cell in cells.values())
        orders = [self.options.dates or "dmy"] if self.options.dates or named else orders
        readings = {order: np.array([instant(cell, order) for cell in cells.values()]) for order in orders}
        read = {order: int(np.isfinite(values).sum()) for order, values in readings.items()}
        self.order, *rivals = [order for order in orders if read[order] == max(read.values())]
        if self.kind != DATE and read[self.order] < 0.8 * len(cells):
            return None
        self.kind = DATE if 3 * read[self.order] >= len(cells) or self.options.dates else TEXT
        differs = np.any([readings[order] != readings[self.order] for order in rivals], axis=0)
        if self.kind == TEXT or not differs.any():
            return None
        line = list(cells)[differs.argmax()]
        text = f"Line {line} has {quoted(cells[line])}, and no date shows which part is the day."
        return Doubt(text, {order: {"dates": order} for order in (self.order, *rivals)}, line, self.name)

    def read_all(self, cells: list[str]) -> Array:
        if self.kind == DATE and not self.options.missing and (moments := iso_instants(cells)):
            return np.array(moments)
        return np.fromiter(map(self.read, cells), float, len(cells))

    def read(self, cell: str) -> float:
        """NaN if the value is missing, and infinity if it cannot be read."""
        if not cell or cell in self.options.missing:
            return math.nan
        if self.kind in (DATE, TIME) and (moment := self._moment(cell)) < math.inf:
            return moment
        unit = self.unit
        digits = cell.removeprefix(unit) if cell[0] == unit and MONEY.match(unit) else cell.removesuffix(unit)
        if self.kind.startswith(NUMBER) and len(digits) + len(unit) == len(cell) and "_" not in cell:
            try:
                return float(digits.translate(SWAP) if self.decimal == "," else digits)
            except ValueError:
                pass
        if is_missing(cell := tidy(cell)) or cell in self.options.missing:
            return math.nan
        self.plain = False
        if self.kind in (DATE, TIME):
            return self._moment(cell)
        number = written(cell)
        sign = self.options.brackets or ("negative" if MONEY.search(self.unit + self.name) else None)
        if number.unit != self.unit or (number.wrapped and not sign):
            return math.inf
        value = number.value(self.decimal) * (-1 if number.wrapped and sign == "negative" else 1)
        if ("." if self.decimal == "," else ",") in number.digits and len(self.grouped) < 1000:
            self.grouped[value] = len(number.marks()) == 2
        return value

    def _moment(self, cell: str) -> float:
        return instant(cell, self.order) if self.kind == DATE else seconds(cell, self.hours)

    def finish(self, values: Array) -> tuple[Array, str]:
        """The values and their unit. Dates become days since the earliest."""
        counts_days = 25_568 < np.fmin.reduce(values) <= np.fmax.reduce(values) < 55_000
        if self.kind == NUMBER and NAMED_DATE.fullmatch(self.name) and counts_days:
            self.kind, values = DATE, (values - 25_569) * DAY  # a spreadsheet counts days from 1900
        if self.bare:
            return values / 3600, "h, or min if m:ss"
        if self.kind != DATE:
            return values, "s" if self.kind == TIME else self.unit
        micro = np.round(values * 1e6)
        origin = np.nan_to_num(np.fmin.reduce(micro))
        self.origin = origin / (1e6 * DAY)
        return (micro - origin) / (1e6 * DAY), f"days since {_date(origin)}"

    def spell(self, value: float) -> str:
        """The text of a cell whose point was moved to this value."""
        if self.kind == DATE and abs(value) < 1e6:
            return _date(round(value * DAY) * 1e6)
        return f"{value:.12g}".replace(".", self.decimal or ".")


def _date(microseconds: float) -> str:
    return str(np.datetime_as_string(np.datetime64(int(microseconds), "us"), unit="auto")).replace("T", " ")


def find_decimal(cells: Iterable[tuple[int, str]], assume_point: bool) -> tuple[str | None, Doubt | None]:
    """The mark of most cells that read in only one way. One cell may be a slip, so it settles no other."""
    votes: Counter[str] = Counter()
    unsure: dict[str, tuple[int, str]] = {}
    for line, cell in cells:
        number = written(cell)
        for sign in set(number.digits) & {".", ","}:
            if len(marks := number.marks()) == 2:
                unsure.setdefault(sign, (line, cell))
            elif marks == sign or sign * 2 in re.sub(r"\d", "", number.digits):
                votes.update(marks)
        if votes.total() > 200:
            break
    mark, count = votes.most_common(1)[0] if votes else (None, 0)
    unsure.pop(mark or ("." if assume_point else ""), None)
    if not unsure or count > 1:
        return mark, None
    line, cell = min(unsure.values())
    text = f"Line {line} has {quoted(cell)}, where the sign could mark decimals or thousands."
    return mark, Doubt(text, MARKS, line)
