"""Two numbers shown beside their sum."""

import math
from decimal import ROUND_FLOOR, Decimal

from lsqlab.viz.kit import Reading, digits


def addends(first: float, second: float, total: str) -> tuple[str, str]:
    """Two parts, neither negative, to the last place of `total`, which is their sum as it is shown.

    Rounded one by one, 11.775 + 1.575 = 13.35 may read 11.77 + 1.57. So both are rounded down, and what
    the total still lacks goes to the part that lost more. Each stays within one unit of the last place.
    """
    if not math.isfinite(first + second):
        return digits(first), digits(second)
    shown = Decimal(total)
    power = int(total.partition("e")[2] or 0)
    exact = [Decimal(f"{part:.12g}") for part in (first, second)]  # so rounding error breaks no tie
    parts = [part.quantize(shown, ROUND_FLOOR) for part in exact]
    unit = Decimal(1).scaleb(int(shown.as_tuple().exponent))
    while sum(parts) < shown:
        parts[exact[1] - parts[1] > exact[0] - parts[0]] += unit
    one, other = (f"{part.scaleb(-power):f}" + (f"e{power}" if power else "") for part in parts)
    return Reading.of(first, one), Reading.of(second, other)
