"""Delimited text as records of cells."""

import csv
from collections.abc import Iterator
from statistics import median_high
from typing import NamedTuple

from lsqlab.viz.data.dates import is_date
from lsqlab.viz.data.limits import COLUMN_LIMIT
from lsqlab.viz.data.numbers import is_number, unit_of

BLOCK = 2**18
LONGEST_LINE = 2**20
DELIMITERS = "\t;|, "


class Record(NamedTuple):
    line: int
    cells: list[str]


def is_value(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and (is_number(cell, unit_of(cell)) or is_date(cell))


def split(line: str, delimiter: str) -> list[str]:
    """The cells of a line taken alone."""
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))


def find_delimiter(lines: list[str]) -> str:
    """The one that cuts two values out of a typical line. Commas and spaces also occur inside values."""
    lines = [line for line in lines if any(map(str.isdigit, line))][-25:] or [""]

    def merit(delimiter: str) -> tuple[int, float]:
        rows = [split(line, delimiter)[:COLUMN_LIMIT] for line in lines]
        values = [sum(is_value(cell) and cell[-1] != "," for cell in row) * (len(row) > 1) for row in rows]
        typical = median_high(min(count, 2) for count in values)
        share = sum(values) / max(1, sum(bool(cell.strip()) for row in rows for cell in row))
        return typical, (2 if share and typical and delimiter not in ", " else share)

    return max(DELIMITERS, key=merit)


def blocks(text: str, start: int, stop: int) -> Iterator[str]:
    """Runs of whole lines, without their last line end, cut outside quoted cells. The text ends a line."""
    while start < stop:
        end = text.find("\n", min(start + BLOCK, stop - 1))
        if end - start > BLOCK + LONGEST_LINE:
            raise ValueError(f"a line is over 1 MB long. A table may have up to {COLUMN_LIMIT} columns.")
        quotes = text.count('"', start, end) if text.find('"', start, end) >= 0 else 0
        for _ in range(200):  # a lone inch mark never finds its partner
            if quotes % 2 == 0 or end + 1 >= stop:
                break
            end, previous = text.find("\n", end + 1), end
            quotes += text.count('"', previous, end)
        yield text[start:end]
        start = end + 1


def records(block: str, first_line: int, delimiter: str) -> Iterator[Record]:
    """The records that are not blank."""
    lines = [line + "\n" for line in block.split("\n")] + ["\n"]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # a line break in a cell, or a stray quote that swallows rows
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if "".join(cells).strip():
                yield Record(first_line + done, cells)
            done = reader.line_num
    except csv.Error:
        raise ValueError(
            f"line {first_line + done} has a quotation mark that is never closed, or an enormous cell."
        ) from None
