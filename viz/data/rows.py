"""All the rows of a table as numbers, a block of lines at a time."""

import math

import numpy as np

from lsqlab.viz.data.cells import SWAP, TEXT, written
from lsqlab.viz.data.columns import Column
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines

BLOCK_CELLS, MOST_GAPS = 10_000, 4
_SWAP_BYTES = bytes.maketrans(b".,", b",.")  # text is slow to translate unless it is all ASCII


def read_rows(grid: Grid, lines: Lines, columns: list[Column]) -> tuple[Array, list[int]]:
    """One row of values a column, NaN for text; and the lines whose cells do not line up with the columns.

    A block that NumPy cannot walk is read cell by cell, which shows how to put the next ones to NumPy.
    """
    width, ragged, gaps = len(columns), [], set[str]()
    values = np.full((width, len(lines)), np.nan)
    read = [column for column in columns if column.kind != TEXT]
    for start in range(0, len(lines), step := 10 + BLOCK_CELLS // max(width, 1)):
        block, part = lines[start : start + step], values[:, start : start + step]
        if walked := _walk(grid.text.take(block), grid.delimiter, columns, gaps):
            part[[column.place for column in read]] = walked
            continue
        for row, line in zip(part.T, block.tolist(), strict=True):
            cells, typed = grid.cells(line), grid.text[line].split(grid.delimiter.strip(" ") or None)
            beyond = "".join(cells[width:]).strip()  # a remark may stand there, as in NumPy and Fortran
            if beyond[:1] not in "#!" or (grid.delimiter == " " and len(cells) < width):
                ragged.append(line)
            for column in (column for column in read if column.place < len(cells)):
                row[column.place] = value = column.read(cells[column.place])
                if math.isnan(value) and column.plain:
                    if len(typed) == len(cells) and len({*gaps, typed[column.place]}) <= MOST_GAPS:
                        gaps.add(typed[column.place])
                    else:
                        column.plain = False
    for column, row in zip(columns, values, strict=True):
        codes = [
            written(word).value(mark) for word in column.options.missing for mark in (column.decimal, ".")
        ]
        row[np.isin(row, [code for code in codes if math.isfinite(code)])] = np.nan
    return values, ragged


def _walk(rows: list[str], delimiter: str, columns: list[Column], gaps: set[str]) -> list[Array]:
    """The columns other than text, or none if NumPy stumbles. It knows only the point, and nan for a gap."""
    swap = any(column.decimal == "," for column in columns)
    if swap or gaps:
        text = delimiter + f"{delimiter}\n{delimiter}".join(rows) + delimiter
        for gap in [*gaps] * 2:  # neighbours share a delimiter, so one pass finds every other one
            text = text.replace(delimiter + gap + delimiter, f"{delimiter}nan{delimiter}")
        if swap:
            text, delimiter = _swapped(text), delimiter.translate(SWAP)
        rows = text[1:-1].split(f"{delimiter}\n{delimiter}")
    types = [(str(c.place), float if c.plain else "U1" if c.kind == TEXT else object) for c in columns]
    try:
        cells = np.loadtxt(rows, types, None, delimiter.strip(" ") or None, quotechar='"', ndmin=1)
    except ValueError:
        return []

    def values(column: Column) -> Array:
        own = cells[str(column.place)]
        if column.plain:
            return own
        return column.read_all(_swapped("\n".join(own)).split("\n") if swap else own.tolist())

    return [values(column) for column in columns if column.kind != TEXT] if len(cells) == len(rows) else []


def _swapped(text: str) -> str:
    return text.encode().translate(_SWAP_BYTES).decode()
