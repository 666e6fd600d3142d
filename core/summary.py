"""What a lab report says of a least-squares or ridge fit: its errors, its scatter and its conditioning."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .problem import Problem, prepare
from .ridge import _solve
from .sizes import column_norms, length
from .spectrum import decompose


@dataclass(frozen=True, eq=False)
class Summary:
    """`ridge`'s answer with its statistics. None stands for a value that is undefined."""

    x: Array
    intercept: float
    rank: int
    unique: bool
    dof: float  # Σσ²/(σ² + λ): how many coefficients are in effect fitted, not counting the intercept
    errors: Array | None  # standard errors of x; None for λ > 0, where they would hide the bias
    intercept_error: float | None
    residual_sd: float | None  # of a row of weight 1; None if the fit leaves no row to spare
    r2: float | None  # about the mean with an intercept, and about zero without
    condition: float | None  # of the weighted [1 A], or of the standardised A; None if columns are dependent


def summarize(
    A: ArrayLike,
    b: ArrayLike,
    lam: float = 0.0,
    *,
    weights: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> Summary:
    """Fit as `ridge` does, and estimate the noise from the residuals.

    A weight is taken as 1/variance up to a common factor, so scaling all the weights changes no error.
    """
    lam = checks.number("lam", lam, least=0)
    problem = prepare(A, b, weights, None, intercept, standardize)
    with np.errstate(all="ignore"):
        z, rank, unique = _solve(problem, lam)
        x, constant = problem.restore(z)
        sigma = decompose(problem.R, problem.floor).sigma if lam else np.ones(rank)
        dof = float(np.sum(1 / (1 + lam / sigma / sigma)))
    checks.require("The answer", x, np.isfinite(x), "small enough to store")
    rows, n = len(problem.data), len(x)
    total = rows if problem.weights is None else float(problem.weights.sum())
    miss, spread = length(problem.R @ z - problem.c), length(problem.c)
    spare = rows - dof - problem.intercept
    sd = miss / math.sqrt(spare) if spare > 1e-9 else None

    errors = intercept_error = condition = None
    if rank == n:
        # The rows of R⁻¹ hold the covariance's factor: cov(z) = sd² R⁻¹R⁻ᵀ.
        R = _design(problem, total)
        inverse = np.linalg.inv(R)
        part = slice(-n if standardize else 0, None)
        condition = float(np.linalg.norm(R[part, part], 2)) * float(np.linalg.norm(inverse[part, part], 2))
        if sd is not None and not lam:
            every = sd * column_norms(inverse.T)
            errors, intercept_error = every[-n:] / problem.scale, float(every[0]) if intercept else None
    r2 = 1 - (miss / spread) ** 2 if spread else None
    return Summary(x, float(constant), rank, unique, dof, errors, intercept_error, sd, r2, condition)


def _design(problem: Problem, total: float) -> Array:
    """The triangular factor of the scaled columns, after a column of ones if there is an intercept."""
    n = len(problem.scale)
    if not problem.intercept:
        return problem.R[:n]
    R = np.zeros((n + 1, n + 1))
    R[0] = math.sqrt(total) * np.append(1, problem.means[:n] / problem.scale)
    R[1:, 1:] = problem.R[:n]
    return R
