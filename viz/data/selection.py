"""Give the columns of a table their roles."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from lsqlab.viz.data.dataset import Array, Dataset
from lsqlab.viz.data.table import Table, quoted


def select(
    table: Table,
    *,
    x: Sequence[str] = (),
    y: str | None = None,
    weights: str | None = None,
    sigma_x: str | None = None,
    sigma_y: str | None = None,
    rho: str | None = None,
) -> Dataset:
    """Choose columns by name. By default y is the last numeric column with no role, and x the others."""
    asked = {"weights": weights, "sigma_x": sigma_x, "sigma_y": sigma_y, "rho": rho}
    errors = {role: _find(table, name) for role, name in asked.items() if name is not None}
    x_names = [_find(table, name) for name in ([x] if isinstance(x, str) else x)]
    x_names, y_name = _complete(table, x_names, None if y is None else _find(table, y), list(errors.values()))

    complete = np.ones(table.rows, dtype=bool)
    for name in (*x_names, y_name, *errors.values()):
        if name in table.problems:
            raise ValueError(table.problems[name])
        complete &= ~np.isnan(table.columns[name])
    rows = int(complete.sum())
    if rows < 2:
        gaps = {
            name: int(np.isnan(table.columns[name]).sum()) for name in (*x_names, y_name, *errors.values())
        }
        worst = max(gaps, key=gaps.__getitem__)
        cause = f" Column {quoted(worst)} lacks {gaps[worst]} of {table.rows}." * bool(gaps[worst])
        raise ValueError(f"A fit needs 2 rows with a value in every chosen column, but found {rows}.{cause}")

    kept = complete if rows < table.rows else slice(None)
    stated = {role: table.columns[name][kept] for role, name in errors.items()}
    for role, values in stated.items():
        _check(role, errors[role], values)
    return Dataset(
        x=np.array([table.columns[name][kept] for name in x_names]).T,
        y=table.columns[y_name][kept],
        **{role: stated.get(role) for role in asked},
        x_names=tuple(x_names),
        y_name=y_name,
        x_labels=tuple(table.labels[name] for name in x_names),
        y_label=table.labels[y_name],
        dropped=table.rows - rows,
        lines=(np.arange(1, table.rows + 1) if table.lines is None else table.lines)[kept],
        roles={"x": x_names, "y": y_name} | {role: errors.get(role) for role in asked},
    )


def _complete(table: Table, x: list[str], y: str | None, others: list[str]) -> tuple[list[str], str]:
    """Fill in the default x and y. Dates and row numbers are the last resort for y, row numbers for x."""
    fitted = [*x, *([] if y is None else [y])]
    for name in fitted:
        if (fitted + others).count(name) > 1:
            raise ValueError(f"Column {quoted(name)} is chosen twice.")
    free = [name for name in table.names if name not in fitted + others]
    if y is None and free:
        y = ([name for name in free if name not in table.dates | table.counters] or free)[-1]
        free.remove(y)
    x = x or [name for name in free if name not in table.counters] or free
    if y is None or not x:
        reasons = [reason for name, reason in table.problems.items() if name not in table.names][:3]
        needs = f"A fit needs a numeric column for x and another for y, and the table has {_listed(table)}."
        raise ValueError(" ".join([needs, *reasons]))
    return x, y


def _find(table: Table, wanted: str) -> str:
    if not isinstance(wanted, str):
        raise ValueError(f"A column is chosen by its name, not by {quoted(repr(wanted))}.")
    known = dict.fromkeys([*table.names, *table.problems])
    found = [wanted] if wanted in known else [name for name in known if _key(name) == _key(wanted)]
    if not found:
        raise ValueError(f"There is no column {quoted(wanted)}. The table has {_listed(table)}.")
    if len(found) > 1:
        raise ValueError(f"{quoted(wanted)} could mean {' or '.join(map(quoted, found))}: type it exactly.")
    if found[0] not in table.names:
        raise ValueError(table.problems[found[0]])
    return found[0]


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _listed(table: Table) -> str:
    return ", ".join(map(quoted, table.names[:20])) + (" and more" if len(table.names) > 20 else "")


def _check(role: str, name: str, values: Array) -> None:
    bad, rule = (
        (abs(values) > 1, "lie between -1 and 1") if role == "rho" else (values < 0, "not be negative")
    )
    if bad.any():
        raise ValueError(f"{role} must {rule}, but column {quoted(name)} holds {values[bad][0]:g}.")
    if role == "weights" and not values.any():
        raise ValueError(f"weights must not all be zero, as they are in column {quoted(name)}.")
