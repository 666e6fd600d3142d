"""The scores by which λ is chosen, as functions of λ, from one factorisation."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from .checks import Array
from .filters import damped
from .linalg import rank_above, rounding
from .problem import Problem
from .sizes import column_norms, length, require_squarable
from .spectrum import decompose

CHUNK = 32768  # entries of the rows × λ table that leave-one-out holds at once
FLAT = 1e-12  # numbers closer than this, relatively, differ only by rounding


class Scores:
    """Each method takes a vector of λ. With β = Uᵀb and ψ = 1 − φ, the residual along uᵢ is ψᵢβᵢ."""

    def __init__(self, problem: Problem, count_intercept: bool) -> None:
        self.problem = problem
        self.spectrum = spectrum = decompose(problem.R, problem.floor, problem.penalty)
        require_squarable("A singular value of A", *spectrum.sigma)
        require_squarable("The length of b", length(problem.c))
        self.rows = len(problem.data)
        self.sigma2 = spectrum.sigma**2
        self.beta = problem.c @ spectrum.U
        self.beta2 = self.beta**2
        spare = self.rows - problem.intercept - spectrum.free_U.shape[1] - len(self.beta)
        miss = problem.c - spectrum.U @ self.beta - spectrum.free_U @ (problem.c @ spectrum.free_U)
        self.least_rss = float(miss @ miss) if spare > 0 else 0.0
        self.spare = spare + (problem.intercept and not count_intercept)  # m − trace H at λ = 0
        # Some scores are 0/0 at λ = 0. This λ gives their limit, and changes no digit of the others.
        self.nearly_zero = 1e-40 * float(self.sigma2[-1]) if len(self.beta) else 1.0
        # At exactly 0, `ridge` breaks ties without the penalty matrix, and so leaves the path that is scored.
        tied = problem.penalty is not None and rank_above(problem.R, problem.floor) < len(problem.floor)
        self.least_lam = self.nearly_zero if tied else 0.0

    def dropped(self, lams: Array) -> Array:
        """ψ = λ/(σ² + λ), one row a λ."""
        lam = np.maximum(lams, self.nearly_zero)[:, None]
        return lam / (self.sigma2 + lam)

    def residual_norm(self, lams: Array) -> Array:
        """‖√W (Ax − b)‖."""
        return np.sqrt(self.least_rss + (lams > 0) * (self.dropped(lams) ** 2 @ self.beta2))

    def solution_norm(self, lams: Array) -> Array:
        """‖Lx‖, of the standardised x if the columns were standardised."""
        return column_norms((self.beta / damped(self.spectrum.sigma, lams[:, None])).T)

    def dof(self, lams: Array) -> Array:
        """trace H, as GCV counts it."""
        return self.rows - self.spare - self.dropped(lams).sum(axis=1)

    def gcv(self, lams: Array) -> Array:
        """m·RSS/(m − trace H)²; infinite if the unpenalised terms fit every row."""
        psi = self.dropped(lams)
        rss, left = self.least_rss + psi**2 @ self.beta2, self.spare + psi.sum(axis=1)
        return np.divide(self.rows * rss, left**2, out=np.full(len(lams), np.inf), where=left > 0)

    def gcv_rise(self, lams: Array) -> Array:
        """GCV less its value at λ = 0, with all its digits even where the two nearly cancel."""
        if self.spare <= 0:
            rise = self.gcv(lams) - (start := self.gcv(np.zeros(1)))
            return np.where(np.abs(rise) > FLAT * start, rise, 0.0)
        psi = self.dropped(lams)
        gained = psi.sum(axis=1) / self.spare
        rise = psi**2 @ self.beta2 - self.least_rss * gained * (2 + gained)
        return self.rows * rise / (self.spare * (1 + gained)) ** 2

    def curvature(self, lams: Array) -> Array:
        """Signed curvature of (log residual norm, log solution norm); zero if the curve is one point."""
        if not self.beta2.any():
            return np.zeros(len(lams))
        lams = np.clip(lams, self.nearly_zero, 1e40 * float(self.sigma2[0]))
        psi = self.dropped(lams)
        penalty = psi * (self.sigma2 / (self.sigma2 + lams[:, None])) * self.beta2  # the terms of λ‖Lx‖²
        total = penalty.sum(axis=1)
        ratio = total / (self.least_rss + psi**2 @ self.beta2)  # the curve's slope is −1/ratio
        speed = 2 * np.vecdot(psi, penalty) / total  # −d log‖Lx‖² / d log λ
        return 2 * ratio * (1 - speed * (1 + ratio)) / (speed * np.hypot(1, ratio) ** 3)

    def loo(self, lams: Array) -> Array:
        """The mean of wᵢ(rᵢ/(1 − Hᵢᵢ))²; infinite if some row alone fixes an unpenalised term."""
        if self._row_terms is None:
            return np.full(len(lams), np.inf)
        errors = ((r + dr) / (s + ds) for r, dr, s, ds in self._row_blocks(lams))
        return np.sum([np.vecdot(e, e) for e in errors], axis=0) / self.rows

    def loo_rise(self, lams: Array) -> Array:
        """The leave-one-out score less its value at λ = 0, with all its digits."""
        total = np.zeros(len(lams))
        for r, dr, s, ds in self._row_blocks(np.append(0.0, lams)):
            error = (r + dr[0]) / (s + ds[0])
            change = (dr[1:] - dr[0] - error * (ds[1:] - ds[0])) / (s + ds[1:])
            change[(s == 0) & (np.abs(change) <= FLAT * np.abs(error))] = 0  # for such a row, only rounding
            total += np.vecdot(change, 2 * error + change)
        return total / self.rows

    def _row_blocks(self, lams: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
        """A few rows at a time: rᵢ at λ = 0 and what each λ adds to it, then the same for 1 − Hᵢᵢ."""
        assert self._row_terms is not None
        U, beta, residual, slack = self._row_terms
        psi = self.dropped(lams)
        step = max(CHUNK // len(lams), 64)
        for i in range(0, self.rows, step):
            rows = slice(i, i + step)
            yield residual[rows], (psi * beta) @ U[rows].T, slack[rows], psi @ U[rows].T ** 2

    @cached_property
    def _row_terms(self) -> tuple[Array, Array, Array, Array] | None:
        """U and β for the original rows, with the residual and 1 − Hᵢᵢ at λ = 0."""
        problem, spectrum = self.problem, self.spectrum
        A, b = problem.data[:, :-1], problem.data[:, -1]
        free = spectrum.free_V.shape[1]
        V = np.concatenate([spectrum.free_V, spectrum.V / spectrum.sigma], axis=1)
        U = A @ (V / problem.scale[:, None])
        if (column_norms(problem.R) @ np.abs(V)).max(initial=0) > 1e3:  # dividing by a small σ has bent U
            self._straighten(U)

        slack = np.ones(self.rows)
        if problem.intercept:
            slack -= 1 / self.rows if problem.weights is None else problem.weights / problem.weights.sum()
        if free:
            slack -= np.vecdot(U[:, :free], U[:, :free])
        if slack.min() <= 4 * rounding(*A.shape):
            return None
        beta = b @ U
        residual = b - U @ beta
        U = U[:, free:]
        slack -= np.einsum("ij,ij->i", U, U)
        if slack.min() < 1e-12:  # a row that is fitted exactly: what is left of both is rounding error
            residual[slack < 1e-12] = 0
            slack[slack < 1e-12] = 0
        return U, beta[free:], residual, slack

    def _straighten(self, U: Array) -> None:
        """Make U's columns orthonormal again, and orthogonal to the intercept's, without a second copy."""
        weights = self.problem.weights
        root = np.ones(self.rows) if weights is None else np.sqrt(weights)
        root *= self.problem.intercept / np.linalg.norm(root)
        overlap = root @ U
        repair = np.linalg.inv(np.linalg.cholesky(U.T @ U - np.outer(overlap, overlap))).T
        for i in range(0, self.rows, 1024):
            rows = slice(i, i + 1024)
            U[rows] = (U[rows] - np.outer(root[rows], overlap)) @ repair
