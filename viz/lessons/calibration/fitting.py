"""One regression under one kind of penalty: its coefficients at any λ, and how well they predict."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lsqlab.core import LambdaSearch, NoAnswer, RidgeFit, ridge, ridge_path
from lsqlab.viz.kit import Array

from .problems import Regression


@dataclass(frozen=True, eq=False)
class Sweep:
    """One row of `x`, and one of each miss, a λ. A miss is a root mean square."""

    x: Array
    fitted_miss: Array
    left_out_miss: Array


class Fitting:
    def __init__(self, problem: Regression, standardize: bool, free: bool = False) -> None:
        self.problem = problem
        count = len(problem.names)
        self.scale = problem.spread if standardize else np.ones(count)
        """Turns coefficients into those that λ puts a price on."""
        self.options: dict[str, Any] = {
            "weights": problem.weights,
            "penalty": np.diag(np.arange(count) > 0).astype(float) if free else None,
            "intercept": True,
            "standardize": standardize,
        }

    def fit(self, lam: float) -> RidgeFit:
        return ridge(self.problem.X, self.problem.y, lam, **self.options)

    @cached_property
    def _search(self) -> LambdaSearch:
        return LambdaSearch(self.problem.X, self.problem.y, **self.options)

    def pick(self, rule: str) -> float | NoAnswer:
        """The λ that `lsqlab fit --lam RULE` picks, or why there is none."""
        try:
            return self._search.choose(rule).lam
        except NoAnswer as reason:
            return reason

    def sweep(self, lams: Array) -> Sweep:
        path = ridge_path(self.problem.X, self.problem.y, lams, **self.options)
        return Sweep(path.x, *self.misses(lams, path.x, path.intercept))

    def misses(self, lams: Array, x: Array, intercepts: Array) -> tuple[Array, Array]:
        """On the rows fitted; and on the later readings or, failing those, each row left out in turn."""
        if self.problem.later:
            fitted, later = (
                np.linalg.norm(y - intercepts[:, None] - x @ X.T, axis=1) / np.sqrt(len(y))
                for X, y in ((self.problem.X, self.problem.y), self.problem.later)
            )
            return fitted, later
        curves, weights = self._search.curves(lams), self.problem.weights
        weights = np.ones(len(self.problem.y)) if weights is None else weights[weights > 0]
        squares = np.where(np.isfinite(curves.loo), curves.loo / weights.mean(), np.nan)
        return curves.residual_norm / np.sqrt(weights.sum()), np.sqrt(squares)

    def squares(self) -> Array:
        """The σ² of the columns that λ sees, without those that are only rounding error."""
        weights = self.problem.weights
        X = self.problem.centred / np.where(self.scale > 0, self.scale, 1)
        squares = (
            np.linalg.svd(X * np.sqrt(1 if weights is None else weights[:, None]), compute_uv=False) ** 2
        )
        return squares[squares > 1e-24 * squares[0]] if squares[0] else np.ones(1)
