"""From a file's bytes to a Table."""

import os
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.data.cells import DATE, NUMBER, TEXT, TIME, is_value
from lsqlab.viz.data.columns import Column, find_decimal
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import Ambiguous, Doubt, listed, quoted
from lsqlab.viz.data.edges import End
from lsqlab.viz.data.grid import text_grid
from lsqlab.viz.data.layout import Layout, find_layout
from lsqlab.viz.data.limits import BROWSER_LIMIT, COMMAND_LIMIT, check_size
from lsqlab.viz.data.options import Options
from lsqlab.viz.data.remarks import find_comments, find_remarks
from lsqlab.viz.data.row_filter import RowFilter
from lsqlab.viz.data.rows import read_rows
from lsqlab.viz.data.suspects import find_suspect
from lsqlab.viz.data.table import CLOCK_TIMES, HEADING, Table
from lsqlab.viz.data.totals import SUMMARY, Totals


def read_file(path: str | os.PathLike[str], **options: Any) -> Table:
    """`read_table` for a file on disk, up to COMMAND_LIMIT."""
    path = Path(path)
    try:
        check_size(path.stat().st_size, COMMAND_LIMIT, str(path))
        with path.open("rb") as file:
            content = file.read(COMMAND_LIMIT + 1)  # a pipe does not know its size
    except OSError as error:
        raise type(error)(f"Cannot read {path}: {error.strerror}.") from None
    return read_table(content, path.name, limit=COMMAND_LIMIT, **options)


def read_table(content: bytes, name: str, *, limit: int = BROWSER_LIMIT, **options: Any) -> Table:
    """Read delimited text or an .xlsx workbook. `name` is what messages call it.

    The options are those of `Options`, and settle what would otherwise raise `Ambiguous`.
    """
    table = examine(content, name, Options(**options), limit)
    if table.doubts:
        raise Ambiguous(table.doubts[0], table.lines, name)
    return table


def examine(content: bytes, name: str, options: Options, limit: int = BROWSER_LIMIT) -> Table:
    """The table with its doubts still open, so that the page can show them in place."""
    try:
        check_size(len(content), limit)
        if content.startswith(b"PK\x03\x04"):
            from lsqlab.viz.data.workbook import sheet_grid

            grid = sheet_grid(content, options, limit)
        else:
            grid = text_grid(content, options)
        grid.edit(options.edits)
        row_filter = RowFilter(grid, options)
        layout = _find_table(row_filter, options)
        columns = _columns(row_filter, layout, options)
        with np.errstate(all="ignore"):
            values, ragged = read_rows(grid, row_filter.lines, columns)
            values = row_filter.judge(
                find_remarks(grid, layout.start, row_filter.lines, values, ragged), values
            )
            labels = [column.place for column in columns if column.kind == TEXT]
            named = bool(layout.heading)
            values = row_filter.judge(
                End(grid, row_filter.lines, values, labels, top=True, named=named), values
            )
            values = row_filter.judge(Totals(grid, row_filter.lines, values, labels), values)
            values = row_filter.judge(End(grid, row_filter.lines, values, labels, top=False), values)
            return _table(row_filter, layout, columns, values, name, options)
    except ValueError as error:
        raise InputError(f"In {name}, {error}") from None


def _find_table(row_filter: RowFilter, options: Options) -> Layout:
    """Leave out every line that can be judged without reading its numbers."""
    grid, asked = row_filter.grid, row_filter.asked
    comments = find_comments(grid, row_filter.lines)
    wanted = [line for line in comments if asked[line] and line not in options.skip]
    grid.text = grid.text.changed({line: comments.pop(line) or grid.delimiter for line in wanted})
    row_filter.leave([line for line in options.summaries if line not in options.keep], SUMMARY)
    row_filter.leave(options.skip, "your choice")
    row_filter.leave(
        [line for line in grid.hidden if not asked[line : line + 1].any()], "hidden in the sheet"
    )
    row_filter.leave(list(comments), "a comment")
    pool = row_filter.lines[asked[row_filter.lines]] if options.lines else row_filter.lines
    free = row_filter.lines[~np.isin(row_filter.lines, options.keep)]
    layout = find_layout(grid, pool, free, comments)
    row_filter.leave(list(layout.heading), HEADING)
    row_filter.reasons |= dict.fromkeys(layout.heading, HEADING)  # which may be a comment
    row_filter.leave(free[free < layout.start], "above the data")
    if options.lines:
        row_filter.leave(np.flatnonzero(~asked), "not among the chosen lines")
    if layout.doubt and not (asked[layout.doubt.line] or options.lines):
        row_filter.doubts.append(layout.doubt)
    return layout


