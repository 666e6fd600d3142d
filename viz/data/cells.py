"""What one cell holds: numbers as people write them."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from lsqlab.viz.data.dates import CLOCK, looks_like_date

TEXT, DATE, TIME, NUMBER = "text", "date", "time", "number "
MONEY = re.compile(r"[$¢-¥₠-₿]")

_MISSING = re.compile(
    r"[-.?*#_/]*|n/?a|n\.[ad]\.|nd|na[nt]|<na>|null|none|nil|missing|\\n"
    r"|#\S+[!?]|#[^\W\d]/?[^\W\d]|err:\d+",  # a spreadsheet's errors, in any language
    re.IGNORECASE,
)
_PLAIN = str.maketrans("−–—’", "---'", "\0")
SWAP = str.maketrans(".,", ",.")
_SHAPE = str.maketrans("0123456789", "1" * 10)
_FOR_FLOAT = str.maketrans("dD", "ee", ", '")  # Fortran writes 1.5D+03
_GROUPED = r"[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}"
_NUMBER = re.compile(rf"[+-]?(?:(?:{_GROUPED}|\d+)(?:\.\d*)?|\.\d+)(?:[eEdD][+-]?\d+)?")
_WRAPPED = re.compile(r"([^\d(]*)\(([^()]+)\)(\D*)|(.*\d)-")
_PARTS = re.compile(
    rf"([-+]?)({MONEY.pattern}?) ?([-+]?[\d.,' ]*\d\.?(?:[eEdD][-+]?\d+)?)"
    rf" ?((?:[^\W\d]|[%‰°]|{MONEY.pattern})[^\s()]{{0,7}})?"
)


class Written(NamedTuple):
    """A number taken apart. It is `wrapped` if written as (2) or 2-."""

    digits: str = ""
    unit: str = ""
    wrapped: bool = False

    def value(self, decimal: str | None) -> float:
        """Infinity if the digits make no number with this decimal mark."""
        digits = self.digits.translate(SWAP) if decimal == "," else self.digits
        return float(digits.translate(_FOR_FLOAT)) if _NUMBER.fullmatch(digits) else math.inf

    def marks(self) -> str:
        """The decimal marks with which it is a number."""
        return "".join(mark for mark in ".," if math.isfinite(self.value(mark)))


def tidy(cell: str) -> str:
    """Without padding, full-width digits, no-break spaces or typographic signs."""
    if not cell.isascii():  # superscripts are left alone, or 10³ would become 103
        cell = "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹" else unicodedata.normalize("NFKC", c) for c in cell)
    return cell.translate(_PLAIN).strip().strip("\"'").strip()


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(tidy(cell)))


def written(cell: str) -> Written:
    cell = re.sub(r" ?(±|\+/-) ?[\d.,]+|(?<=\d)\(\d+\)", "", tidy(cell)) if len(cell) < 200 else ""
    wrapped = _WRAPPED.fullmatch(cell)
    parts = _PARTS.fullmatch("".join(wrapped.groups("")) if wrapped else cell)
    if not parts or (parts[4] or "a")[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
        return Written()
    return Written(parts[1] + parts[3], parts[2] + (parts[4] or ""), bool(wrapped))


def kind(cell: str) -> str:
    """TEXT, DATE, TIME, or NUMBER followed by its unit. Empty for a missing value."""
    return _kind(cell[:200].translate(_SHAPE))


@lru_cache(maxsize=4096)
def _kind(shape: str) -> str:
    if is_missing(shape):
        return ""
    if looks_like_date(tidy(shape)):
        return DATE
    if CLOCK.fullmatch(tidy(shape)):
        return TIME
    number = written(shape)
    return NUMBER + number.unit if number.marks() else TEXT


def is_value(cell: str) -> bool:
    return kind(cell) not in ("", TEXT)
