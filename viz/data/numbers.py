"""Numbers as people write them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from lsqlab.viz.data.dataset import Array

_MISSING_WORDS = (
    "|-|--|---|.|..|...|?|na|n/a|n.a.|nan|<na>|nat|null|none|nil|missing|nd|n.d.|\\n"
    "|#n/a|#nv|#div/0!|#value!|#ref!|#num!|#name?|#null!"
)
MISSING = frozenset(_MISSING_WORDS.split("|"))
_AS_NAN = {form: "nan" for word in MISSING for case in (word, word.upper()) for form in (case, f" {case}")}
_PLAIN_SIGNS = str.maketrans("−–—’", "---'")
_FOR_FLOAT = str.maketrans("dD", "ee", ", '")  # Fortran writes 1.5D+03
_SWAP = bytes.maketrans(b".,", b",.")
_ALL_ONES = bytes.maketrans(b"0123456789", b"1" * 10)

# These patterns take the decimal mark to be a point. Text with a decimal comma is swapped first.
_GROUPED = r"[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}"
_NUMBER = re.compile(rf"[+-]?(?:(?:{_GROUPED}|\d+)(?:\.\d*)?|\.\d+)(?:[eEdD][+-]?\d+)?")
_LEADING_ZERO = re.compile(r"\n[ +-]*0\d*,")
_WITH_UNIT = re.compile(r"[-+(]*(?:([$€£¥₹]) ?[-\d.,' ]+|[\d.,' ]*\d ?((?:[^\W\d]|[%°$€£¥₹])[^\s)]{0,7}))\)?")


def tidy(cell: str) -> str:
    """Without padding, full-width digits, no-break spaces or typographic signs."""
    if not cell.isascii():
        # Superscripts are left alone, or 10³ would become 103.
        cell = "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹" else unicodedata.normalize("NFKC", c) for c in cell)
        cell = cell.translate(_PLAIN_SIGNS)
    return cell.strip().strip("\"'").strip()


def is_missing(cell: str) -> bool:
    return tidy(cell).lower() in MISSING


def swap_marks(text: str) -> str:
    """Exchange points and commas."""
    return text.encode().translate(_SWAP).decode()


def unit_of(cell: str) -> str:
    """The currency sign or unit of a cell such as $12, 12% or 12 kg; otherwise nothing."""
    cell = tidy(cell)
    match = len(cell) < 50 and not _NUMBER.fullmatch(cell.replace(",", ".")) and _WITH_UNIT.fullmatch(cell)
    return (match[1] or match[2]) if match else ""


def number(cell: str, decimal: str, unit: str = "") -> float:
    """The value of a cell: NaN if it is missing, and infinity if it cannot be read."""
    cell = tidy(cell)
    if cell.lower() in MISSING:
        return math.nan
    if unit:
        if unit_of(cell) != unit:
            return math.inf
        cell = "".join(part.strip() for part in cell.rsplit(unit, 1))
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    if decimal == ",":
        cell = swap_marks(cell)
    if not _NUMBER.fullmatch(cell):
        return math.inf
    return float(cell.translate(_FOR_FLOAT))


def is_number(cell: str, unit: str = "") -> bool:
    """Whether the cell is a number with either decimal mark."""
    return any(math.isfinite(number(cell, decimal, unit)) for decimal in ".,")


def numbers(cells: Sequence[str], decimal: str, unit: str = "") -> Array:
    """`number` of every cell, in bulk where they are all in the commonest forms."""
    text = "\n".join(cells)
    bare = not unit
    for edge in (f"{unit}\n", f"\n{unit}") if unit else ():
        if not bare and f"\n{text}\n".count(edge) == len(cells):
            text, bare = f"\n{text}\n".replace(edge, "\n")[1:-1], True
    text = swap_marks(text) if decimal == "," else text
    text = text.replace("\xa0", ",").replace("\u202f", ",").replace("−", "-")
    if bare and "_" not in text and ("," not in text or _only_thousands(text)):
        plain = text.replace(",", "").split("\n")
        if len(plain) == len(cells):
            with suppress(ValueError):
                return np.fromiter(map(float, map(_AS_NAN.get, plain, plain)), float, len(plain))
    return np.array([number(cell, decimal, unit) for cell in cells])


def _only_thousands(text: str) -> bool:
    """Whether every comma separates thousands. Lines that differ only in their digits are checked once."""
    shapes = set(text.encode().translate(_ALL_ONES).decode().split("\n"))
    grouped = all(_NUMBER.fullmatch(shape.strip()) for shape in shapes if "," in shape)
    return grouped and not _LEADING_ZERO.search("\n" + text)
