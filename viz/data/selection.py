"""Give the columns of a table their roles."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from lsqlab.core.errors import InputError
from lsqlab.viz.data.cells import written
from lsqlab.viz.data.dataset import Array, Dataset
from lsqlab.viz.data.doubts import Ambiguous, Doubt, listed, quoted
from lsqlab.viz.data.levels import indicators
from lsqlab.viz.data.options import name_key
from lsqlab.viz.data.table import CLOCK_TIMES, Table

_COUNTER = re.compile(r"#|column 1|unnamed: 0|(id|index|idx|row|no|nr|obs|trial)\b\W*(no|id|number)?\.?")
_ERROR = re.compile(
    r"sigma|sig|σ|err|errors?|unc|uncertaint(y|ies)|deviation|sd|std|stdev|stddev|se|sem|±|\+/?-"
    r"|(mess|standard)?(fehler|unsicherheit|abweichung)|stabw"  # German
    r"|errores|incertidumbres?|desviaci[oó]n|desv|desvest"  # Spanish
    r"|erreurs?|incertitudes?|[eé]cart"  # French
)


def select(
    table: Table,
    *,
    x: Sequence[str] = (),
    y: str | None = None,
    weights: str | None = None,
    sigma_x: str | float | None = None,
    sigma_y: str | float | None = None,
    rho: str | float | None = None,
) -> Dataset:
    """Choose columns by name. By default y is the last numeric column with no role, and x the others.

    `sigma_x`, `sigma_y` and `rho` may each be one number for all rows. `x` may name text columns.
    """
    asked = {"weights": weights, "sigma_x": sigma_x, "sigma_y": sigma_y, "rho": rho}
    errors = {
        role: _column_or_number(table, role, given) for role, given in asked.items() if given is not None
    }
    others = [name for name in errors.values() if isinstance(name, str)]
    x_names = [_find(table, name, text=True) for name in ([x] if isinstance(x, str) else x)]
    x_names, y_name, notes = _complete(table, x_names, None if y is None else _find(table, y), others)
    x_names.sort(key=table.texts.__contains__)
    words = {name: table.texts[name].at(table.lines) for name in x_names if name in table.texts}
    numeric = [name for name in x_names if name not in words]

    gaps = {name: np.isnan(table.columns[name]) for name in (*numeric, y_name, *others)}
    if doubt := next(filter(None, map(table.problems.get, gaps)), None):
        raise Ambiguous(doubt, table.lines)
    gaps |= {name: cells == "" for name, cells in words.items()}
    complete = ~np.any(list(gaps.values()), axis=0)
    rows = int(complete.sum())
    if rows < 2:
        worst = max(gaps, key=lambda name: gaps[name].sum())
        cause = f" Column {quoted(worst)} lacks {gaps[worst].sum()} of {table.rows}." * bool(
            gaps[worst].any()
        )
        raise InputError(f"A fit needs 2 rows with a value in every chosen column, but found {rows}.{cause}")

    kept = complete if rows < table.rows else slice(None)
    stated = {
        role: table.columns[given][kept] if isinstance(given, str) else np.full(rows, given)
        for role, given in errors.items()
    }
    for role, values in stated.items():
        _check(role, errors[role], values)
    if unused := [quoted(name) for name in table.texts if name not in words]:
        notes.append(f"Left out {listed('column', unused)} (text). A text column can be chosen as another x.")
    inputs = {name: table.columns[name][kept] for name in numeric}
    for name, cells in words.items():
        columns, note = indicators(name, cells[kept])
        for taken in columns.keys() & {*inputs, y_name}:
            raise InputError(f"Column {quoted(taken)} has the name of a level of {quoted(name)}. Rename it.")
        inputs |= columns
        notes.append(note)
    given_roles: dict[str, Any] = {role: stated.get(role) for role in asked}
    return Dataset(
        x=np.array(list(inputs.values())).T,
        y=table.columns[y_name][kept],
        **given_roles,
        x_names=tuple(inputs),
        y_name=y_name,
        x_labels=tuple(table.labels.get(name, name) for name in inputs),
        y_label=table.labels[y_name],
        dropped=table.rows - rows,
        roles={"x": x_names, "y": y_name} | {role: errors.get(role) for role in asked},
        lines=table.lines[kept],
        notes=tuple(notes),
    )


def _complete(
    table: Table, x: list[str], y: str | None, others: list[str]
) -> tuple[list[str], str, list[str]]:
    """Fill in the default x and y, with notes. Columns that are not measurements are the last resort."""
    fitted = [*x, *([] if y is None else [y])]
    for name in fitted:
        if (fitted + others).count(name) > 1:
            raise InputError(f"Column {quoted(name)} is chosen twice.")
    free = [] if x and y else [name for name in table.names if name not in fitted + others]
    hints = {name: _hint(table, name) for name in free}
    spare = [name for name, (what, sure) in hints.items() if what and sure]
    spare.sort(key=lambda name: hints[name][0] != CLOCK_TIMES)  # the first to be used, if one is needed

    def defaults(without: list[str]) -> tuple[list[str], str | None]:
        usable = [name for name in free if name not in without]
        needed = (not x) + (y is None) - len(usable)
        usable = [name for name in free if name in usable + without[: max(needed, 0)]]
        last = y or next(reversed([name for name in usable if name not in table.dates] or usable), None)
        if y is None and re.fullmatch(r"x\d*", name_key(last or "")):  # as in y,x1,x2
            last = next((name for name in usable if name_key(name) == "y"), last)
        return x or [name for name in usable if name != last], last

    found_x, found_y = defaults(spare)
    if found_y is None or not found_x:
        reasons = [doubt.text for name, doubt in table.problems.items() if name not in table.names][:3]
        needs = f"A fit needs a numeric column for x and another for y, and the table has {_listed(table)}."
        raise InputError(" ".join([needs, *reasons]))
    unsure = [
        name for name, (what, sure) in hints.items() if what and not sure and name in (*found_x, found_y)
    ]
    other_x, other_y = defaults(spare + unsure)
    if (other_x, other_y) != (found_x, found_y):
        answers = {"unused": {"x": other_x, "y": other_y}, "fit": {"x": found_x, "y": found_y}}
        text = f"Column {quoted(unsure[0])} may hold {hints[unsure[0]][0]}, and not a quantity to fit."
        raise Ambiguous(Doubt(text, answers), table.lines)  # type: ignore[arg-type]
    unused = [name for name in spare if name not in (*found_x, found_y)]
    return found_x, found_y, [f"Left out column {quoted(name)} ({hints[name][0]})." for name in unused[:10]]


@np.errstate(all="ignore")
def _hint(table: Table, name: str) -> tuple[str, bool]:
    """What a column's name says it holds in place of a measurement, and whether two signs agree on it."""
    if name in table.spare:
        return table.spare[name], True
    key, values = name_key(name), table.columns[name]
    named = _COUNTER.fullmatch(key) and any(map(any, table.headings.values()))
    if named and (values % 1 == 0).all() and (np.diff(np.sort(values)).all() or values[0] == 1):
        return "row numbers", True
    if (copy := re.fullmatch(r"(.+) \(\d+\)", name)) and copy[1] in table.columns:
        return "a second series", False
    words, at, last = _words(name), table.names.index(name), name == table.names[-1]
    worded = any(map(_ERROR.fullmatch, words)) or key.startswith("σ")
    nearby, size = table.names[max(at - 10, 0) : at + 10], _size(values)
    stems = [_words(other) for other in nearby if worded or size < _size(table.columns[other]) / 3]
    derived = any(set() < set(stem) < set(words) for stem in stems)
    prefixed = any(stem and "".join(words) == sign + "".join(stem) for stem in stems for sign in "deusδσ")
    trailing = last and at > 1 and derived
    if (worded or prefixed or trailing) and not (values < 0).any():
        return "uncertainties", worded and (derived or prefixed)
    return "", False


