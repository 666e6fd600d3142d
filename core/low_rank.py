"""The nearest matrix of lower rank (Eckart–Young–Mirsky)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .linalg import triangle


@dataclass(frozen=True, eq=False)
class LowRank:
    """A truncated SVD: matrix = left @ right."""

    matrix: Array
    error: float  # ‖C − matrix‖, in the Frobenius norm
    left: Array  # U·S, m × rank
    right: Array  # rank × n, with orthonormal rows
    sigma: Array  # all the singular values of C, largest first


def low_rank(C: ArrayLike, rank: int) -> LowRank:
    """The matrix nearest to C whose rank is at most `rank`; one of them, if the cut splits equal σ."""
    C = checks.matrix("C", C)
    rank = checks.whole("rank", rank, 0)
    m, n = C.shape
    checks.require("rank", rank, rank <= min(m, n), f"at most {min(m, n)} for a {m} × {n} matrix")
    _, sigma, Vt = np.linalg.svd(triangle(C), full_matrices=False)  # R has the same σ and V as C
    right = Vt[:rank]
    left = C @ right.T
    return LowRank(left @ right, math.hypot(*sigma[rank:]), left, right, sigma)
