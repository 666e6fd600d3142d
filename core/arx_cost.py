"""The structured cost V of an ARX model, worked out a frequency at a time.

Write the model as any multiple θ of (−1, a, b). If the record wrapped round in a circle, the errors of its
equations would be independent at each frequency, with a variance that is θ's squared gain there. The first
few equations do not wrap, so each gets a free term that cancels it. What is left is exactly
V = fᵀ(FQ⁻¹Fᵀ)⁻¹f, in time and memory that grow almost in proportion to the record's length.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .checks import EPS, Array
from .linalg import triangle
from .marquardt import MarquardtFit, levenberg_marquardt
from .sizes import column_norms

POLES = np.array([0, 0.6, 0.9, 0.98])  # first guesses at how sluggish the system is; 0 gives plain TLS
ROUNDS = 4


class _Misfit(NamedTuple):
    """A model's weighted errors. Each complex number is stored as a pair of reals."""

    residual: Array  # its square is V
    weights: Array
    free: Array  # an orthonormal basis of what the free terms can cancel


class Cost:
    """V for one record, whose input has `ratio` times the noise of its output."""

    def __init__(self, u: Array, y: Array, na: int, nb: int, ratio: float) -> None:
        self.na, self.lag = na, max(na, nb)
        cycles = np.fft.rfftfreq(len(u))
        self.delays = delays = np.exp(-2j * np.pi * np.outer(np.arange(self.lag + 1), cycles))
        mirrored = np.where(cycles % 0.5 > 0, math.sqrt(2), 1)  # most frequencies stand for two
        U, Y = np.fft.rfft([u, y], norm="ortho")
        # A row for each free term, and then for each entry of θ.
        self.terms = mirrored * np.concatenate([delays[:-1], Y * delays[: na + 1], U * delays[1 : nb + 1]])
        # How the noise in y, and the noise in u, reach an equation through each entry of θ.
        self.paths = np.zeros((2, na + 1 + nb, len(cycles)), complex)
        self.paths[0, : na + 1], self.paths[1, na + 1 :] = delays[: na + 1], ratio * delays[1 : nb + 1]

    def starts(self) -> Array:
        """A unit θ to search from for each of `POLES`, the lowest V first.

        With the weights held still, V's stationary point is an eigenvector. Renewing the weights
        a few times strides over the shallow minima that would trap a search downhill.
        """
        lag, paths = self.lag, self.paths
        weights = np.abs(1 - np.outer(POLES, self.delays[1])) ** -self.na
        weighted, R = self._factor(weights)
        shares, found = weights**2, []
        for _ in range(ROUNDS):
            inverse = np.linalg.inv(R[:, lag:, lag:])
            noise = ((shares[:, None, None] * paths).view(float) @ paths.view(float).mT).sum(axis=1)
            theta = np.vecdot(inverse, np.linalg.eigh(inverse.mT @ noise @ inverse)[1][:, None, :, -1])
            theta /= column_norms(theta.T)[:, None]
            weights = _weights(theta @ paths)
            weighted, R = self._factor(weights)
            left = np.vecdot(R[:, :, lag:], theta[:, None])
            free = -np.linalg.solve(R[:, :lag, :lag], left[:, :lag, None])[..., 0]
            errors = (np.hstack([free, theta])[:, None] @ weighted)[:, 0].view(complex)
            shares = np.abs(weights * errors) ** 2
            found.append(np.column_stack([(left[:, lag:] ** 2).sum(axis=1), theta]))
        rounds = np.array(found)
        best = rounds[rounds[..., 0].argmin(axis=0), np.arange(len(POLES))]
        return best[best[:, 0].argsort(), 1:]

    def minimise(self, start: Array) -> tuple[MarquardtFit, Array]:
        """The search from `start`, and the θ that it reaches.

        The largest entry is held still. Were it the first, a model could only pass from a huge a
        to a huge −a through infinity.
        """
        moving = np.arange(len(start)) != np.abs(start).argmax()
        theta, last = start.copy(), self.misfit(start)

        def at(x: Array) -> _Misfit:
            nonlocal last
            if (theta[moving] != x).any():
                theta[moving] = x
                last = self.misfit(theta)
            return last

        fit = levenberg_marquardt(
            lambda x: at(x).residual,
            start[moving],
            jacobian=lambda x: self._jacobian(at(x), theta)[:, moving],
            tolerance=1e-7,
            max_steps=1000,
        )
        theta[moving] = fit.x
        return fit, theta

    def _factor(self, weights: Array) -> tuple[Array, Array]:
        """For each row of `weights`, the weighted terms and their triangular factor, never singular."""
        weighted = (weights[:, None] * self.terms).view(float)
        R = triangle(weighted.mT)
        return weighted, R + EPS * np.eye(R.shape[-1]) * (R == 0)

    def misfit(self, theta: Array) -> _Misfit:
        """The errors that θ leaves."""
        weights = _weights(theta @ self.paths)
        weighted = (weights * self.terms).view(float)
        free = np.linalg.qr(weighted[: self.lag].T).Q
        errors = theta @ weighted[self.lag :]
        return _Misfit(errors - free @ (errors @ free), weights, free)

    def _jacobian(self, misfit: _Misfit, theta: Array) -> Array:
        """The residual's derivative, less a part that is orthogonal to it. So V's gradient is exact."""
        residual, weights, free = misfit
        pull = ((theta @ self.paths).conj()[:, None] * self.paths).real.sum(axis=0)
        J = (weights * (self.terms[self.lag :] - weights * residual.view(complex) * pull)).view(float).T
        return J - free @ (free.T @ J)


def _weights(gains: NDArray[Any]) -> Array:
    """One over the error's standard deviation at each frequency, given θ's gains on the two noises."""
    variance = (gains.real**2 + gains.imag**2).sum(axis=0)
    return 1 / np.sqrt(variance + 1e-24 * variance.max(axis=-1, keepdims=True))
