"""What ridge does along each singular direction, and the bias and variance that follow."""

import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .linalg import column_norms, resolved_svd, rounding, triangle


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """The expected squared error of the ridge answer and its parts, one value a λ."""

    bias2: Array
    variance: Array
    error: Array  # E‖x − x_true‖² = bias2 + variance
    dof: Array  # the sum of the filter factors


def gains(sigma: ArrayLike, lam: ArrayLike) -> Array:
    """σ/(σ² + λ): what ridge uses in place of 1/σ. The arguments broadcast; σ = 0 gives 0."""
    sigma = checks.nonnegative("sigma", sigma)
    return sigma / _denominator(sigma, checks.nonnegative("lam", lam))


def filter_factors(sigma: ArrayLike, lam: ArrayLike) -> Array:
    """σ²/(σ² + λ): the share of each direction that ridge keeps. The arguments broadcast; σ = 0 gives 0."""
    sigma = checks.nonnegative("sigma", sigma)
    return sigma**2 / _denominator(sigma, checks.nonnegative("lam", lam))


def _denominator(sigma: Array, lam: Array) -> Array:
    """σ² + λ, with the smallest normal number in place of 0 so that 0/0 comes out as 0."""
    try:
        return sigma**2 + np.maximum(lam, sys.float_info.min)
    except ValueError:
        raise ValueError(
            f"sigma and lam must broadcast together, but their shapes are {sigma.shape} and {lam.shape}."
        ) from None


def bias_variance(A: ArrayLike, x_true: ArrayLike, noise: float, lams: ArrayLike) -> BiasVariance:
    """The exact error of ridge when b is A·x_true plus independent noise of standard deviation `noise`."""
    A = checks.matrix("A", A)
    x_true = checks.vector("x_true", x_true, A.shape[1])
    noise = checks.number("noise", noise, least=0)
    lam = checks.lambdas(lams)[:, None]

    R = triangle(A) if len(A) > 4 * A.shape[1] else A
    _, sigma, V = resolved_svd(R, rounding(*A.shape) * column_norms(R))
    along = x_true @ V
    unseen = x_true - V @ along if len(sigma) < len(x_true) else np.zeros(1)
    total = sigma**2 + lam
    bias2 = (lam / total) ** 2 @ along**2 + unseen @ unseen
    variance = noise**2 * ((sigma / total) ** 2).sum(axis=1)
    return BiasVariance(bias2, variance, bias2 + variance, (sigma**2 / total).sum(axis=1))
