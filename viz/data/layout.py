"""Where the table starts, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from statistics import median_high

from lsqlab.viz.data.cells import TEXT, is_missing, is_value, kind
from lsqlab.viz.data.doubts import Doubt
from lsqlab.viz.data.grid import COMMAS, Grid, split, spread
from lsqlab.viz.data.limits import check_width
from lsqlab.viz.data.options import Cell, Lines
from lsqlab.viz.data.writer import FORMULA_STARTS

# This only decides which row of a heading gives the names. A column answers to the other rows too.
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%$€£]|°.?|units?|deg.?|rad|sec|min|h|days?|years?|rpm|ppm|dB|in|ft|lbs?|psi|USD|EUR|a\.?u\.?"
    r"|AU|[pnµμumckMG]?(m|g|s|A|K|C|M|V|Wh?|Nm?|J|Pa|Hz|[Ll]|mol|bar|Ω|[Oo]hm)\^?[23²³]?([/·*].+)?"
)
_YEAR = re.compile(r"(19|20)\d\d")
Pattern = frozenset[tuple[int, str]]


@dataclass(frozen=True)
class Layout:
    start: int
    heading: dict[int, list[str]]
    """The rows above the columns, by line, each with a cell for every column."""
    width: int
    sample: dict[int, list[str]]
    """Rows of data from all along the table, by line."""
    names_line: int = 0
    units_line: int = 0
    doubt: Doubt | None = None

    @property
    def names(self) -> list[str]:
        return _tidy(self.heading.get(self.names_line, [""] * self.width))

    @property
    def units(self) -> list[str]:
        return [cell.strip(" ()[]-") for cell in _tidy(self.heading.get(self.units_line, [""] * self.width))]

    def edited(self, typed: Mapping[Cell, str], width: int, sample: dict[int, list[str]]) -> "Layout":
        """With other text in its cells. Each row of the heading keeps its job, and each cell its column."""
        heading = {
            line: [typed.get((line, j), cell) for j, cell in enumerate(cells + [""] * (width - len(cells)))]
            for line, cells in self.heading.items()
        }
        return replace(self, heading=heading, width=width, sample=sample)


def find_layout(grid: Grid, pool: Lines, above: Lines, comments: dict[int, str]) -> Layout:
    """`pool` holds the lines that may be data, and `above` those that may be its heading."""
    size = max(12, min(400, 20_000 // (1 + len(grid.cells(int(pool[-1])))))) if len(pool) else 4
    rows = {line: grid.cells(line) for line in spread(pool, size)}
    patterns = Counter(map(_pattern, rows.values()))
    usual = max(patterns, key=lambda p: (min(len(p), 2), patterns[p], len(p)), default=frozenset())
    if not usual:  # as when cells are about to be typed
        names = _tidy(grid.cells(int(above[0]))) if len(above) else []
        check_width(len(names))
        top = int(above[0]) if len(above) else 0
        return Layout(len(grid.text), {top: names} if top else {}, len(names), {}, top)

    first = next(int(line) for i, line in enumerate(pool) if _opens(grid, pool[i : i + 3], usual))
    start, lines = _heading(grid, usual, first, above[above < first])
    sample = {line: cells for line, cells in rows.items() if line >= start and usual & _pattern(cells)}
    sample.setdefault(first, grid.cells(first))
    width = median_high(map(len, sample.values()))
    short = all(len(grid.cells(line)) < width for line in lines)
    heading = {line: _aligned(grid.text[line], grid, width, sample, short) for line in lines}
    if not any(heading.values()):  # NumPy and gnuplot put the names in a comment
        last = max((line for line in comments if line < start), default=0)
        cells = _aligned(comments.get(last, ""), grid, width, sample, short=True)
        heading = {last: cells} if len(cells) == width and _is_heading(cells, usual) else {}
    if not heading and _is_numbered(grid.cells(start), rows.get(start + 1, [])):
        heading = {start: sample.pop(start, grid.cells(start))}
    width = max([width, *map(len, heading.values())])
    check_width(width)
    heading = {line: (_tidy(cells) + [""] * width)[:width] for line, cells in heading.items() if cells}

    *upper, lowest = list(heading) or [0]
    filled = list(filter(None, heading.get(lowest, ())))
    has_units = upper and 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)
    named = reversed(upper if has_units else heading)
    names_line = max(named, key=lambda line: len(set(heading[line]) - {""}), default=0)
    return Layout(
        start,
        heading,
        width,
        sample,
        names_line,
        lowest * (names_line != lowest),
        _doubt(grid, heading, sample),
    )


def _doubt(grid: Grid, heading: dict[int, list[str]], sample: dict[int, list[str]]) -> Doubt | None:
    """The names may be numbers, or their count may show that commas have cut numbers in two."""
    if len(sample) < 2:
        return None
    line, (first, *others) = next(iter(sample)), sample.values()
    if heading:
        named = len(grid.cells(max(heading)))
        cut = not heading[max(heading)][-1] and any(map(is_value, first[named:]))
        cure = COMMAS if grid.delimiter == "," else "Give each column a name."
        words = f": {len(first)} cells under {named} names. {cure}"
        return grid.doubt(line, words, "", "cells") if cut else None
    numbers = [row[_after_labels(first) :] for row in (first, *others)]
    whole, years = [[*map(str.isdigit, row)] for row in numbers], [*map(_are_years, numbers)]
    opens = _counts(first) or (len(first) > 2 and not is_value(first[0]))
    if opens and ((all(whole[0]) and not any(map(any, whole[1:]))) or (years[0] and not any(years[1:]))):
        return grid.doubt(line, ", which may name the columns.", "not_data", "point")
    return None


def _pattern(cells: list[str]) -> Pattern:
    """Which cells hold values, and of what kind."""
    return frozenset((j, what) for j, what in enumerate(map(kind, cells)) if what not in ("", TEXT))


def _over(cells: list[str], usual: Pattern) -> tuple[int, int]:
    """How many words, and how many values, a row has in the columns that usually hold values."""
    found = [(cells[j], what) for j, what in usual if j < len(cells)]
    words = sum(
        kind(cell) not in ("", what) and bool(re.search(r"[^\W\d]|[%°]", cell)) for cell, what in found
    )
    return words, sum(is_value(cell) for cell, _ in found)


def _is_heading(cells: list[str], usual: Pattern) -> bool:
    words, values = _over(cells, usual)
    is_title = len(usual) > 1 and not "".join(cells[1:]).strip()
    return not values and 2 * words >= min(len(usual), 4) and not is_title


def _opens(grid: Grid, lines: Lines, usual: Pattern) -> bool:
    """Whether the first of three lines is data. A setting such as "Range,0,100" has the heading after it."""
    cells, *following = map(grid.cells, lines)
    if not usual <= _pattern(cells):
        return False
    headed = len(following) == 2 and _is_heading(following[0], usual) and usual <= _pattern(following[1])
    return not (headed and kind(cells[0]) == TEXT and _over(following[0], usual)[0] == len(usual))


def _heading(grid: Grid, usual: Pattern, first: int, above: Lines) -> tuple[int, list[int]]:
    """The line at which the data start, and the lines of the heading. Data may open with gaps or slips."""
    rows: dict[int, list[str]] = {}  # upwards, as far as the nearest heading
    for line in map(int, above[::-1]):
        if not re.fullmatch(r"[-=:+ ]*", "".join(cells := grid.cells(line))):
            rows[line] = cells
            if _is_heading(cells, usual):
                break
    counts = {line: _over(cells, usual) for line, cells in rows.items()}
    data = {line for line, cells in rows.items() if counts[line][1] or all(map(is_missing, cells))}
    mixed = [
        line for line, (words, values) in counts.items() if words and values and words + values >= len(usual)
    ]
    top = min(rows, default=0)
    if top and _is_heading(rows[top], usual) and not (mixed and len(rows[top]) < len(rows[mixed[0]])):
        start = min(data, default=first)
        units = [line for line in reversed(rows) if top < line < start and "".join(rows[line][1:]).strip()]
        while top - 1 in above and _is_heading(grid.cells(top - 1), usual) and min(rows) - top < 3:
            top -= 1
        return start, [*range(top, min(rows) + 1), *units[:3]]
    if mixed:  # some names may be numbers, as in: dose, 400, 500
        return mixed[0] + 1, mixed[:1]
    return min(takewhile(lambda line: line in data and not counts[line][0], rows), default=first), []


def _aligned(text: str, grid: Grid, width: int, sample: dict[int, list[str]], short: bool) -> list[str]:
    """A heading's cells, placed over their columns. Empty if spaces do not show which word belongs where.

    Only where every row of the heading is `short` can the first column be the one that has no cell.
    """
    cells = split(text, delimiter := grid.delimiter)
    if delimiter == " " and len(cells) > width:
        cells = re.findall(r"\S+(?: [(\[].*?[)\]])?", re.sub(r"^\s*\S+:\s", "", text))
        cells = cells if len(cells) == width else re.split(r"\s{2,}|\t", text.strip())
    labels = [row[0] for row in sample.values()]
    counted = delimiter != "," and labels[:3] in (["0", "1", "2"], ["1", "2", "3"])
    printed = text.startswith("  ") and all(len(text) == len(grid.text[line]) for line in sample)
    numbered = all(map(str.isdigit, labels)) and (counted or printed or grid.text[max(sample)][0] == '"')
    distinct = len(set(labels)) == len(labels) and (numbered or not any(map(is_value, labels)))
    full = all(len(row) < width or row[width - 1].strip() for row in sample.values())
    # R and pandas give row names no heading.
    if len(cells) == width - 1 and full and distinct and (short or delimiter == " "):
        return ["", *cells]
    return [] if delimiter == " " and len(cells) != width else cells


def _is_numbered(cells: list[str], below: list[str]) -> bool:
    """Whether the names are 0, 1, 2 after a blank, as from pandas; or years, successive or over fractions."""
    at = _after_labels(cells)
    years = _are_years(cells[at:]) and not any(map(_YEAR.fullmatch, below[at:]))
    whole = any(map(str.isdigit, below[at:]))
    return bool(below) and (
        (years and not whole) or (_counts(cells[at:]) and (years or cells[:2] == ["", "0"]))
    )


def _after_labels(cells: list[str]) -> int:
    """Where the numbers start, not counting the first cell."""
    return next((j for j, cell in enumerate(cells) if j and is_value(cell)), len(cells))


def _are_years(cells: list[str]) -> bool:
    return len(cells) > 1 and all(map(_YEAR.fullmatch, cells))


def _counts(cells: list[str]) -> bool:
    """Whether the cells count up from 0, or from a year."""
    start = int(cells[0]) if cells and _YEAR.fullmatch(cells[0]) else 0
    return cells == [str(start + j) for j in range(len(cells))]


def _tidy(cells: list[str]) -> list[str]:
    names = [
        "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", c).split()))) for c in cells
    ]
    return [name[1:] if name[:1] == "'" and name[1:].startswith(FORMULA_STARTS) else name for name in names]
