"""How many digits survive each way of solving the same ridge problem."""

from fractions import Fraction
from typing import Any

import numpy as np

from lsqlab.core import ridge

POWERS = np.arange(-8, 0.1, 0.5)


def _by_normal_equations(gap: Any, b: Any, lam: Any) -> list[Any]:
    """Cramer's rule on AᵀA + λI: exact on fractions, and a warning on floats."""
    corner = 1 + gap
    p, q, r = 2 + lam, 1 + corner, 1 + corner * corner + lam
    u, v = b[0] + b[1], b[0] + corner * b[1]
    determinant = p * r - q * q
    return [(u * r - q * v) / determinant, (p * v - q * u) / determinant] if determinant else [0, 0]


def correct_digits(gap: float) -> tuple[float, float]:
    """By the stacked system and by the normal equations, at λ = gap²/100: the worst of a dozen b."""
    gap, lam = (1 + gap) - 1, gap**2 / 100
    A = np.array([[1, 1], [1, 1 + gap]])
    worst = np.full(2, 1e-16)
    for share in np.linspace(0.1, 1.9, 12):
        b = (A @ [share, 2 - share]).tolist()
        exact = np.array(_by_normal_equations(Fraction(gap), [*map(Fraction, b)], Fraction(lam)), dtype=float)
        answers = np.array([ridge(A, b, lam).x, _by_normal_equations(gap, b, lam)])
        worst = np.maximum(worst, np.linalg.norm(answers - exact, axis=1) / np.linalg.norm(exact))
    stacked, normal = np.maximum(-np.log10(worst), 0)
    return stacked, normal


def condition(gap: float) -> float:
    return float(np.linalg.cond(np.array([[1, 1], [1, 1 + gap]])))
