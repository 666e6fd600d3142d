"""From a file's bytes to a Table."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from lsqlab.viz.data.body import read_blocks
from lsqlab.viz.data.columns import DateColumn, NumberColumn, classify, find_decimal
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.layout import Layout, find_layout
from lsqlab.viz.data.limits import BROWSER_LIMIT, COMMAND_LIMIT, check_size
from lsqlab.viz.data.records import Record
from lsqlab.viz.data.table import Ambiguous, Table, quoted

Column = NumberColumn | DateColumn | None

_COUNTER = re.compile(r"#|id|index|idx|row|no\.?|nr\.?|obs", re.IGNORECASE)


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
            return _table(text, find_layout(text, "\t"), decimal, dates, notes)
        text = _decode(content)
        return _table(text, find_layout(text), decimal, dates, [])
    except ValueError as error:
        error.args = (f"In {name}, {error}",)
        raise


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            "the data are in the old .xls format or under a password. Save them as .xlsx or CSV."
        )
    match = from_bytes(content).best()
    if match is None:
        raise ValueError("the content is neither text nor an Excel workbook.")
    text = str(match).removeprefix("\ufeff")
    if not text or text.isspace():
        raise ValueError("there is nothing to read: the file is empty.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.endswith("\n") else text + "\n"


def _table(text: str, layout: Layout, decimal: str | None, dates: str | None, notes: list[str]) -> Table:
    names = _unique(layout.header)
    kinds = [
        classify(name, (row.cells[j] for row in layout.sample if j < len(row.cells)))
        for j, name in enumerate(names)
    ]
    decimal = decimal or _decimal(text, layout, kinds)
    types = ["U1" if not k else "f8" if isinstance(k, NumberColumn) and not k.unit else "O" for k in kinds]
    totals: list[int] = []
    rows = last_line = 0
    for lines, block in read_blocks(text, layout, types, decimal, totals):
        rows, last_line = rows + len(lines), lines[-1]
        for kind, cells in zip(kinds, block, strict=True):
            if kind:
                kind.add(lines, cells, decimal)
    if not rows or not any(kinds):
        raise ValueError("no column of numbers was found.")

    columns, labels, problems, counters = {}, {}, {}, set()
    for name, heading, unit, kind in zip(names, layout.header, layout.units, kinds, strict=False):
        if kind is None:
            problems[name] = f"Column {quoted(name)} holds text, not numbers."
            continue
        if isinstance(kind, DateColumn):
            values, origin = kind.days(dates)
            unit = f"days since {origin}"
        else:
            values, unit = np.concatenate(kind.parts), kind.unit or unit
        kind.parts.clear()
        if kind.problem:
            problems[name] = kind.problem
        elif np.isnan(values).all():
            if heading:
                problems[name] = f"Column {quoted(name)} is empty."
            continue
        columns[name], labels[name] = values, f"{name} ({unit})" if unit else name
        if isinstance(kind, NumberColumn) and any(layout.header) and _counts_rows(heading, name, values):
            counters.add(name)

    dated = frozenset(kind.name for kind in kinds if isinstance(kind, DateColumn))
    if _ends_in_sums([values for name, values in columns.items() if name not in dated]):
        totals.append(last_line)
        columns, rows = {name: values[:-1] for name, values in columns.items()}, rows - 1
    notes = notes + layout.notes
    for what, items in (
        ("Left out as totals: line", list(map(str, totals))),
        ("Left out as text or empty: column", [quoted(name) for name in problems if name not in columns]),
        ("Taken as row numbers, and fitted only if chosen or needed: column", sorted(map(quoted, counters))),
    ):
        if items:
            notes.append(
                f"{what}{'s' * (len(items) > 1)} {', '.join(items[:10])}{' and more' * (len(items) > 10)}."
            )
    return Table(tuple(columns), columns, labels, rows, tuple(notes), problems, dated, frozenset(counters))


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


def _counts_rows(heading: str, name: str, values: Array) -> bool:
    """An index as pandas or R saves it, or 1, 2, 3... under a name such as "id"."""
    if name == "column 1" or heading == "Unnamed: 0":
        return bool((values == values.round()).all()) and len(np.unique(values)) == len(values)
    return bool(_COUNTER.fullmatch(heading)) and bool((np.diff(values) == 1).all())


def _ends_in_sums(columns: list[Array]) -> bool:
    """Whether each number in the last row is the sum of those above. A short table could be so by chance."""
    filled = [values for values in columns if len(values) > 4 and np.nan_to_num(values[-1])]
    with np.errstate(all="ignore"):
        return len(filled) > 1 and all(abs(np.nansum(v[:-1]) / v[-1] - 1) < 1e-6 for v in filled)
