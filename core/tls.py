"""Total least squares: the smallest change to both A and b that makes Ax = b solvable."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .errors import NoAnswer
from .linalg import resolved_svd, rounding, triangle
from .sizes import column_norms, length, refusing_overflow


@dataclass(frozen=True, eq=False)
class TLSFit:
    """The answer and the corrections, for which (A + delta_A) x = b + delta_b."""

    x: Array
    sigma: float  # the smallest singular value of C = [−b A], and the Frobenius norm of the corrections
    delta_A: Array
    delta_b: Array
    v: Array  # the last right singular vector of C, a positive multiple of (1, x)


@refusing_overflow
def tls(A: ArrayLike, b: ArrayLike) -> TLSFit:
    """Total least squares with no intercept, for equal and independent errors in every entry.

    Raises NoAnswer with the reason "no_tls_solution" or "not_unique".
    """
    A = checks.matrix("A", A)
    b = checks.vector("b", b, len(A))
    C = np.empty((len(A), A.shape[1] + 1), order="F")
    C[:, 0], C[:, 1:] = -b, A
    sigma, v = last_direction(C)
    moved = C @ v
    return TLSFit(v[1:] / v[0], sigma, np.outer(-v[1:], moved).T, v[0] * moved, v)


def last_direction(C: Array) -> tuple[float, Array]:
    """The TLS kernel: the smallest singular value of C = [−b A] and its right vector, with v₀ > 0."""
    m, n = C.shape
    R = triangle(C)
    norms = column_norms(R)
    tolerance, units = rounding(m, n), np.where(norms > 0, norms, 1.0)
    _, sigma, V = resolved_svd(R, tolerance * norms)
    if len(sigma) == n:
        smallest, v = float(sigma[-1]), V[:, -1]
        spread = np.abs(V[:, -2:]).T @ norms  # the size of the terms whose sum is each σ
        gap = sigma[-2] - smallest
        repeated = gap <= tolerance * spread.sum()
    else:  # an exact fit
        v = np.linalg.svd(R / units)[2][-1] / units
        smallest, v, repeated = 0.0, v / length(v), len(sigma) < n - 1
    if repeated:
        raise NoAnswer(
            "The smallest singular value of [−b A] is repeated, so many answers are equally good. "
            "Add rows that favour one direction, or drop a redundant column.",
            "not_unique",
        )
    shares = np.abs(v) * units
    if shares[0] <= 16 * tolerance * shares.sum():
        raise NoAnswer(
            "The cheapest correction makes the columns of A dependent and leaves b out, so no x fits. "
            "Drop the weakest column of A, or use ridge.",
            "no_tls_solution",
        )
    return smallest, v if v[0] > 0 else -v
