"""The rows of a table, a block at a time: by NumPy's parser where they are regular, else by `csv`."""

import re
from collections.abc import Iterator, Sequence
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
    text: str, layout: Layout, types: list[str], decimal: str, totals: list[int], large: bool = False
) -> Iterator[Block]:
    """`types` is "f8" for a column that may be plain numbers, "O" for cells, and "U1" for one not wanted.

    Rows labelled as totals are left out, and their lines are added to `totals`.
    A `large` file is one that no browser would take, so it may use a library that the engine cannot carry.
    """
    line = layout.first_line
    for block in blocks(text, layout.start, layout.stop):
        if large and set(types) == {"f8"}:
            from lsqlab.viz.data.bulk import bare_numbers

            if (rows := bare_numbers(block, layout.delimiter, decimal, len(types))) is not None:
                yield range(line, line + len(rows)), list(rows.T)
                line += len(rows)
                continue
        lines, columns = _regular(block, line, layout.delimiter, types, decimal) or _irregular(
            block, line, layout, totals
        )
        if len(lines):
            yield lines, columns
        line += block.count("\n") + 1


def _regular(block: str, line: int, delimiter: str, types: list[str], decimal: str) -> Block | None:
    """None unless each line is blank or is one row of the table's width."""
    if _may_hold_totals(block):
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
    if delimiter != " " and rows[0].endswith(delimiter) and rows[0].count(delimiter) == len(types):
        rows = [row.removesuffix(delimiter) for row in rows]
    columns = (
        _parse(rows, delimiter, types)
        or _parse(_with_nan(rows, delimiter), delimiter, types)
        or _parse(rows, delimiter, ["O" if kind == "f8" else kind for kind in types])
    )
    return (lines, [_column(values, decimal) for values in columns]) if columns else None


def _may_hold_totals(block: str) -> bool:
    if not (("l" in block and "otal" in block) or ("L" in block and "OTAL" in block)):
        return False
    return any(map(_TOTAL.fullmatch, set(re.split(r'\s*["\n,;\t|]\s*', block))))


def _parse(rows: list[str], delimiter: str, types: list[str]) -> list[np.ndarray]:
    dtype = np.dtype([("", kind) for kind in types])
    try:
        table = np.loadtxt(
            rows, dtype, comments=None, delimiter=delimiter.strip(" ") or None, quotechar='"', ndmin=1
        )
    except ValueError:
        return []
    return [table[f"f{j}"] for j in range(len(types))] if len(table) == len(rows) else []


def _with_nan(rows: list[str], d: str) -> list[str]:
    """The two commonest ways to leave a value out, spelled so that NumPy reads them."""
    if d == " ":
        return rows
    text = d + f"{d}\n{d}".join(rows) + d
    for gap in ("", "NA") if "N" in text else ("",):
        text = text.replace(d + gap + d, f"{d}nan{d}").replace(d + gap + d, f"{d}nan{d}")  # gaps may adjoin
    return text[1:-1].split(f"{d}\n{d}")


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
