"""Where a slider can rest: round numbers, evenly spread."""

import math

import numpy as np

_DECADE_PARTS = [
    (1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8),
    (1, 1.5, 2, 3, 4, 5, 7),
    (1, 1.6, 2.5, 4, 6.3),
    (1, 2, 5),
    (1, 3),
    (1,),
]


def tidy(value: float) -> float:
    """Without rounding error in the last digits, so that it reads well in an address."""
    return float(f"{value:.12g}")


def log_stops(low: float, high: float, most: int = 60, zero: bool = True) -> list[float]:
    """About `most` stops at the most from `low` to `high`, after an exact 0."""
    first, last = math.log10(low), math.log10(high)
    parts = next((p for p in _DECADE_PARTS if len(p) * (last - first) <= most), _DECADE_PARTS[-1])
    stops = (float(f"{part}e{k}") for k in range(math.floor(first), math.ceil(last) + 1) for part in parts)
    return [0.0] * zero + [stop for stop in stops if tidy(low) <= stop <= tidy(high)]


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less than this."""
    return log_stops(least, 15 * least, most=4, zero=False)[0]


def even_stops(low: float, high: float, step: float | None = None) -> list[float]:
    """Stops a `step` apart; by default the round step that gives about ten."""
    step = step or round_step((high - low) / 15.01)
    counts = np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [tidy(count * step) for count in counts]
