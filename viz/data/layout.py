"""Where the table lies in a text: below any title and header, and above any totals and footnotes."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice
from statistics import median_high

from lsqlab.viz.data.limits import COLUMN_LIMIT, check_width
from lsqlab.viz.data.numbers import is_missing
from lsqlab.viz.data.records import BLOCK, Record, blocks, find_delimiter, is_value, records, split
from lsqlab.viz.data.table import quoted
from lsqlab.viz.data.writer import FORMULA_STARTS

HEAD_LINES = 2000
SAMPLE_CELLS = 10_000

_SUMMARY = re.compile(
    r"\W*((grand |sub-?)?total(s|e|es|t)?|sum(me|ma)?|somme|gesamt|totaal|итого|合计|合計"
    r"|mean|average|avg|median|mittelwert|moyenne|std?\.? ?dev|standard deviation|Σ)( \(.*\))?\W*",
    re.IGNORECASE,
)
_MAYBE_SUMMARY = re.compile(r"(min|max)(imum)?|count|n|sd|std", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%$€£]|°.?|units?|deg.?|rad|sec|min|h|days?|years?|rpm|ppm|dB|mol|in|ft|lbs?|psi|USD|EUR"
    r"|[pnµμumckMG]?(m|g|s|A|K|C|V|Wh?|Nm?|J|Pa|Hz|[Ll]|bar|Ω|[Oo]hm)\^?[23²³]?([/·*].+)?"
)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: list[str]
    """One name a column, blank where the file gives none."""
    units: list[str]
    start: int
    stop: int
    """The rows of data are text[start:stop]."""
    first_line: int
    sample: list[Record]
    notes: list[str]


def find_layout(text: str, from_sheet: bool = False) -> Layout:
    """`text` ends with a line end. A sheet is tab-separated, and its rows end where their cells do."""
    head = next(blocks(text, 0, len(text)))
    lines = head.split("\n", HEAD_LINES)[:HEAD_LINES]
    delimiter = "\t" if from_sheet else find_delimiter(lines)
    top = list(islice(records(head, 1, delimiter), HEAD_LINES))
    widest = max((_width(row.cells) for row in top), default=0)
    check_width(widest)
    top = [Record(line, cells[:COLUMN_LIMIT]) for line, cells in top]
    heading, first = _heading(top)
    header, units = _names_and_units(heading)
    above, rows = top[:first], top[first:]

    start = 0
    for _ in range(rows[0].line - 1):
        start = text.index("\n", start) + 1
    names = _names(header, delimiter) if header else []
    width = max(_width(rows[0].cells), median_high(_width(row.cells) for row in rows))
    if header and text[start] == '"' and len(names) == width - 1:  # R gives its row names no heading
        names.insert(0, "")
    if delimiter == " " and len(names) > width:
        raise ValueError("the header has more words than there are columns. Separate them by commas or tabs.")
    if from_sheet or not header:
        names += [""] * ((widest if from_sheet else width) - len(names))

    stop, footer = _footer(text, start, delimiter, rows[0].cells)
    end_line = rows[0].line + text.count("\n", start, min(stop, len(head) + 1))
    count = min(100, SAMPLE_CELLS // (2 * width))
    sample = [row for row in rows[:count] if row.line < end_line] + _spread(
        text, start, stop, delimiter, count
    )

    notes = [] if header else [f"There is no header, so line {rows[0].line} is read as data."]
    skipped = [delimiter.join(row.cells).strip(delimiter) for row in above if row not in (header, units)]
    for place, left in (("above", skipped), ("below", footer)):
        if left:
            more = f" and {len(left) - 3} more lines" if len(left) > 3 else ""
            notes.append(f"Left out {place} the data: {', '.join(map(quoted, left[:3]))}{more}.")
    unit_names = [cell.strip(" ()[]-") for cell in units.cells] if units else []
    return Layout(delimiter, names, unit_names + [""] * len(names), start, stop, rows[0].line, sample, notes)


def _width(cells: list[str]) -> int:
    return next((j + 1 for j in reversed(range(len(cells))) if cells[j].strip()), 0)


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_missing(cell) and not is_value(cell)


def _heading(rows: list[Record]) -> tuple[list[Record], int]:
    """The rows that head the columns, and the index of the first row of data."""

    def values(row: Record) -> set[int]:
        return {j for j, cell in enumerate(row.cells) if is_value(cell)}

    numeric = max(islice(filter(None, map(values, reversed(rows))), 20), key=len, default=None)
    if numeric is None:
        raise ValueError("no rows of numbers were found.")
    full = next(i for i, row in enumerate(rows) if values(row) >= numeric)

    def words(row: Record) -> int:
        is_title = _width(row.cells) == 1 and numeric != {0}
        return 0 if is_title else sum(_is_word(cell) for j, cell in enumerate(row.cells) if j in numeric)

    def is_heading(row: Record) -> bool:
        return words(row) > 0 and not values(row) & numeric

    last = next((i for i in reversed(range(full)) if is_heading(rows[i])), None)
    if last is not None:
        first = last
        while first and is_heading(rows[first - 1]):
            first -= 1
        ruled = re.fullmatch(r"[-=:+ ]*--[-=:+ ]*", "".join(rows[last + 1].cells)) is not None
        return rows[first : last + 1], last + 1 + ruled
    for i in reversed(range(full + 1)):  # some names may be numbers, as in: sample, 400, 500
        named = words(rows[i]) and _width(rows[i].cells) > max(numeric)
        if i + 1 < len(rows) and (named or _is_numbered(rows[i].cells, rows[i + 1].cells)):
            return [rows[i]], i + 1
    while full and values(rows[full - 1]) & numeric and not words(rows[full - 1]):
        full -= 1
    return [], full


def _is_numbered(cells: list[str], below: list[str]) -> bool:
    """Whether the names run 0, 1, 2 after a blank, as pandas writes them, or are successive years."""
    if cells == ["", *map(str, range(len(cells) - 1))]:
        return True
    years = [int(cell) for cell in cells[1:] if _YEAR.fullmatch(cell)]
    successive = len(years) == len(cells) - 1 > 1 and years == list(range(years[0], years[0] + len(years)))
    return successive and not any(map(_YEAR.fullmatch, below[1:]))


def _names_and_units(heading: list[Record]) -> tuple[Record | None, Record | None]:
    """Names are in the fullest row of the heading. Group titles may lie above them, and units below."""
    units = None
    if len(heading) > 1:
        cells = [cell.strip() for cell in heading[-1].cells if cell.strip()]
        if 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells):
            *heading, units = heading
    return max(reversed(heading), key=lambda row: len(set(filter(_is_word, row.cells))), default=None), units


def _names(header: Record, delimiter: str) -> list[str]:
    names = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in header.cells]
    if delimiter == " ":
        names = [name for name in names if name not in ("", "#")]
    names[0] = names[0].removeprefix("# ")
    names = ["".join(filter(str.isprintable, name)) for name in names]
    return [name[1:] if name[:1] == "'" and name[1:].startswith(FORMULA_STARTS) else name for name in names]


def _footer(text: str, start: int, delimiter: str, first_row: list[str]) -> tuple[int, list[str]]:
    """Where the data stop, and the totals and footnotes that follow."""
    stop = at = len(text)
    lines: list[str] = []
    certain = 0
    while len(lines) < 50 and (end := text.rfind("\n", start, at - 1)) >= 0 and len(text) - end < BLOCK:
        line, at = text[end + 1 : at - 1], end + 1
        cells = split(line, delimiter)
        j, label = next(((j, cell.strip()) for j, cell in enumerate(cells) if cell.strip()), (0, ""))
        if not label:
            continue
        if line.count('"') % 2:
            break
        among_values = j < len(first_row) and is_value(first_row[j])
        # In a text column, "Average" could be a rating and "Max" a name.
        summary = _SUMMARY.fullmatch(label) and (among_values or text.find(label, start, at) < 0)
        doubtful = _MAYBE_SUMMARY.fullmatch(label)
        footnote = _is_footnote(cells, first_row) or label.split()[0] == "#"
        if not (summary or doubtful or footnote):
            break
        lines.append(line.strip(delimiter))
        if among_values or not doubtful:
            stop, certain = at, len(lines)
    return stop, lines[:certain][::-1]


def _is_footnote(cells: list[str], first_row: list[str]) -> bool:
    misfit = any(is_value(a) and not is_missing(b) for a, b in zip(first_row, cells, strict=False))
    return (misfit or len(cells) < _width(first_row)) and not any(map(is_value, cells))


def _spread(text: str, start: int, stop: int, delimiter: str, count: int) -> list[Record]:
    """Rows from all along a long table, since its first rows may not be typical. Their lines are unknown."""
    step = max(4096, (stop - start) // count)
    starts = {text.index("\n", at) + 1 for at in range(start + step, stop, step)} - {stop}
    return [Record(0, split(text[at : text.index("\n", at)], delimiter)) for at in sorted(starts)]
