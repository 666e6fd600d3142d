"""A day's temperatures with a gap in the readings, and three penalty matrices to fill it."""

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz import kit
from lsqlab.viz.kit import Array

HOURS = np.linspace(0, 24, 49)
TRUTH = 14 + 0.25 * (HOURS - 12) + 6 * np.cos(2 * np.pi * (HOURS - 13) / 24)
GAP = (8, 17.5)
SEEN = (GAP[0] >= HOURS) | (GAP[1] <= HOURS)
A = np.eye(len(HOURS))[SEEN]
ORDERS = (0, 1, 2)
_SEED, _PRIOR_SEED, _PRIOR_DRAWS = 8, 2_000_011, 4


def penalty(order: int, size: int = len(HOURS)) -> Array:
    """The identity, or the first or second difference."""
    return np.diff(np.eye(size), order, axis=0)


def measure(noise: float, draw: int) -> Array:
    return A @ TRUTH + noise * kit.normal(_SEED + draw, len(A))


def solve(order: int, b: Array, lam: float) -> Array:
    return ridge(A, b, lam, penalty=penalty(order)).x


def prior_draws(order: int, draw: int) -> Array:
    """Rows x for which Lx is white noise. L's null space is free, so each is centred. They span ±1."""
    rows = kit.normal(_PRIOR_SEED + draw, _PRIOR_DRAWS, len(HOURS))
    for _ in range(order):
        rows = rows.cumsum(axis=1)
        rows = rows - rows.mean(axis=1, keepdims=True)
    return rows / abs(rows).max()
