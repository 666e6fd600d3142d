"""From a file's bytes to a Table."""

import os
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.data.cells import DATE, NUMBER, TEXT, TIME, is_value
from lsqlab.viz.data.columns import Column, find_decimal
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import Ambiguous, Doubt, listed, quoted
from lsqlab.viz.data.edits import typed_changes, with_values
from lsqlab.viz.data.grid import text_grid
from lsqlab.viz.data.layout import Layout, find_layout
from lsqlab.viz.data.levels import GridCells, TextColumn, has_few_levels
from lsqlab.viz.data.limits import BROWSER_LIMIT, COLUMN_LIMIT, COMMAND_LIMIT, check_size
from lsqlab.viz.data.options import Options, owners_of
from lsqlab.viz.data.remarks import find_comments, find_remarks, wrong_width
from lsqlab.viz.data.row_filter import RowFilter, Verdict
from lsqlab.viz.data.rows import read_rows
from lsqlab.viz.data.suspects import find_suspect
from lsqlab.viz.data.table import CLOCK_TIMES, Table
from lsqlab.viz.data.totals import Totals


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


def examine(content: bytes, name: str, options: Options, limit: int = BROWSER_LIMIT, near: int = 0) -> Table:
    """The table with its doubts still open, so that the page can show them in place, and the line `near`.

    The file alone decides which lines are headings, remarks and summaries. Edits come after, and so change
    nothing but their own cells.
    """
    try:
        check_size(len(content), limit)
        if content.startswith(b"PK\x03\x04"):
            from lsqlab.viz.data.workbook import sheet_grid

            grid = sheet_grid(content, options, limit)
        else:
            grid = text_grid(content, options)
        rows = RowFilter(grid, options)
        layout = _find_table(rows, options)
        columns, doubts = _columns(rows, layout, options)
        changes: list[str] = []
        with np.errstate(all="ignore"):
            values, ragged = read_rows(grid, rows.lines, columns)
            values = rows.judge(find_remarks(grid, layout.start, rows.lines, values, ragged), values)
            values = rows.judge(_summaries(rows, layout, columns, values), values)
            if options.edits or options.skip:
                layout, before = _edit(rows, layout, options)
                columns, doubts = _columns(rows, layout, options)
                values, _ = read_rows(grid, rows.lines, columns)
                changes += typed_changes(options.typed(), before, [column.name for column in columns])
            rows.doubts[:0] = doubts
            table = _table(rows, layout, columns, values, options, near)
            table = replace(table, file=name, changes=tuple(changes))
            moved = {cell: value for cell, value in options.moved().items() if cell[0] not in rows.reasons}
            return with_values(table, moved) if moved else table
    except InputError as error:
        words = str(error)
        raise InputError(f"In {name}, {words}" if name else words[:1].upper() + words[1:]) from None


def _find_table(row_filter: RowFilter, options: Options) -> Layout:
    """Leave out every line that can be judged without reading its numbers."""
    grid, asked = row_filter.grid, row_filter.asked
    comments = find_comments(grid, row_filter.lines)
    wanted = [line for line in comments if asked[line] and line not in options.skip]
    row_filter.uncommented = wanted
    grid.text = grid.text.changed({line: comments.pop(line) or grid.delimiter for line in wanted})
    row_filter.leave([line for line in grid.hidden if not asked[line : line + 1].any()], "hidden")
    row_filter.leave(list(comments), "comment")
    pool = row_filter.lines[asked[row_filter.lines]] if options.lines else row_filter.lines
    free = row_filter.lines[~np.isin(row_filter.lines, options.keep)]
    layout = find_layout(grid, pool, free, comments)
    row_filter.leave(list(layout.heading), "heading")
    row_filter.reasons |= dict.fromkeys(layout.heading, "heading")  # which may be a comment
    row_filter.leave(free[free < layout.start], "above")
    if options.lines:
        row_filter.leave(np.flatnonzero(~asked), "unlisted")
    if layout.doubt and not (asked[layout.doubt.line] or options.lines):
        row_filter.doubts.append(layout.doubt)
    return layout


