"""Numbers that are known to stand for a missing reading."""

import numpy as np

from lsqlab.viz.data.dataset import Array

_NINES = (999, 9999, 99999, 999999, 999.9, 9999.9)
NEGATIVE_CODES = [-code for code in (*_NINES, 9.99, 99, 99.9, 99.99, 999.99, 999.25, 32768, 9.9e37)]
POSITIVE_CODES = [*_NINES, 32767, 65535, 9.96921e36, 9.9e37, 9.91e37]


def find_code(values: Array) -> float | None:
    """A negative code anywhere, or a positive one on top. The 999 of a count that passes 998 is no code."""
    top = np.fmax.reduce(values)
    for code in np.unique(values[np.isin(values, [*NEGATIVE_CODES, *[top] * (top in POSITIVE_CODES)])]):
        beside = values[abs(values - code) <= 1]
        if 2 * np.isin(beside, NEGATIVE_CODES + POSITIVE_CODES).sum() > len(beside):
            return float(code)
    return None
