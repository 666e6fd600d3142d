"""Cells that cannot be read, or that read as a number which their author may not have meant."""

import math
import re

import numpy as np

from lsqlab.viz.data.cells import DATE, NUMBER, TIME, tidy, written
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
    answers |= {"It marks a missing value": {"missing": [cell]}, "Leave the row out": {"skip": [line]}}
    return Doubt(f"Line {line} has {quoted(cell)} in column {quoted(column.name)}, {words}", answers, line)


def _untrusted(column: Column, values: Array) -> tuple[np.ndarray, str, Answers] | None:
    """Which rows, why, and how to settle it. The reason is empty for cells that were not read."""
    if np.isinf(values).any():
        return np.isinf(values), "", {}
    if column.kind == TIME and np.nanmax(values) < 3600 * (60 if column.bare else 24):
        back = np.diff(values, prepend=0) < -43_200
        words = "so the clock may have passed midnight. Add the dates, or count the hours on past 24."
        return (back, words, {}) if back.any() else None
    if column.grouped and all(column.grouped.values()) and not column.options.decimal:
        lone = np.isin(values, list(column.grouped))
        if lone.any() and (not column.decimal or (values % 1 > 0).any()):
            words = "where the sign could mark thousands. If it is a decimal mark, correct it."
            return lone, words, {"It marks thousands": {"decimal": column.decimal or "."}}
    if column.kind.startswith(NUMBER) and "none" not in column.options.missing and (code := _code(values)):
        words = "far from the rest, like a code for a missing reading."
        return values == code, words, {"It is a real reading": {"missing": ["none"]}}
    return None


def _unread(column: Column, cell: str) -> tuple[str, Answers]:
    number = written(cell)
    if column.kind in (DATE, TIME):
        return f"which is not a {column.kind} like the others. {_SLIP}", {}
    if number.unit != column.unit or not number.marks():
        return f"which is not a number{f' in {column.unit}' * bool(column.unit)}. {_SLIP}", {}
    if math.isfinite(number.value(column.decimal)):
        signs: Answers = {f"It is {sign}": {"brackets": sign} for sign in ("negative", "positive")}
        return "which may or may not be a negative number.", signs
    mark = "comma" if column.decimal == "," else "point"
    other = {words: way for words, way in MARKS.items() if mark not in words}
    return f"which does not fit the decimal {mark} of this table. {_SLIP}", other


def _code(values: Array) -> float | None:
    """A value that stands apart from the rest. One like -999 or 65535 need not stand so far."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    for code in (-999, -9999):
        if low < code and 2 * np.sum(values == code) > np.sum(abs(values - code) < 50) and high > 0:
            return code
    for end, rest in ((low, values[values > low]), (high, values[values < high])):
        small = abs(rest) < abs(end) / 10
        if np.count_nonzero(~small) < len(rest) / 2 and np.allclose(abs(rest[~small]), abs(end), rtol=0.01):
            rest = rest[small]  # codes come in families, such as 998 and 999, or ±1e30
        if len(rest) < 2:
            continue
        gap, span = min(abs(end - rest.min()), abs(end - rest.max())), np.ptp(rest)
        figures = f"{abs(end):.10e}".partition("e")[0].replace(".", "").rstrip("0")
        lone_sign = end < 0 <= rest.min()
        if abs(end) > (9 if lone_sign else 90) and re.fullmatch(r"99+(25)?", figures):
            apart = lone_sign or gap > 2 * span
        elif lone_sign and end in (-1, -9):  # a series may well start there, but seldom repeats it
            apart = gap > 10 * span > 0 or (np.sum(values == end) > 1 and gap > rest.min() > span / 10 > 0)
        elif abs(end) > 100 and re.fullmatch(r"(\d)\1\1+|99+[78]|3276[78]|65535|214748364[78]", figures):
            apart = gap > 5 * span > 0
        else:
            apart = len(rest) > 2 and gap > (10 if lone_sign else 1e4) * span > 0
        if apart:
            return float(end)
    return None