def _summaries(row_filter: RowFilter, layout: Layout, columns: list[Column], values: Array) -> list[Verdict]:
    """The rows that sum up others. A sum may leave out hidden rows and missing-value codes, or count them."""
    grid, labels = row_filter.grid, [column.place for column in columns if column.kind == TEXT]
    own = ~np.isin(row_filter.lines, row_filter.uncommented) if row_filter.uncommented else slice(None)
    lines = row_filter.lines[own]
    verdicts = {verdict.line: verdict for verdict in Totals(grid, lines, values[:, own], labels)}
    hidden = [n for n, why in row_filter.reasons.items() if why == "hidden" and n >= layout.start]
    if hidden or any(is_value(word) for column in columns for word in column.options.missing):
        every_line, shown = np.union1d(lines, hidden).astype(np.int64), {*lines.tolist()}
        uncoded = [column.without_codes() for column in columns]
        for verdict in Totals(grid, every_line, read_rows(grid, every_line, uncoded)[0], labels):
            if verdict.line in shown and not (verdict.doubt and verdict.line in verdicts):
                verdicts[verdict.line] = verdict
    return [verdicts[line] for line in sorted(verdicts)]


def _edit(row_filter: RowFilter, layout: Layout, options: Options) -> tuple[Layout, dict[int, list[str]]]:
    """Put the edits into the grid, and leave out the lines to skip. Gives the edited lines' old cells too."""
    grid, typed, reasons = row_filter.grid, options.typed(), row_filter.reasons
    last = len(grid.text) + len(options.edits) + 1000
    for line, place, value in options.edits:
        if not (1 <= line < last and 0 <= place < COLUMN_LIMIT and len(str(value)) < 200):
            raise InputError("that cell is outside the table, or its text is too long.")
    width = max([layout.width, *(place + 1 for _, place, _ in options.edits)])
    before = grid.edit(typed, {line for line, _, _ in options.edits} - layout.heading.keys())
    # Typing mends a row that could not be read. A summary or a comment stays out until it is asked for.
    mended = ("blank", "width", "separator", "words", "unlisted")
    taken = [line for line in before if reasons.get(line, "blank") in mended or line in options.keep]
    row_filter.take(taken)
    row_filter.doubts = [
        doubt
        for doubt in row_filter.doubts
        if doubt.line not in options.skip and (doubt is layout.doubt or doubt.line not in taken)
    ]
    moved = {line for line, _ in options.moved()}
    row_filter.leave([n for n in taken if n not in moved and not "".join(grid.cells(n)).strip()], "blank")
    row_filter.leave(options.skip, "skipped")
    for line in taken:
        if line not in reasons and "".join(grid.cells(line)[width:]).strip()[:1] not in "#!":
            _, reason, doubt, _ = wrong_width(grid, line, width)
            row_filter.leave([line], reason)
            row_filter.doubts += filter(None, [doubt])
    sample = {n: grid.cells(n) for n in sorted({*layout.sample, *taken[:400]}) if n not in reasons}
    return layout.edited(typed, width, sample), before | layout.heading


