"""Cells that cannot be read, or that read as a number which their author may not have meant."""

import math

import numpy as np

from lsqlab.viz.data.cells import DATE, NUMBER, TIME, tidy, written
from lsqlab.viz.data.codes import find_code
from lsqlab.viz.data.columns import MARKS, Column
from lsqlab.viz.data.dataset import Array
from lsqlab.viz.data.doubts import Answers, Doubt, quoted
from lsqlab.viz.data.grid import Grid
from lsqlab.viz.data.options import Lines

_SLIP = "Correct it if it is a slip."


def find_suspect(column: Column, values: Array, lines: Lines, grid: Grid) -> Doubt | None:
    """The doubt about a column's first such cell."""
    if not (found := _untrusted(column, values)):
        return None
    rows, words, answers = found
    line = int(lines[rows.argmax()])
    cell = tidy(grid.cells(line)[column.place])
    if not words:
        words, answers = _unread(column, cell)
    if answers is not None:
        answers |= {"missing": {"missing": [cell]}, "skip": {"skip": [line]}}
    text = f"Line {line} has {quoted(cell)} in column {quoted(column.name)}, {words}"
    return Doubt(text, answers or {}, line, column.name)


def _untrusted(column: Column, values: Array) -> tuple[np.ndarray, str, Answers | None] | None:
    """Which rows, why, and how to settle it, if any answer can. Cells that were not read have no reason."""
    if np.isinf(values).any():
        return np.isinf(values), "", {}
    if column.kind == TIME and np.nanmax(values) < 3600 * (60 if column.bare else 24):
        back = np.diff(values, prepend=0) < -43_200
        words = "so the clock may have passed midnight. Add the dates, or count the hours on past 24."
        return (back, words, None) if back.any() else None
    if column.grouped and all(column.grouped.values()) and not column.options.decimal:
        lone = np.isin(values, list(column.grouped))
        if lone.any() and (not column.decimal or (values % 1 > 0).any()):
            words = "where the sign could mark thousands. If it is a decimal mark, correct it."
            return lone, words, {"thousands": {"decimal": column.decimal or "."}}
    coded = column.kind.startswith(NUMBER) and "none" not in column.options.missing
    if coded and (code := find_code(values)) is not None:
        words = "which is often a code for a missing reading."
        return values == code, words, {"real": {"missing": ["none"]}}
    return None


def _unread(column: Column, cell: str) -> tuple[str, Answers]:
    number = written(cell)
    if column.kind in (DATE, TIME):
        return f"which is not a {column.kind} like the others. {_SLIP}", {}
    if number.unit != column.unit or not number.marks():
        return f"which is not a number{f' in {column.unit}' * bool(column.unit)}. {_SLIP}", {}
    if math.isfinite(number.value(column.decimal)):
        signs: Answers = {sign: {"brackets": sign} for sign in ("negative", "positive")}
        return "which may or may not be a negative number.", signs
    mark = "comma" if column.decimal == "," else "point"
    other = {code: way for code, way in MARKS.items() if code != f"decimal_{mark}"}
    return f"which does not fit the decimal {mark} of this table. {_SLIP}", other
