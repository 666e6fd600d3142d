"""A user's changes to a table: cells that were typed over, and points that were moved in a figure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lsqlab.viz.data.dataset import ERRORS, Dataset
from lsqlab.viz.data.doubts import listed, quoted
from lsqlab.viz.data.options import Cell, spans
from lsqlab.viz.data.table import Table

Move = tuple[int, int, float]


def point_edits(
    table: Table, data: Dataset, points: Sequence[Sequence[float]]
) -> tuple[list[Move], list[int]]:
    """The edits, and the lines to leave out, that turn the rows of `data` into a figure's points.

    As in the figure, a removed point is empty, and an added one takes the median weight and errors.
    """
    edits: list[Move] = []
    x, y = map(table.all_names.index, (data.x_names[0], data.y_name))
    rows = list(zip(data.lines.tolist(), data.x[:, 0], data.y, points, strict=False))
    for line, *old, point in rows:
        edits += [(line, j, new) for j, was, new in zip((x, y), old, point, strict=False) if new != was]
    usual = {
        table.all_names.index(name): float(np.median(getattr(data, role)))
        for role in ("weights", *ERRORS)
        if isinstance(name := data.roles[role], str)
    }
    last = max([int(table.lines[-1]), *(row.line for row in table.excerpt)])
    for line, point in enumerate(filter(len, points[len(rows) :]), last + 1):
        edits += [(line, j, value) for j, value in ({x: point[0], y: point[1]} | usual).items()]
    edits = [(line, j, value + table.origins.get(table.all_names[j], 0)) for line, j, value in edits]
    kept = {line for line, *_, point in rows if len(point)}
    return edits, [line for line in data.lines.tolist() if line not in kept]


def with_values(table: Table, values: Mapping[Cell, float], skip: Sequence[int] = ()) -> Table:
    """The table with these numbers in its cells, which may be on new lines, and without the lines `skip`."""
    lines = np.setdiff1d(np.union1d(table.lines, [line for line, _ in values]), skip).astype(np.int64)
    columns = {name: np.full(len(lines), np.nan) for name in table.columns}
    for name, column in columns.items():
        column[np.isin(lines, table.lines)] = table.columns[name][np.isin(table.lines, lines)]
    changes = [f"Removed {listed('line', spans(skip))} in the figure."] if skip else []
    for (line, place), value in sorted(values.items()):
        if (name := table.all_names[place]) in columns and line in lines:
            value -= table.origins.get(name, 0)
            was = columns[name][row := lines.searchsorted(line)]
            how = "set to" if np.isnan(was) else f"moved from {was:.12g} to"
            changes.append(f"Line {line}, column {quoted(name)}: {how} {value:.12g} in the figure.")
            columns[name][row] = value
    return replace(table, columns=columns, lines=lines, changes=(*table.changes, *changes))


def typed_changes(
    typed: Mapping[Cell, str], before: Mapping[int, list[str]], names: list[str]
) -> Iterator[str]:
    """A sentence for each cell that differs from the file's. `before` has the file's cells, by line."""
    added = {line for (line, _), text in typed.items() if text and not "".join(before[line]).strip()}
    if added:
        yield f"Typed in {listed('line', spans(list(added)))}."
    for (line, place), text in sorted(typed.items()):
        was = "".join(before[line][place : place + 1]).strip()
        if line not in added and was != text:
            old, new = (quoted(cell) if cell else "nothing" for cell in (was, text))
            yield f"Line {line}, column {quoted(names[place])}: changed from {old} to {new}."
