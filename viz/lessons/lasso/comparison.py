"""Ridge, the lasso and principal components regression on one table, with 5-fold cross-validation."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lsqlab.core import LambdaSearch, NoAnswer, lasso_path, ridge_path
from lsqlab.viz.kit import Array, log_stops, normal

FOLDS = 5
FLATS = 30
FLAT_NAMES = ("area", "distance", "age", "rooms", "floor", "windows", "bus stops", "door number")
FLAT_TRUTH = np.array([3.0, -2.0, -1.2, 0, 0, 0, 0, 0])
TYPICAL_SEED = 8


@dataclass(frozen=True, eq=False)
class Sweep:
    """One row of `x`, and one cross-validation error, for each λ or each count of components."""

    at: Array
    x: Array
    errors: Array


class Comparison:
    """Every fit has an intercept and standardised columns, and `x` is for those columns."""

    def __init__(self, A: Array, b: Array, weights: Array | None, names: tuple[str, ...]) -> None:
        self.A, self.b, self.names = A, b, names
        self.weights = np.ones(len(b)) if weights is None else weights
        self.rows = np.flatnonzero(self.weights)
        self.options: dict[str, Any] = {"weights": weights, "intercept": True, "standardize": True}
        self.spread = _standardised(A, self.weights)[1]
        self.knots = lasso_path(A, b, **self.options)
        self.at = lru_cache(maxsize=64)(self._at)

    @cached_property
    def top(self) -> float:
        """The λ from which the lasso leaves every column out."""
        return float(self.knots.lams[0]) or 1.0

    @cached_property
    def ridge_factor(self) -> float:
        """The lasso's λ has the units of b, and ridge's has none. This power of ten brings them level."""
        return 10.0 ** round(np.log10(4 * self.weights.sum() / self.top))

    @cached_property
    def stops(self) -> list[float]:
        return log_stops(self.top / 500, 2 * self.top, 32)

    @cached_property
    def order(self) -> Array:
        """The columns, in the order in which the lasso takes them in."""
        used = np.vstack([self.knots.x != 0, np.ones(len(self.names), bool)])
        return np.argsort(used.argmax(axis=0), kind="stable")

    @cached_property
    def _search(self) -> LambdaSearch:
        return LambdaSearch(self.A, self.b, **self.options)

    @cached_property
    def pick(self) -> float | NoAnswer:
        """The λ that `lsqlab fit --method lasso --lam kfold` picks, or why there is none."""
        if len(self.rows) < 2:
            return NoAnswer("Cross-validation needs at least two rows.")
        try:
            return float(f"{self._search.choose('kfold', method='lasso').lam:.3g}")
        except NoAnswer as reason:
            return reason

    def _sweep(self, method: str, lams: Array) -> Sweep:
        own = lams * (self.ridge_factor if method == "ridge" else 1)
        x = (ridge_path if method == "ridge" else lasso_path)(self.A, self.b, own, **self.options).x
        errors = np.full(len(lams), np.nan)
        if len(self.rows) > 1:
            errors = self._search.kfold(own, method=method) / self.weights[self.rows].mean()
        return Sweep(lams, x * self.spread, self._exact_as_zero(errors))

    def _exact_as_zero(self, errors: Array) -> Array:
        return np.where(errors < 1e-22 * np.mean(self.b**2), 0.0, errors)

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        """Ridge and the lasso at the slider's stops, and at each corner of the lasso's path."""
        picked = [] if isinstance(self.pick, NoAnswer) else [self.pick]
        corners = self.knots.lams[self.knots.lams > self.stops[1]][:40]
        lams = np.array(sorted({*self.stops, *picked, *corners, 2 * self.top, self.top / 500}))
        return {method: self._sweep(method, lams) for method in ("ridge", "lasso")}

    def _at(self, method: str, lam: float) -> tuple[Array, float]:
        """The coefficients and the cross-validation error at one λ."""
        sweep = self.sweeps[method] if lam in self.sweeps[method].at else self._sweep(method, np.array([lam]))
        row = np.searchsorted(sweep.at, lam)
        return sweep.x[row], float(sweep.errors[row])

    @cached_property
    def components(self) -> Sweep:
        """Principal components regression with 0, 1, … components."""
        count, folds = min(len(self.names), len(self.rows)), min(FOLDS, len(self.rows))
        errors = np.zeros(count + 1) if folds > 1 else np.full(count + 1, np.nan)
        for held in (self.rows[fold::folds] for fold in range(folds) if folds > 1):
            weights = self.weights.copy()
            weights[held] = 0
            x, intercepts = _by_components(self.A, self.b, weights, count)
            errors += (self.b[held] - intercepts[:, None] - x @ self.A[held].T) ** 2 @ self.weights[held]
        x = _by_components(self.A, self.b, self.weights, count)[0] * self.spread
        return Sweep(np.arange(count + 1), x, self._exact_as_zero(errors / self.weights.sum()))


def _standardised(A: Array, weights: Array) -> tuple[Array, Array]:
    """The columns with mean 0 and standard deviation 1, and what they were divided by."""
    shifted = A - A[weights.argmax()]  # so that a constant column is exactly zero
    centred = shifted - np.average(shifted, axis=0, weights=weights)
    spread = np.sqrt(np.average(centred**2, axis=0, weights=weights))
    spread[spread == 0] = 1
    return centred / spread, spread


def _by_components(A: Array, b: Array, weights: Array, count: int) -> tuple[Array, Array]:
    """`truncated_svd` at every rank up to `count`, from one SVD: the coefficients and the intercepts."""
    (columns, spread), mean = _standardised(A, weights), np.average(b, weights=weights)
    R = np.asarray(np.linalg.qr(np.sqrt(weights)[:, None] * np.column_stack([columns, b - mean]), mode="r"))
    U, sigma, Vt = np.linalg.svd(R[:, :-1], full_matrices=False)
    amounts = np.divide(R[:, -1] @ U, sigma, out=np.zeros(len(sigma)), where=sigma > 1e-12 * sigma[0])
    x = np.vstack([np.zeros(len(spread)), np.cumsum(amounts[:, None] * Vt, axis=0)[:count]]) / spread
    return x, mean - x @ np.average(A, axis=0, weights=weights)


@lru_cache(maxsize=16)
def flats(noise: float, draw: int) -> Comparison:
    """Simulated rents. Only area, distance and age matter, but rooms and windows go with area."""
    A = normal(5, FLATS, len(FLAT_NAMES)).copy()
    A[:, [3, 5]] += A[:, :1] * [1.2, 0.7]
    A = _standardised(A, np.ones(FLATS))[0]
    return Comparison(A, 20 + A @ FLAT_TRUTH + noise * normal(TYPICAL_SEED + draw, FLATS), None, FLAT_NAMES)
