"""From a file's bytes to a Table."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from lsqlab.viz.data.assembly import assemble
from lsqlab.viz.data.body import read_blocks
from lsqlab.viz.data.columns import Column, NumberColumn, classify, find_decimal
from lsqlab.viz.data.layout import Layout, find_layout
from lsqlab.viz.data.limits import BROWSER_LIMIT, COMMAND_LIMIT, check_size
from lsqlab.viz.data.records import Record
from lsqlab.viz.data.table import Ambiguous, Table
from lsqlab.viz.data.text import decode


def read_file(path: str | os.PathLike[str], *, decimal: str | None = None, dates: str | None = None) -> Table:
    """`read_table` for a file on disk, up to COMMAND_LIMIT."""
    path = Path(path)
    try:
        check_size(path.stat().st_size, COMMAND_LIMIT, str(path))
        with path.open("rb") as file:
            content = file.read(COMMAND_LIMIT + 1)  # a pipe does not know its size
    except OSError as error:
        raise type(error)(f"Cannot read {path}: {error.strerror}.") from None
    return read_table(content, path.name, limit=COMMAND_LIMIT, decimal=decimal, dates=dates)


def read_table(
    content: bytes,
    name: str,
    *,
    limit: int = BROWSER_LIMIT,
    decimal: str | None = None,
    dates: str | None = None,
) -> Table:
    """Read delimited text or an .xlsx workbook. `name` is what messages call it.

    `decimal` ("." or ",") and `dates` ("dmy" or "mdy") settle what would otherwise raise `Ambiguous`.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if dates not in (None, "dmy", "mdy"):
        raise ValueError(f"dates must be 'dmy' or 'mdy', not {dates!r}.")
    try:
        check_size(len(content), limit)
        if content.startswith(b"PK\x03\x04"):
            from lsqlab.viz.data.workbook import sheet_text

            text, notes = sheet_text(content, limit)
            return _table(text, find_layout(text, from_sheet=True), decimal, dates, notes)
        text = _decode(content)
        return _table(text, find_layout(text), decimal, dates, [], large=len(content) > BROWSER_LIMIT)
    except ValueError as error:
        error.args = (f"In {name}, {error}",)
        raise


def _decode(content: bytes) -> str:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            "the data are in the old .xls format or under a password. Save them as .xlsx or CSV."
        )
    text = decode(content).replace("\0", "")
    if sum(letter < "\t" for letter in text[:2000]) > 5:
        raise ValueError("the content is neither text nor an Excel workbook.")
    if not text or text.isspace():
        raise ValueError("there is nothing to read: the file is empty.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.endswith("\n") else text + "\n"


def _table(
    text: str, layout: Layout, decimal: str | None, dates: str | None, notes: list[str], large: bool = False
) -> Table:
    names = _unique(layout.header)
    kinds = [
        classify(name, (row.cells[j] for row in layout.sample if j < len(row.cells)))
        for j, name in enumerate(names)
    ]
    decimal = decimal or _decimal(text, layout, kinds)
    types = ["U1" if not k else "f8" if isinstance(k, NumberColumn) and not k.unit else "O" for k in kinds]
    totals: list[int] = []
    last_line = 0
    every: list[int] = []
    for lines, block in read_blocks(text, layout, types, decimal, totals, large):
        last_line = lines[-1]
        every += lines
        for kind, cells in zip(kinds, block, strict=True):
            if kind:
                kind.add(lines, cells, decimal)
    if not last_line:
        raise ValueError("no rows of numbers were found.")
    table = assemble(layout, dict(zip(names, kinds, strict=True)), dates, last_line, totals, notes)
    return replace(table, lines=np.array(every[: table.rows]))


def _unique(header: list[str]) -> list[str]:
    names: list[str] = []
    for j, heading in enumerate(header, 1):
        name, copy = heading or f"column {j}", 1
        while name in names:
            copy += 1
            name = f"{heading or f'column {j}'} ({copy})"
        names.append(name)
    return names


def _decimal(text: str, layout: Layout, kinds: list[Column]) -> str:
    """The decimal mark that the sample shows or, failing that, the whole table."""
    units = {j: kind.unit for j, kind in enumerate(kinds) if isinstance(kind, NumberColumn)}
    assume_point = layout.delimiter in ", "

    def cells(rows: Iterable[Record]) -> Iterator[tuple[int, str, str]]:
        return ((line, row[j], unit) for line, row in rows for j, unit in units.items() if j < len(row))

    def marked_cells() -> Iterator[tuple[int, str, str]]:
        types = ["O" if j in units else "U1" for j in range(len(kinds))]
        for lines, block in read_blocks(text, layout, types, ".", []):
            for j, unit in units.items():
                if "." in (joined := "".join(block[j])) or "," in joined:
                    yield from ((line, cell, unit) for line, cell in zip(lines, block[j], strict=True))

    with suppress(Ambiguous):
        if mark := find_decimal(cells(layout.sample), assume_point):
            return mark
    signs = {",": '"', " ": ","}.get(layout.delimiter, ".,")
    if all(text.find(sign, layout.start, layout.stop) < 0 for sign in signs):
        return "."
    return find_decimal(marked_cells(), assume_point) or "."
