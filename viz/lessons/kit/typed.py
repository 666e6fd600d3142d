"""Numbers and matrices from the text of a link, a command line or a box."""

import math
import re
from contextlib import suppress
from statistics import mode

from lsqlab.core.errors import InputError

_MOST_LETTERS = 20_000
_WRAPPING = re.compile(r"^\s*\w+\s*=|\\(?:begin|end)\{\w+\}|(?:np\.)?array")
_ROW_END = re.compile(r"[;\n\r]|\\\\|[\])]\s*,?\s*[\[(]")
_DECIMAL_COMMA = re.compile(r"(?![+−-]?[1-9]\d{0,2},\d{3}$)[^,]*,[^,]*")


class BadRow(InputError):
    """A slip in one row of a typed matrix. Its sentence names the row."""


def number_of(text: str) -> float:
    """A decimal or a fraction. An address turns the plus of 1e+5 into a space."""
    top, slash, bottom = re.sub(r"(?i)e (?=\d)", "e+", text.replace("−", "-")).partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{text:.40} is not a number") from None


def grid_of(text: str) -> list[list[float]]:
    """Equal rows of numbers, as a link, a spreadsheet, MATLAB, NumPy or TeX writes them."""
    return _numbers([_cells(row, "\t" in text or "&" in text) for row in _rows(text)])


def column_of(text: str) -> list[list[float]]:
    """As `grid_of`, where one row or one column is wanted. In a bare column, a comma is a decimal mark."""
    rows = _rows(text)
    if (
        len(rows) > 1
        and not re.search(r"[\])]\s*,?\s*[\[(]", text)
        and not re.search(r"[\s&]", "".join(rows))
    ):
        return _numbers([_cells(row, tabbed=True) for row in rows])
    return grid_of(text)


def _rows(text: str) -> list[str]:
    if len(text) > _MOST_LETTERS:
        raise InputError("too long")
    rows = [row.strip(" \t,[]()") for row in _ROW_END.split(_WRAPPING.sub("", text))]
    return [row for row in rows if row]


def _numbers(rows: list[list[str]]) -> list[list[float]]:
    grid = [[_entry(cell, place) for cell in row] for place, row in enumerate(rows, 1)]
    lengths = [len(row) for row in grid]
    usual = mode(lengths) if lengths else 0
    for place, length in enumerate(lengths, 1):
        if length != usual:
            count = "1 number" if length == 1 else f"{length} numbers"
            raise BadRow(f"Row {place} has {count}, but row {lengths.index(usual) + 1} has {usual}.")
    return grid


def _entry(cell: str, row: int) -> float:
    with suppress(ValueError):
        if math.isfinite(number := number_of(cell)):
            return number
    raise BadRow(f"In row {row}, “{cell:.40}” is not a number." if cell else f"Row {row} has an empty cell.")


def _cells(row: str, tabbed: bool) -> list[str]:
    """A comma is a decimal mark only where something else parts the cells, and it cannot mark thousands."""
    if tabbed or re.search(r"[\d.] +[^ ,]", row):
        cells = [cell.strip(" ,") for cell in re.split(r"[\t&]" if tabbed else " +", row)]
        return [cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell for cell in cells]
    return row.split(",")
