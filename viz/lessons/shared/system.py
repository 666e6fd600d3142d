"""A small system Ax ≈ b, seen through its SVD: the problem of `valley` and `directions`."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.core import gains
from lsqlab.core.linalg import resolved_svd
from lsqlab.viz.kit import HUGE, Array, Lesson, even_stops, log_stops, python_script

_DRAWABLE = 1e280
OUT_OF_RANGE = "The answer is too large or too small to draw. Change the units of 𝐴 or 𝑏."


def length(vector: ArrayLike) -> float:
    """‖vector‖, without squares that could overflow."""
    return float(np.hypot.reduce(np.ravel(vector), initial=0.0))


@dataclass(frozen=True, eq=False)
class Directions:
    """A V = U diag(σ), with a column for each unknown. Past the rank, σ and U's columns are exactly 0."""

    A: Array
    U: Array
    sigma: Array
    V: Array
    rank: int

    @classmethod
    def of(cls, matrix: ArrayLike) -> Self:
        A = np.array(matrix, dtype=float)
        unit = np.abs(A).max() or 1.0
        U, sigma, V = resolved_svd(A / unit)
        rank, lost = len(sigma), A.shape[1] - len(sigma)
        V = np.hstack([V, np.linalg.qr(V, mode="complete").Q[:, rank:]])
        # The signs are arbitrary. Fixed this way, no arrow flips while a slider moves.
        signs = np.where(np.arange(1, len(V) + 1) ** 2 @ V < 0, -1, 1)
        U = np.pad(U, [(0, 0), (0, lost)])
        return cls(A, U * signs, np.pad(sigma * unit, (0, lost)), V * signs, rank)

    @property
    def full(self) -> bool:
        """Whether least squares has only one answer."""
        return self.rank == len(self.sigma)

    @property
    def rows(self) -> Array:
        """A square matrix that stretches every x just as A does."""
        return (self.V * self.sigma).T

    def solver(self, lam: float) -> Array:
        """The matrix that takes any b to its ridge answer. At λ = 0 that is the shortest best fit."""
        return self.V * gains(self.sigma, lam) @ self.U.T

    def condition(self, lam: float = 0) -> float:
        """The condition number of A stacked on √λ I."""
        most, least = np.hypot(self.sigma[[0, -1]], np.sqrt(lam))
        return float(most / least) if least else np.inf

    def fault(self, b: Array) -> str:
        """Why a user's system has no picture, if it has none."""
        if len(self.A) != len(b):
            return f"𝑏 needs one number for each row of 𝐴, so {len(self.A)} in all, but it has {len(b)}."
        with np.errstate(all="ignore"):
            size = length(self.solver(0) @ b)
        return "" if size == 0 or 1 / _DRAWABLE < size < _DRAWABLE else OUT_OF_RANGE

    def stops(self, b: Array) -> dict[str, list[float]]:
        """λ from well under the least σ² to above the greatest, and noise up to a tenth of b's size."""
        ends = self.sigma[[self.rank - 1, 0]] ** 2 if self.rank else np.ones(2)
        low, high = np.clip(ends * [1e-3, 10], [1e-300, 1e-296], [HUGE / 1e4, HUGE])
        size = np.clip(np.abs(b).max() or 1.0, 1e-290, HUGE)
        return {"lam": log_stops(low, high, most=24), "noise": even_stops(0, size / 10)}

    def columns(self, b: Array, lam: float) -> dict[str, Array]:
        if self.fault(b):
            return {}
        with np.errstate(all="ignore"):
            fitted = self.A @ (self.solver(lam) @ b)
        entries = {f"A column {j}": column for j, column in enumerate(self.A.T, 1)}
        return entries | {"b": b, "fit": fitted, "residual": b - fitted}

    def recipe(self, lesson: Lesson, given: dict[str, Any], lines: list[str], prints: dict[str, str]) -> str:
        """A script that solves the system, and then runs these lines. `given` must hold `b` and `lam`."""
        if self.fault(given["b"]):
            return python_script(lesson, {"A": self.A} | given, [], {})
        solving = [
            "fit = ridge(A, b, lam)",
            "fitted = A @ fit.x",
            "kappa = np.linalg.cond(A) if fit.rank == A.shape[1] else np.inf",
        ]
        unknowns = {f"x{j + 1}": f"fit.x[{j}]" for j in range(self.A.shape[1])} | {"kappa": "kappa"}
        return python_script(lesson, {"A": self.A} | given, solving + lines, unknowns | prints)
