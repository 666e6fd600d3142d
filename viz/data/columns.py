"""Each column's cells as numbers, read in one way for the whole column."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lsqlab.viz.data.cells import DATE, MONEY, NUMBER, SWAP, TEXT, TIME, is_missing, kind, tidy, written
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.dates import DAY, instant, seconds
from lsqlab.viz.data.doubts import Answers, Doubt, quoted
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines, Options

ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
MARKS: Answers = {
    "The decimal mark is a point": {"decimal": "."},
    "The decimal mark is a comma": {"decimal": ","},
}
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
    plain: bool = True
    """Whether `float` has been enough for every cell so far."""
    grouped: dict[float, bool] = field(default_factory=dict)
    """The values that were written with thousands, and whether the sign could have been a decimal mark."""

    @property
    def unit(self) -> str:
        return self.kind.removeprefix(NUMBER) if self.kind.startswith(NUMBER) else ""

    def classify(self, sample: dict[int, str]) -> Doubt | None:
        """Settle the kind from some cells. With a third of them values, the rest are slips and not text."""
        cells = {n: tidy(c) for n, c in sample.items() if kind(c) and tidy(c) not in self.options.missing}
        kinds = Counter(map(kind, cells.values()))
        texts = kinds.pop(TEXT, 0)
        self.kind = TEXT if texts > 2 * kinds.total() else max(kinds, key=kinds.__getitem__, default=NUMBER)
        named = NAMED_DATE.search(self.name)
        compact = r"(19|20)?\d{6}" if named else r"(19|20)\d{6}"
        if self.kind != DATE and not (
            len(cells) > (0 if named else 3) and all(re.fullmatch(compact, c) for c in cells.values())
        ):
            return None
        orders = [self.options.dates] if self.options.dates else list(ORDERS)
        if not self.options.dates and any(
            re.search(r"\d\W?[A-Za-z]{3,}\W+\d|^[A-Za-z]", cell) for cell in cells.values()
        ):
            orders = ["dmy"]  # as in 14-Mar-24
        readings = {order: np.array([instant(cell, order) for cell in cells.values()]) for order in orders}
        read = {order: int(np.isfinite(values).sum()) for order, values in readings.items()}
        self.order, *rivals = [order for order in orders if read[order] == max(read.values())]
        if self.kind != DATE and read[self.order] < len(cells):
            return None
        self.kind = DATE if 3 * read[self.order] >= len(cells) or self.options.dates else TEXT
        differs = np.any([readings[order] != readings[self.order] for order in rivals], axis=0)
        if self.kind == TEXT or not differs.any():
            return None
        line = list(cells)[differs.argmax()]
        answers: Answers = {ORDERS[order]: {"dates": order} for order in (self.order, *rivals)}
        text = f"Line {line} has {quoted(cells[line])}, and no date shows which part is the day."
        return Doubt(text, answers, line, self.place)

    def read(self, cell: str) -> float:
        """NaN if the value is missing, and infinity if it cannot be read."""
        if self.kind == NUMBER and "_" not in cell:
            try:
                return float(cell.translate(SWAP) if self.decimal == "," else cell)
            except ValueError:
                self.plain = False
        if self.kind == DATE and math.isfinite(moment := instant(cell, self.order)):
            return moment
        if not cell or is_missing(cell := tidy(cell)) or cell in self.options.missing:
            return math.nan
        if self.kind in (DATE, TIME):
            return instant(cell, self.order) if self.kind == DATE else seconds(cell)
        number = written(cell)
        sign = self.options.brackets or ("negative" if MONEY.search(self.unit + self.name) else None)
        if number.unit != self.unit or (number.wrapped and not sign):
            return math.inf
        value = number.value(self.decimal) * (-1 if number.wrapped and sign == "negative" else 1)
        if ("." if self.decimal == "," else ",") in number.digits and len(self.grouped) < 1000:
            self.grouped[value] = len(number.marks()) == 2
        return value

    def doubt(self, values: Array, lines: Lines, grid: Grid) -> Doubt | None:
        """About the first cell that cannot be read, or that cannot be trusted."""

        def ask(rows: np.ndarray, words: str, answers: Answers) -> Doubt:
            line = int(lines[rows.argmax()])
            cell = tidy(grid.cells(line)[self.place])
            gap: Answers = {
                "It marks a missing value": {"missing": [cell]},
                "Leave the row out": {"skip": [line]},
            }
            return Doubt(
                f"Line {line} has {quoted(cell)} in column {quoted(self.name)}, {words}",
                answers | gap,
                line,
                self.place,
            )

        if (bad := np.isinf(values)).any():
            number = written(grid.cells(int(lines[bad.argmax()]))[self.place])
            if self.kind in (DATE, TIME):
                return ask(
                    bad, f"which is not a {self.kind} like the others. Correct it if it is a slip.", {}
                )
            if number.wrapped and math.isfinite(number.value(self.decimal)) and number.unit == self.unit:
                signs: Answers = {f"It is {sign}": {"brackets": sign} for sign in ("negative", "positive")}
                return ask(bad, "which may or may not be a negative number.", signs)
            if number.marks() and number.unit == self.unit:
                mark = "comma" if self.decimal == "," else "point"
                other = {words: way for words, way in MARKS.items() if mark not in words}
                return ask(
                    bad,
                    f"which does not fit the decimal {mark} of this table. Correct it if it is a slip.",
                    other,
                )
            return ask(
                bad,
                f"which is not a number{f' in {self.unit}' * bool(self.unit)}. Correct it if it is a slip.",
                {},
            )
        if (
            self.kind == TIME
            and (back := np.diff(values, prepend=0) < -43_200).any()
            and np.nanmax(values) < 86_400
        ):
            return ask(
                back,
                "so the clock may have passed midnight. Add the dates, or count the hours on past 24.",
                {},
            )
        if self.grouped and all(self.grouped.values()) and not self.options.decimal:
            lone = np.isin(values, list(self.grouped))
            if lone.any() and (not self.decimal or (values % 1 > 0).any()):
                thousands: Answers = {"It marks thousands": {"decimal": self.decimal or "."}}
                return ask(
                    lone,
                    "where the sign could mark thousands. If it is a decimal mark, correct it.",
                    thousands,
                )
        if self.kind.startswith(NUMBER) and "none" not in self.options.missing and (code := _code(values)):
            real: Answers = {"It is a real reading": {"missing": ["none"]}}
            return ask(values == code, "far from the rest, like a code for a missing reading.", real)
        return None

    def finish(self, values: Array) -> tuple[Array, str]:
        """The values and their unit. Dates become days since the earliest."""
        if (
            self.kind == NUMBER
            and NAMED_DATE.fullmatch(self.name)
            and 25_568 < np.nanmin(values) <= np.nanmax(values) < 55_000
        ):
            self.kind, values = DATE, np.round((values - 25_569) * DAY)  # a spreadsheet counts days from 1900
        if self.kind != DATE:
            return values, "s" if self.kind == TIME else self.unit
        origin = np.nan_to_num(np.fmin.reduce(values))
        date = np.datetime_as_string(np.datetime64(int(origin), "us"), unit="auto").replace("T", " ")
        return (values - origin) / DAY, f"days since {date}"


def _code(values: Array) -> float | None:
    """A value that stands apart from the rest. One like -999 or 65535 need not stand so far."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    for code in (-999, -9999):
        if low < code and 2 * np.sum(values == code) > np.sum(abs(values - code) < 50) and high > 0:
            return code
    for end, rest in ((low, values[values > low]), (high, values[values < high])):
        if len(rest) < 2:
            continue
        gap, span = min(abs(end - rest.min()), abs(end - rest.max())), np.ptp(rest)
        figures = f"{abs(end):.10e}".partition("e")[0].replace(".", "").rstrip("0")
        lone_sign = end < 0 <= rest.min()
        if abs(end) > 90 and re.fullmatch(r"99+(25)?", figures):
            apart = lone_sign or gap > 2 * span
        elif abs(end) > 100 and re.fullmatch(r"(\d)\1\1+|3276[78]|65535|214748364[78]", figures):
            apart = gap > 5 * span > 0
        else:
            apart = len(rest) > 2 and gap > (100 if lone_sign else 1e4) * span > 0
        if apart:
            return float(end)
    return None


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
    return mark, Doubt(
        f"Line {line} has {quoted(cell)}, where the sign could mark decimals or thousands.", MARKS, line
    )


