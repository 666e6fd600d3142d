"""Which rows move a least-squares or ridge fit a lot."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import EPS
from .problem import prepare
from .sizes import length
from .spectrum import decompose


@np.errstate(all="ignore")
def influential_rows(
    A: ArrayLike,
    b: ArrayLike,
    lam: float = 0.0,
    *,
    weights: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> list[tuple[int, float]]:
    """Each such row with its Cook's distance r²h / (p s² (1 − h)²), the largest first.

    r is the row's residual, h its leverage, p the degrees of freedom and s the residual SD. A row is named
    if its distance is over 1. A wild value inflates s and so hides itself, so a row is also named if its
    distance is over 10 with the s of the other rows. The distance is infinite if the row alone settles part
    of the fit.
    """
    problem = prepare(A, b, weights, None, intercept, standardize)
    spectrum, data, w = decompose(problem.R, problem.floor), problem.data, problem.weights
    # The hat matrix is HHᵀ, with the intercept's part added.
    H = data[:, :-1] @ (spectrum.V / problem.scale[:, None] / np.hypot(spectrum.sigma, np.sqrt(lam)))
    total = len(data) if w is None else w.sum()
    leverage = np.einsum("ij,ij->i", H, H) + intercept * (1 if w is None else w) / total
    residuals = data[:, -1] - H @ (data[:, -1] @ H)
    size, p = length(residuals), leverage.sum()
    spare, rest = len(data) - p, 1 - leverage
    rounding = 1e-12 * length(data[:, -1]) + 10 * EPS * np.sqrt(total) * abs(problem.means[-1])
    rounding += problem.floor @ abs(spectrum.solve(problem.c, np.array([lam]))[0])
    if spare < 0.5 or size <= rounding:
        return []
    share = (residuals / size) ** 2 / rest  # of the sum of squares, which goes if the row goes
    distances = np.where(rest > 1e-10, share * leverage / rest * spare / p, np.inf)
    named = (distances > 1) | ((spare > 2.5) & (distances * (spare - 1) / spare > 10 * (1 - share)))
    rows = np.arange(len(data)) if weights is None else np.flatnonzero(np.asarray(weights))
    return sorted(
        zip(rows[named].tolist(), distances[named].tolist(), strict=True), key=lambda pair: -pair[1]
    )
