"""The scores by which λ is chosen, as functions of λ, from one factorisation."""

from functools import cached_property

import numpy as np

from .checks import Array
from .linalg import column_norms, rounding
from .problem import Problem
from .spectrum import decompose

CHUNK = 32768  # entries of the rows × λ table that leave-one-out holds at once


class Scores:
    """Each method takes a vector of λ. With β = Uᵀb and ψ = 1 − φ, the residual along uᵢ is ψᵢβᵢ."""

    def __init__(self, problem: Problem, count_intercept: bool) -> None:
        self.problem = problem
        self.spectrum = spectrum = decompose(problem.R, problem.floor, problem.penalty)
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

    def dropped(self, lams: Array) -> Array:
        """ψ = λ/(σ² + λ), one row a λ."""
        lam = np.maximum(lams, self.nearly_zero)[:, None]
        return lam / (self.sigma2 + lam)

    def residual_norm(self, lams: Array) -> Array:
        """‖√W (Ax − b)‖."""
        return np.sqrt(self.least_rss + (lams > 0) * (self.dropped(lams) ** 2 @ self.beta2))

    def solution_norm(self, lams: Array) -> Array:
        """‖Lx‖, of the standardised x if the columns were standardised."""
        return np.sqrt((self.spectrum.sigma / (self.sigma2 + lams[:, None])) ** 2 @ self.beta2)

    def dof(self, lams: Array) -> Array:
        """trace H, as GCV counts it."""
        return self.rows - self.spare - self.dropped(lams).sum(axis=1)

    def gcv(self, lams: Array) -> Array:
        """m·RSS/(m − trace H)²; infinite if the unpenalised terms fit every row."""
        psi = self.dropped(lams)
        rss, left = self.least_rss + psi**2 @ self.beta2, self.spare + psi.sum(axis=1)
        return np.divide(self.rows * rss, left**2, out=np.full(len(lams), np.inf), where=left > 0)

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
        U, beta, residual, slack = self._row_terms
        psi = self.dropped(lams)
        along = psi * beta
        total = np.zeros(len(lams))
        step = max(CHUNK // len(lams), 64)
        for i in range(0, self.rows, step):
            block = U[i : i + step].T
            error, kept = along @ block, psi @ (block * block)
            error += residual[i : i + step]
            kept += slack[i : i + step]
            error /= kept
            total += np.vecdot(error, error)
        return total / self.rows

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