def _size(values: Array) -> float:
    return np.fmax.reduce(abs(values[:: len(values) // 100 + 1]))


def _words(name: str) -> list[str]:
    """Of a column's name, without its unit."""
    return re.findall(
        r"[^\W_]+|±|\+/?-",
        re.sub(r"\s[(\[].*", "", name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|(?=[eE]rr)", " ", name))),
    )


def _column_or_number(table: Table, role: str, given: Any) -> str | float:
    if role == "weights" or given in table.columns:
        return _find(table, given)
    number = written(str(given))
    value = number.value("," if "," in number.digits else ".")
    return value if math.isfinite(value) and not (number.unit or number.wrapped) else _find(table, given)


def _find(table: Table, wanted: str, text: bool = False) -> str:
    """With `text`, a text column with few levels will do."""
    if not isinstance(wanted, str):
        raise InputError(f"A column is chosen by its name, not by {quoted(repr(wanted))}.")
    known = dict.fromkeys([*table.names, *table.problems, *table.texts])
    found = [wanted] if wanted in known else [name for name in known if name_key(name) == name_key(wanted)]
    found = found or [
        name for name in known if name_key(wanted) in map(name_key, table.headings.get(name, ()))
    ]
    if not found:
        raise InputError(f"There is no column {quoted(wanted)}. The table has {_listed(table)}.")
    if len(found) > 1:
        raise InputError(f"{quoted(wanted)} could mean {' or '.join(map(quoted, found))}: type it exactly.")
    if found[0] in table.texts:
        if not text:
            raise InputError(f"Column {quoted(found[0])} holds text, so it can only be an x.")
    elif found[0] not in table.names:
        raise InputError(table.problems[found[0]].text)
    return found[0]


def _listed(table: Table) -> str:
    return ", ".join(map(quoted, table.names[:20])) + (" and more" if len(table.names) > 20 else "")


def _check(role: str, given: str | float, values: Array) -> None:
    bad, rule = (
        (abs(values) > 1, "lie between -1 and 1") if role == "rho" else (values < 0, "not be negative")
    )
    where = f"column {quoted(given)} holds" if isinstance(given, str) else "it is"
    if bad.any():
        raise InputError(f"{role} must {rule}, but {where} {values[bad][0]:g}.")
    if role == "weights" and not values.any():
        raise InputError(f"weights must not all be zero, but {where} only zeros.")
