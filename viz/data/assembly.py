"""The columns that were read, as a Table that says what was left out."""

import re

import numpy as np

from lsqlab.viz.data.columns import Column, DateColumn, NumberColumn
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.layout import Layout
from lsqlab.viz.data.table import Table, quoted

_COUNTER = re.compile(r"#|id|index|idx|row|no\.?|nr\.?|obs", re.IGNORECASE)
_DATE = re.compile(r"date|datum|fecha", re.IGNORECASE)


def assemble(
    layout: Layout,
    read: dict[str, Column],
    order: str | None,
    last_line: int,
    totals: list[int],
    notes: list[str],
) -> Table:
    columns, labels, problems = {}, {}, {}
    dates, counters, serials = set(), set(), []
    has_header = any(layout.header)
    for (name, column), heading, unit in zip(read.items(), layout.header, layout.units, strict=False):
        values, own_unit = column.finish(order) if column else (np.empty(0), "")
        known = np.count_nonzero(~np.isnan(values))
        remarks = isinstance(column, NumberColumn) and column.problem and not (column.sampled or known)
        if column is None or remarks:
            problems[name] = f"Column {quoted(name)} holds text, not numbers."
        elif not known and not column.problem:
            if heading:
                problems[name] = f"Column {quoted(name)} is empty."
        elif has_header and not heading and 2 * known <= len(values):  # such as sums beside the table
            problems[name] = f"Column {quoted(name)} has no heading and is mostly empty."
        else:
            if column.problem:
                problems[name] = column.problem
            if isinstance(column, DateColumn):
                dates.add(name)
            elif _DATE.fullmatch(heading) and _are_day_numbers(values):
                first = int(np.nanmin(values))
                values, own_unit = values - first, f"days since {np.datetime64('1899-12-30') + first}"
                dates.add(name)
                serials.append(name)
            elif has_header and _counts_rows(heading, name, values):
                counters.add(name)
            unit = own_unit or unit
            is_named = not unit or name.endswith((f"({unit})", f"[{unit}]"))
            columns[name], labels[name] = values, name if is_named else f"{name} ({unit})"
    if not columns:
        raise ValueError("no column of numbers was found.")

    if _ends_in_sums([values for name, values in columns.items() if name not in dates]):
        totals = [*totals, last_line]
        columns = {name: values[:-1] for name, values in columns.items()}
    notes = [
        *notes,
        *layout.notes,
        *_note("Left out as totals: line", list(map(str, totals))),
        *_note(
            "Left out as text or empty: column", [quoted(name) for name in problems if name not in columns]
        ),
        *_note(
            "Taken as row numbers, not as data, unless chosen or needed: column",
            sorted(map(quoted, counters)),
        ),
        *_note("Taken as a spreadsheet's day numbers: column", list(map(quoted, serials))),
    ]
    rows = len(next(iter(columns.values())))
    return Table(
        tuple(columns), columns, labels, rows, tuple(notes), problems, frozenset(dates), frozenset(counters)
    )


def _note(opening: str, items: list[str]) -> list[str]:
    plural, more = "s" * (len(items) > 1), " and more" * (len(items) > 10)
    return [f"{opening}{plural} {', '.join(items[:10])}{more}."] if items else []


def _are_day_numbers(values: Array) -> bool:
    """Whether they are the years 1970 to 2050 as a spreadsheet counts days."""
    return bool(np.nanmin(values) > 25_568 and np.nanmax(values) < 55_000)


def _counts_rows(heading: str, name: str, values: Array) -> bool:
    """An index as pandas or R saves it, or 1, 2, 3... under a name such as "id"."""
    if name == "column 1" or heading == "Unnamed: 0":
        return bool((values == values.round()).all() and np.diff(np.sort(values)).all())
    return bool(_COUNTER.fullmatch(heading)) and bool((np.diff(values) == 1).all())


def _ends_in_sums(columns: list[Array]) -> bool:
    """Whether each number in the last row is the sum of those above. A short table could be so by chance."""
    filled = [values for values in columns if len(values) > 4 and not np.isnan(values[-1])]
    with np.errstate(all="ignore"):
        summed = all(abs(np.nansum(v[:-1]) - v[-1]) <= 1e-9 * np.nanmax(abs(v)) for v in filled)
    return summed and sum(values[-1] != 0 for values in filled) > 1
