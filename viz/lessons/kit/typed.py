"""Numbers and matrices from the text of a link, a command line or a box."""

import re

from lsqlab.core.errors import InputError

_MOST_LETTERS = 20_000
_WRAPPING = re.compile(r"^\s*\w+\s*=|\\(?:begin|end)\{\w+\}|(?:np\.)?array")
_ROW_END = re.compile(r"[;\n\r]|\\\\|[\])]\s*,?\s*[\[(]")
_DECIMAL_COMMA = re.compile(r"(?![+−-]?[1-9]\d{0,2},\d{3}$)[^,]*,[^,]*")


def number_of(text: str) -> float:
    """A decimal or a fraction. An address turns the plus of 1e+5 into a space."""
    top, slash, bottom = re.sub(r"(?i)e (?=\d)", "e+", text.replace("−", "-")).partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{text:.40} is not a number") from None


def grid_of(text: str) -> list[list[float]]:
    """Rows of numbers, as a link, a spreadsheet, MATLAB, NumPy or TeX writes them."""
    if len(text) > _MOST_LETTERS:
        raise InputError("too long")
    rows = [row.strip(" \t,[]()") for row in _ROW_END.split(_WRAPPING.sub("", text))]
    return [[number_of(cell) for cell in _cells(row, "\t" in text or "&" in text)] for row in rows if row]


def _cells(row: str, tabbed: bool) -> list[str]:
    """A comma is a decimal mark only where something else parts the cells, and it cannot mark thousands."""
    if tabbed or re.search(r"[\d.] +[^ ,]", row):
        cells = [cell.strip(" ,") for cell in re.split(r"[\t&]" if tabbed else " +", row)]
        return [cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell for cell in cells]
    return row.split(",")
