"""Numbers that stand for a missing reading, as -999 and 65535 do."""

import math
import re

import numpy as np

from lsqlab.viz.data.arithmetic import is_detached, miss
from lsqlab.viz.data.dataset import Array


def find_code(values: Array, nearby: Array) -> float | None:
    """A value that stands out in a column. The more made up it looks, the less it need stand out."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    for code in (-999, 999, -9999, 9999):
        count = np.count_nonzero(values == code) if low < code <= high else 0
        often = count > (0 if code < 0 < high else 2)
        if often and 2 * count > np.count_nonzero(abs(values - code) < 10):
            return code
    for end, rest in ((low, values[values > low]), (high, values[values < high])):
        small = abs(rest) < abs(end) / 10
        if np.count_nonzero(~small) < len(rest) / 2 and np.allclose(abs(rest[~small]), abs(end), rtol=0.01):
            rest = rest[small]  # codes come in families, such as 998 and 999, or ±1e30
        if len(rest) > 1 and _stands_out(end, values, rest, nearby):
            return float(end)
    return None


def _stands_out(end: float, values: Array, rest: Array, nearby: Array) -> bool:
    least, most = rest.min(), rest.max()
    spans = min(abs(end - least), abs(end - most)) / (most - least)  # infinite if the rest are alike
    lone_sign = end < 0 <= least
    figures = f"{abs(end):.10e}".partition("e")[0].replace(".", "").rstrip("0")
    nines = abs(end) > (9 if lone_sign else 90) and re.fullmatch(r"99+(25)?", figures)
    if nines and (lone_sign or spans > 2):
        return True
    large = abs(end) > 100 and (re.fullmatch(r"(\d)\1\1+|99+[78]?", figures) or _ends_a_range(end))
    if (5 if large else 10 if lone_sign else 1e4) < spans < math.inf and (large or len(rest) > 2):
        return True
    # Zero is as often the start of a series, or one of two categories.
    zero = end == 0 != values[0] and 0.5 < spans < math.inf and len(rest) > 0.8 * np.isfinite(values).sum()
    if not (large or zero or (lone_sign and end in (-1, -9))):
        return False
    these = values == end
    sample = rest[:: len(rest) // 30 + 1]
    repeated = these.sum() > 1 and len(np.unique(sample)) > 0.7 * len(sample)
    return bool((repeated and is_detached(end, rest)) or (not large and _is_off_trend(values, these, nearby)))


def _is_off_trend(values: Array, these: np.ndarray, nearby: Array) -> bool:
    """Whether another column puts the first of `these` low values among the rest, far from where it is."""
    first = these.argmax()
    misses = (
        miss(np.array([other[first], values[first]]), np.array([other, values])[:, ~these])
        for other in nearby
    )
    return any(errors > 10 and height > np.nanmin(values[~these]) for errors, height in misses)


def _ends_a_range(value: float) -> bool:
    """Whether it is at the end of the whole numbers that some bits can hold, as 1023 and -32768 are."""
    return math.frexp(abs(value) + 1)[0] == 0.5 or math.frexp(value)[0] == -0.5