def _columns(row_filter: RowFilter, layout: Layout, options: Options) -> tuple[list[Column], list[Doubt]]:
    """Settle how each column is read."""
    grid, names, columns, doubts = row_filter.grid, list[str](), list[Column](), list[Doubt]()
    for place, heading in enumerate(layout.names):
        name = stem = heading or f"column {place + 1}"
        copy = 1
        while name in names:
            name = f"{stem} ({(copy := copy + 1)})"
        names.append(name)
    for word in options.missing:
        if re.match(r".*\w.*=", word) and not owners_of(word, names) and word not in grid.text:
            known = listed("column", [*map(quoted, names or [""])])
            raise InputError(f"the missing value {quoted(word)} names no column. The table has {known}.")
    for place, (name, own) in enumerate(zip(names, options.for_columns(names), strict=True)):
        after_date = place > 0 and columns[-1].kind == DATE
        columns.append(Column(name, place, own))
        sample = {line: cells[place] for line, cells in layout.sample.items() if place < len(cells)}
        doubts += filter(None, [columns[-1].classify(sample, after_date)])
    mark = options.decimal or grid.decimal
    if not mark:
        signs = ".,".replace(grid.delimiter, "")
        marked = (
            n for n in grid.text.opening_with(f"[^{signs}\n]*+[{signs}]") if n not in row_filter.reasons
        )
        rows = layout.sample | {line: grid.cells(line) for line in islice(marked, 20)}
        numeric = [column.place for column in columns if column.kind.startswith(NUMBER)]
        cells = ((line, row[j]) for line, row in rows.items() for j in numeric if j < len(row))
        mark, doubt = find_decimal(cells, assume_point=grid.delimiter in ", ")
        doubts += filter(None, [doubt])
    for column in columns:
        column.decimal, column.plain = mark, column.kind == NUMBER
    return columns, doubts


def _table(
    row_filter: RowFilter, layout: Layout, columns: list[Column], values: Array, options: Options, near: int
) -> Table:
    grid, lines = row_filter.grid, row_filter.lines
    numbers, labels, problems, slips, spare, typed = {}, {}, {}, {}, {}, options.typed()
    texts = {}
    for column, row, heading, unit in zip(columns, values, layout.names, layout.units, strict=True):
        name, place, known = column.name, column.place, np.count_nonzero(np.isfinite(row))
        unread = lines[np.isinf(row)][:1]
        if not known and not any(is_value(grid.cells(line)[place]) for line in unread):
            if column.kind == TEXT or len(unread):
                cells = (row[place] for row in layout.sample.values() if "".join(row[place : place + 1]))
                example = quoted(next(cells, "words"))
                problems[name] = Doubt(f"Column {quoted(name)} holds text, such as {example}, not numbers.")
                if has_few_levels("".join(row[place : place + 1]) for row in layout.sample.values()):
                    texts[name] = TextColumn(GridCells(grid, lines, place), lines, column.options.missing)
            elif heading:
                problems[name] = Doubt(f"Column {quoted(name)} is empty.")
            continue
        mistyped = np.isinf(row) & np.isin(lines, [line for line, j in typed if j == place])
        if mistyped.any() and (slip := find_suspect(column, row[mistyped], lines[mistyped], grid)):
            slips[name], row[mistyped] = slip, np.nan
        if doubt := find_suspect(column, row, lines, grid):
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

    notes = [*grid.notes, *row_filter.notes(), *(slip.text for slip in slips.values())]
    if len(lines) and not layout.heading:
        notes.append(f"There is no header, so line {lines[0]} is read as data.")
    elif any(map(is_value, layout.names)):
        notes.append(f"Line {max(layout.heading)} is read as the names of the columns.")
    if unused := [quoted(name) for name in problems if name not in numbers and name not in texts]:
        notes.append(f"Left out {listed('column', unused)} (text or empty).")
    doubts = row_filter.doubts[:5] if numbers else [Doubt("No rows of numbers were found.")]
    marked = [doubt.line for doubt in (*doubts, *problems.values(), *slips.values())]
    marked += dict.fromkeys(line for line, _, _ in options.edits[::-1])
    moved = {(line, j): columns[j].spell(value) for (line, j), value in options.moved().items()}
    return Table(
        numbers,
        labels,
        lines,
        notes=tuple(notes),
        doubts=tuple(doubts),
        problems=problems,
        texts=texts,
        slips=slips,
        dates=frozenset(column.name for column in columns if column.kind == DATE),
        origins={column.name: column.origin for column in columns if column.origin},
        spare=spare,
        headings={c.name: [row[c.place] for row in layout.heading.values()] for c in columns},
        excerpt=row_filter.excerpt(layout, marked, near, moved),
        sheets=grid.sheets,
        options=options,
    )
