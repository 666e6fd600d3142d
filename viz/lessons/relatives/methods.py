"""Five ways to regularise the blur, each set to keep about the same number of singular vectors."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from lsqlab.core import cgls, filter_factors, landweber, truncated_tls
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Mark
from lsqlab.viz.lessons.shared import deblur
from lsqlab.viz.lessons.shared.deblur import SIGMA, VT, A, U

METHODS = {
    "ridge": "Ridge",
    "tsvd": "Truncated SVD",
    "landweber": "Landweber",
    "cgls": "CGLS",
    "ttls": "Truncated TLS",
}
OMEGA = 0.5
NOISE = 0.02
KEPT = range(7, 28)
"""One step of either iteration already keeps about seven."""
NUMBERS = np.arange(1, len(SIGMA) + 1)


@lru_cache(maxsize=256)
def landweber_factors(steps: int) -> Array:
    """They depend on the singular values alone."""
    return landweber(np.diag(SIGMA), SIGMA, steps, omega=OMEGA).filter_factors


def factors(method: str, setting: float, b: Array) -> Array:
    """The filter factors at the method's own setting: a λ, a rank or a count of steps."""
    if method == "ridge":
        return filter_factors(SIGMA, setting)
    if method == "tsvd":
        return 1.0 * (setting >= NUMBERS)
    if method == "landweber":
        return landweber_factors(int(setting))
    return (cgls if method == "cgls" else truncated_tls)(A, b, int(setting)).filter_factors


@cache
def settings(method: str) -> dict[int, float]:
    """For each count in `KEPT`, that rank, or the round setting whose filter factors add up nearest to it.

    CGLS is matched on the opening data, so that its steps hold still while the noise changes.
    """
    if method in ("tsvd", "ttls"):
        return {kept: kept for kept in KEPT}
    ranges: dict[str, Sequence[float]] = {
        "ridge": kit.log_stops(1e-5, 10, zero=False)[::-1],
        "landweber": sorted({round(stop) for stop in kit.log_stops(1, 1e5, zero=False)}),
        "cgls": range(1, 27),
    }
    offered, b = ranges[method], deblur.measure(NOISE, 0)
    sums = np.maximum.accumulate([factors(method, setting, b).clip(0, 1).sum() for setting in offered])
    return {kept: offered[int(abs(sums - kept).argmin())] for kept in KEPT}


def answer(phi: Array, b: Array) -> Array:
    """x = Σ φᵢ (uᵢ·b)/σᵢ vᵢ. Rows of filter factors give rows of answers."""
    return (phi * (b @ U) / SIGMA) @ VT


@lru_cache(maxsize=64)
def errors(method: str, chosen: tuple[float, ...], noise: float, draw: int) -> list[float]:
    """The error at each of these settings."""
    b = deblur.measure(noise, draw)
    each = {setting: deblur.relative_error(answer(factors(method, setting, b), b)) for setting in {*chosen}}
    return [each[setting] for setting in chosen]


def error_curve(method: str, noise: float, draw: int) -> Mark:
    return kit.xy(KEPT, errors(method, tuple(settings(method).values()), noise, draw))
