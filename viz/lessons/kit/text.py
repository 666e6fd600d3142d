"""Numbers as the page shows them."""

import math
from typing import Self, SupportsFloat

MISSING = "—"


class Reading(str):
    """A number's text, which keeps the number as `value`, so that the two cannot disagree."""

    value: float

    @classmethod
    def of(cls, value: float, text: str) -> Self:
        reading = cls(text)
        reading.value = value
        return reading


def fixed(value: SupportsFloat | None, decimals: int = 4, scale: float = 1.0) -> str:
    """A constant number of decimals, so digits hold still while a slider moves.

    `scale` is the size that the quantity usually has. Far from 1, significant digits are shown instead.
    """
    if value is None or math.isnan(value):
        return MISSING
    value = float(value)
    if not (0.05 <= scale < 1e4 and abs(value) < 1e5):
        return digits(value, decimals + 1)
    return Reading.of(value, f"{value:z.{decimals}f}")


def digits(value: SupportsFloat | None, count: int = 3) -> str:
    """`count` significant digits, with an exponent only where the number would be long."""
    if value is None or math.isnan(value):
        return MISSING
    return Reading.of(float(value), _significant(float(value), count))


def short(value: float, count: int = 4) -> str:
    """At most `count` significant digits, with no trailing zeros: for settings and matrix entries."""
    if math.isnan(value):
        return MISSING
    mantissa, marker, exponent = _significant(float(value), count).partition("e")
    trimmed = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    return Reading.of(float(value), trimmed + marker + exponent)


def _significant(value: float, count: int) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{count - 1}e}".split("e")
    power = int(exponent)
    return f"{value:.{max(count - 1 - power, 0)}f}" if -4 < power < 5 else f"{mantissa}e{power}"