def read_rows(grid: Grid, lines: Lines, columns: list[Column]) -> tuple[Array, list[int]]:
    """One row of values a column, NaN for text; and the lines whose cells do not line up with the columns."""
    width, ragged = len(columns), []
    values = np.empty((width, len(lines)))
    for start in range(0, len(lines), step := 10 + 10_000 // max(width, 1)):
        block = lines[start : start + step].tolist()
        rows = _regular([*map(grid.text.__getitem__, block)], grid.delimiter, columns)
        if rows.shape != (len(block), width):
            rows = np.full((len(block), width), np.nan)
            for row, line in zip(rows, block, strict=True):
                cells = grid.cells(line)
                row[: len(cells)] = [
                    0 if c.kind == TEXT else c.read(cell) for c, cell in zip(columns, cells, strict=False)
                ]
                if "".join(cells[width:]).strip() or (grid.delimiter == " " and len(cells) < width):
                    ragged.append(line)
        values[:, start : start + step] = rows.T
    for column, row in zip(columns, values, strict=True):
        codes = [
            written(word).value(mark) for word in column.options.missing for mark in (column.decimal, ".")
        ]
        row[column.kind == TEXT or np.isin(row, [code for code in codes if math.isfinite(code)])] = np.nan
    return values, ragged


def _regular(rows: list[str], delimiter: str, columns: list[Column]) -> Array:
    """NumPy walks rows that are all of one width, and itself reads the columns that are plain."""
    marks = SWAP if any(column.decimal == "," for column in columns) else {}  # NumPy knows only the point

    def reader(column: Column) -> Callable[[str], float]:
        return (lambda cell: column.read(cell.translate(marks))) if marks else column.read

    readers: dict[int | str, Any] = {
        c.place: len if c.kind == TEXT else reader(c) for c in columns if not (c.plain and c.kind == NUMBER)
    }
    rows = "\n".join(rows).translate(marks).split("\n") if marks else rows
    separator = delimiter.translate(marks).strip(" ") or None
    try:
        return np.loadtxt(
            rows, delimiter=separator, comments=None, quotechar='"', converters=readers, ndmin=2
        )
    except ValueError:
        return np.empty(0)
