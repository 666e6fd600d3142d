"""An answer written as a filter on the SVD: x = Σ φᵢ (uᵢ·b)/σᵢ vᵢ."""

from dataclasses import dataclass

import numpy as np

from .checks import Array
from .linalg import resolved_svd
from .problem import Problem


@dataclass(frozen=True, eq=False)
class FilteredFit:
    """The answer of a truncated or an iterative method."""

    x: Array
    intercept: float  # 0.0 when none was fitted
    sigma: Array  # the singular values of A, largest first, less those that are only rounding error
    filter_factors: Array  # one for each σ


class SingularSystem:
    """A problem in the basis of its singular vectors, where it reads σᵢyᵢ = βᵢ."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        U, self.sigma, self.V = resolved_svd(problem.R, problem.floor)
        self.beta = problem.c @ U

    def filtered(self, factors: Array) -> FilteredFit:
        """The answer that has these filter factors."""
        x, constant = self.problem.restore(self.V @ (factors * self.beta / self.sigma))
        return FilteredFit(x, float(constant), self.sigma, factors)

    def factors(self, y: Array) -> Array:
        """φᵢ = σᵢyᵢ/βᵢ, and 0 where b has nothing along uᵢ."""
        return np.divide(self.sigma * y, self.beta, out=np.zeros(len(y)), where=self.beta != 0)

    def described(self, x: Array) -> FilteredFit:
        """An answer that was found in another way, with its filter factors."""
        return FilteredFit(x, 0.0, self.sigma, self.factors(x @ self.V))
