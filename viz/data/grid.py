"""A file's bytes as numbered lines of cells."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import median_high

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.data.cells import is_value
from lsqlab.viz.data.doubts import Doubt, quoted
from lsqlab.viz.data.limits import COLUMN_LIMIT
from lsqlab.viz.data.numbered import NumberedText
from lsqlab.viz.data.options import Cell, Lines, Options
from lsqlab.viz.data.text import decode

_NOT_TABLES = {
    rb"%PDF": "a PDF document",
    rb"\xd0\xcf\x11\xe0": "in the old .xls format, or under a password",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
    rb"\x1f\x8b|7z\xbc|Rar!": "a compressed archive",
    rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])': "JSON",
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb"\{\\rtf": "a word processor's document",
}
_LONGEST_LINE = 2**17
COMMAS = "A comma inside a value needs quotation marks around it."


@dataclass
class Grid:
    text: NumberedText
    """A row that spans lines is all on its first."""
    delimiter: str
    decimal: str | None = None
    """The mark, if it is known from outside the text."""
    hidden: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    sheets: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)

    def cells(self, line: int) -> list[str]:
        return split(self.text[line], self.delimiter)

    def doubt(self, line: int, words: str, skip: str = "skip", keep: str = "") -> Doubt:
        """A question that quotes the line. `skip` and `keep` are the codes of the answers that it offers."""
        answers = {said: {option: [line]} for said, option in ((skip, "skip"), (keep, "keep")) if said}
        return Doubt(f"Line {line} has {quoted(self.text[line])}{words}", answers, line)

    def edit(self, typed: Mapping[Cell, str], lines: Iterable[int]) -> dict[int, list[str]]:
        """Type into these lines, which may lie past the end. Gives the cells that they had."""
        before = {line: self.cells(line) if line < len(self.text) else [] for line in lines}
        rows = {line: [*cells] for line, cells in before.items()}
        for (line, place), text in typed.items():
            if line in rows:
                rows[line] += [""] * (place + 1 - len(rows[line]))
                rows[line][place] = text
        self.text = self.text.changed({line: join(cells, self.delimiter) for line, cells in rows.items()})
        return before


def split(line: str, delimiter: str) -> list[str]:
    line = line.replace("\t", " ").strip() if delimiter == " " else line
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def join(cells: Iterable[str], delimiter: str) -> str:
    out = io.StringIO()
    quoting = csv.QUOTE_ALL if delimiter == " " else csv.QUOTE_MINIMAL
    csv.writer(out, delimiter=delimiter, lineterminator="", quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    return out.getvalue()


def spread(lines: Sequence[int] | Lines, count: int) -> list[int]:
    """The first and last lines, and others from all along. A short table is taken whole."""
    ends = count // 4
    return sorted(map(int, {*lines[:ends], *lines[:: len(lines) // count + 1], *lines[-ends:]}))


def text_grid(content: bytes, options: Options) -> Grid:
    for start, what in _NOT_TABLES.items():
        if re.match(start, content[:1000], re.IGNORECASE):
            raise InputError(f"the content is {what}, not a table. Save the table as CSV or .xlsx.")
    try:
        text = content.decode(options.encoding) if options.encoding else decode(content)
    except (LookupError, UnicodeError):
        raise InputError(f"the text cannot be read in an encoding called {options.encoding!r}.") from None
    text = text.replace("\0", "").replace("\ufeff", "")  # files that were joined keep their byte order marks
    if sum(letter < "\t" for letter in text[:2000]) > 5:
        raise InputError("the content is neither text nor an Excel workbook.")
    if not text or text.isspace():
        raise InputError("there is nothing to read: the file is empty.")
    lines = NumberedText(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)
    if lines.sizes.max() >= _LONGEST_LINE:
        raise InputError(f"a line is far too long. A table may have up to {COLUMN_LIMIT} columns.")
    pool = np.flatnonzero(options.named(len(lines) - 1)) if options.lines else range(len(lines))
    delimiter = _delimiter([lines[line] for line in spread(pool, 100)])
    return Grid(_folded(lines, delimiter), delimiter)


def _delimiter(lines: list[str]) -> str:
    """The one that cuts two values out of most lines. Commas and spaces also occur inside values."""

    def merit(delimiter: str) -> tuple[int, float]:
        rows = [split(line, delimiter)[:COLUMN_LIMIT] for line in lines]
        rows = [row for row in rows if len(row) > 1 and any(map(is_value, row))]
        values = [sum(is_value(cell) and cell[-1] != "," for cell in row) for row in rows]
        share = sum(values) / max(1, sum(bool(cell.strip()) for row in rows for cell in row))
        if len(rows) < len(numeric) / 3 or not share:
            return 0, 0
        return median_high(min(count, 2) for count in values), share if delimiter in ", " else 2

    numeric = [line for line in lines if re.search(r"(?<!\w)\d", line)]
    heading = next((line for line in reversed([*takewhile(lambda s: s not in numeric, lines)]) if line), "")
    best = max(",\t;| ", key=merit)
    if best == " " or not numeric:  # a date such as 1 Mär 2024 also falls into numbers at its spaces
        agreed = (d for d in "\t;," if d in heading and all(s.count(d) == heading.count(d) for s in numeric))
        return next(agreed, best)
    spaced = (split(line, " ") for line in numeric if "\t" not in line)
    return " " if best == "\t" and any(len(row) > 1 and all(map(is_value, row)) for row in spaced) else best


def _folded(text: NumberedText, delimiter: str) -> NumberedText:
    """Bring each quoted cell that spans lines onto its first. A quotation never closed ends with its line."""
    texts: dict[int, str] = {}
    for line in (line for line in text.unpaired('"').tolist() if line not in texts):
        following = (text[i] + "\n" for i in range(line, len(text)))
        reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, count = next(reader), reader.line_num
        except csv.Error:
            cells, count = split(text[line], delimiter), 1
        texts |= dict.fromkeys(range(line, line + count), "")
        texts[line] = join((cell.replace("\n", " ")[:200] for cell in cells), delimiter)
    return text.changed(texts)