def _columns(row_filter: RowFilter, layout: Layout, options: Options) -> list[Column]:
    """Settle how each column is read."""
    grid, columns = row_filter.grid, dict[str, Column]()
    for place, heading in enumerate(layout.names):
        name = stem = heading or f"column {place + 1}"
        copy = 1
        while name in columns:
            name = f"{stem} ({(copy := copy + 1)})"
        after_date = [column.kind for column in columns.values()][-1:] == [DATE]
        columns[name] = Column(name, place, options)
        sample = {line: cells[place] for line, cells in layout.sample.items() if place < len(cells)}
        row_filter.doubts += filter(None, [columns[name].classify(sample, after_date)])
    mark = options.decimal or grid.decimal
    if not mark:
        signs = ".,".replace(grid.delimiter, "")
        marked = (
            n for n in grid.text.opening_with(f"[^{signs}\n]*+[{signs}]") if n not in row_filter.reasons
        )
        rows = layout.sample | {line: grid.cells(line) for line in islice(marked, 20)}
        numeric = [column.place for column in columns.values() if column.kind.startswith(NUMBER)]
        cells = ((line, row[j]) for line, row in rows.items() for j in numeric if j < len(row))
        mark, doubt = find_decimal(cells, assume_point=grid.delimiter in ", ")
        row_filter.doubts += filter(None, [doubt])
    for column in columns.values():
        column.decimal, column.plain = mark, column.kind == NUMBER
    return list(columns.values())


def _table(
    row_filter: RowFilter, layout: Layout, columns: list[Column], values: Array, file: str, options: Options
) -> Table:
    grid, lines = row_filter.grid, row_filter.lines
    numbers, labels, problems, spare = {}, {}, {}, {}
    for column, row, heading, unit in zip(columns, values, layout.names, layout.units, strict=True):
        name, place, known = column.name, column.place, np.count_nonzero(np.isfinite(row))
        unread = lines[np.isinf(row)][:1]
        if not known and not any(is_value(grid.cells(line)[place]) for line in unread):
            if column.kind == TEXT or len(unread):
                cells = (row[place] for row in layout.sample.values() if "".join(row[place : place + 1]))
                example = quoted(next(cells, "words"))
                problems[name] = Doubt(f"Column {quoted(name)} holds text, such as {example}, not numbers.")
            elif heading:
                problems[name] = Doubt(f"Column {quoted(name)} is empty.")
            continue
        if doubt := find_suspect(column, values, lines, grid):
            problems[name] = doubt
        if column.kind == DATE and [other.kind for other in columns[place + 1 : place + 2]] == [TIME]:
            row = row + values[place + 1]
            spare[columns[place + 1].name] = f"counted in {quoted(name)}"
        if place in grid.hidden_columns:
            spare[name] = "hidden in the sheet"
        elif column.kind == TIME:
            spare.setdefault(name, CLOCK_TIMES)
        elif layout.heading and not heading and 2 * known <= len(row):  # such as sums beside the table
            spare[name] = "unnamed and mostly empty"
        numbers[name], own_unit = column.finish(np.where(np.isinf(row), np.nan, row))
        unit = own_unit or unit
        labels[name] = name if not unit or name.endswith((f"({unit})", f"[{unit}]")) else f"{name} ({unit})"

    notes = [*grid.notes, *row_filter.notes()]
    if len(lines) and not layout.heading:
        notes.append(f"There is no header, so line {lines[0]} is read as data.")
    elif any(map(is_value, layout.names)):
        notes.append(f"Line {max(layout.heading)} is read as the names of the columns.")
    if unused := [quoted(name) for name in problems if name not in numbers]:
        notes.append(f"Left out {listed('column', unused)} (text or empty).")
    doubts = row_filter.doubts[:5] if numbers else [Doubt("No rows of numbers were found.")]
    marked = [doubt.line for doubt in (*doubts, *problems.values())] + [
        edit[0] for edit in options.edits[::-1]
    ]
    return Table(
        numbers,
        labels,
        lines,
        notes=tuple(notes),
        doubts=tuple(doubts),
        problems=problems,
        dates=frozenset(column.name for column in columns if column.kind == DATE),
        spare=spare,
        headings={c.name: [row[c.place] for row in layout.heading.values()] for c in columns},
        excerpt=row_filter.excerpt(marked, len(columns)),
        sheets=grid.sheets,
        file=file,
        options=options,
    )
