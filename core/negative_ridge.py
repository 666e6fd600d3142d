"""Ridge continued to negative λ, where it meets total least squares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import EPS, Array
from .errors import NoAnswer
from .filters import damped
from .linalg import resolved_svd
from .problem import prepare
from .sizes import refusing_overflow, require_squarable


@dataclass(frozen=True, eq=False)
class NegativeRidgeFit:
    """The answer at a λ of either sign."""

    x: Array
    intercept: float
    pole: float  # −σ_min(A)²: the answer grows without bound as λ falls to it
    sigma: Array  # the singular values of A, after centring if there is an intercept
    filter_factors: Array  # σ²/(σ² + λ), above 1 when λ is negative


@refusing_overflow
def negative_ridge(A: ArrayLike, b: ArrayLike, lam: float, *, intercept: bool = False) -> NegativeRidgeFit:
    """Solve (AᵀA + λI)x = Aᵀb for any λ above the pole. At λ = −tls(A, b).sigma² this is TLS.

    Raises NoAnswer ("past_pole") at and below the pole, where the cost has no minimum.
    """
    lam = checks.number("lam", lam)
    problem = prepare(A, b, intercept=intercept)
    U, sigma, V = resolved_svd(problem.R, problem.floor)
    require_squarable("The smallest singular value of A", *sigma[-1:])
    missing = np.zeros(len(V) - len(sigma))
    pole = 0.0 if len(missing) else -(float(sigma[-1]) ** 2)
    if lam <= pole * (1 - 16 * EPS):
        raise NoAnswer(
            f"λ = {lam:.4g} is at or past the pole at {pole:.4g}, where the negative penalty outweighs the "
            "data and the cost has no single minimum. Raise λ above the pole.",
            "past_pole",
        )
    gains = 1 / damped(sigma, lam)
    x, constant = problem.restore(V @ (gains * (problem.c @ U)))
    sigma, factors = np.concatenate([sigma, missing]), np.concatenate([sigma * gains, missing])
    return NegativeRidgeFit(x, float(constant), pole, sigma, factors)
