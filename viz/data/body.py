"""The rows of a table, a block at a time: by NumPy's parser where they are regular, else by `csv`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any

import numpy as np

from lsqlab.viz.data.layout import Layout
from lsqlab.viz.data.numbers import swap_marks
from lsqlab.viz.data.records import Record, blocks, is_value, records

Block = tuple[Sequence[int], list[Any]]
"""The line of each row, and each column as an array of numbers or a sequence of cells."""

_TOTAL = re.compile(r"(grand |sub[- ]?)?totals?:?", re.IGNORECASE)


def read_blocks(
    text: str, layout: Layout, types: list[str], decimal: str, totals: list[int]
) -> Iterator[Block]:
    """`types` is "f8" for a column that may be plain numbers, "O" for cells, and "U1" for one not wanted.

    Rows labelled as totals are left out, and their lines are added to `totals`.
    """
    line = layout.first_line
    for block in blocks(text, layout.start, layout.stop):
        lines, columns = _regular(block, line, layout.delimiter, types, decimal) or _irregular(
            block, line, layout, totals
        )
        if len(lines):
            yield lines, columns
        line += block.count("\n") + 1


def _regular(block: str, line: int, delimiter: str, types: list[str], decimal: str) -> Block | None:
    if "l" in block or "L" in block:
        lowered = block.lower()
        if "total" in lowered and any(map(_TOTAL.fullmatch, re.split(r'\s*["\n,;\t|]\s*', lowered))):
            return None
    if decimal == ",":
        block, delimiter = swap_marks(block), swap_marks(delimiter)
    rows = block.split("\n")
    lines: Sequence[int] = range(line, line + len(rows))
    blank = delimiter + ' \t"'
    if not all(map(str.strip, rows, repeat(blank))):
        lines = [n for n, row in zip(lines, rows, strict=True) if row.strip(blank)]
        rows = [rows[n - line] for n in lines]
    if not rows or rows[-1].count('"') % 2:
        return None
    for attempt in (types, ["O" if kind == "f8" else kind for kind in types]):
        with suppress(ValueError):
            dtype = np.dtype([("", kind) for kind in attempt])
            separator = None if delimiter == " " else delimiter
            table = np.loadtxt(rows, dtype, comments=None, delimiter=separator, quotechar='"', ndmin=1)
            if len(table) != len(rows):
                return None
            return lines, [_column(table[f"f{j}"], decimal) for j in range(len(types))]
    return None


def _column(values: np.ndarray, decimal: str) -> Any:
    if values.dtype != object:
        return values
    cells = values.tolist()
    return swap_marks("\n".join(cells)).split("\n") if decimal == "," else cells


def _irregular(block: str, line: int, layout: Layout, totals: list[int]) -> Block:
    lines, rows = [], []
    for record in records(block, line, layout.delimiter):
        label = (record.cells[0] or next(filter(None, record.cells))).strip()
        if _TOTAL.fullmatch(label):
            totals.append(record.line)
        elif not _is_comment(label, record.cells):
            lines.append(record.line)
            rows.append(record.cells if len(record.cells) == len(layout.header) else _fitted(record, layout))
    return lines, list(zip(*rows, strict=True))


def _is_comment(label: str, cells: list[str]) -> bool:
    return label == "#" or (label.startswith("# ") and not any(map(is_value, cells)))


def _fitted(record: Record, layout: Layout) -> list[str]:
    """A row with empty cells added or removed at its end, as some programs leave them out."""
    width, cells = len(layout.header), record.cells
    surplus = "".join(cells[width:]).strip()
    if surplus or (layout.delimiter == " " and len(cells) < width):
        hint = " A comma inside a value needs quotation marks around it." * (layout.delimiter == ",")
        raise ValueError(
            f"line {record.line} has {len(cells)} cells, but the table has {width} columns.{hint}"
        )
    return cells[:width] + [""] * (width - len(cells))
