"""What ridge does along each singular direction, and the bias and variance that follow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .errors import InputError
from .linalg import resolved_svd, rounding, triangle
from .sizes import column_norms, refusing_overflow


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """The expected squared error of the ridge answer and its parts, one value a λ."""

    bias2: Array
    variance: Array
    error: Array  # E‖x − x_true‖² = bias2 + variance
    dof: Array  # the sum of the filter factors


def damped(sigma: Array, lam: Array | float) -> Array:
    """(σ² + λ)/σ, which ridge divides by in place of σ. No square is formed, and σ = 0 gives infinity."""
    with np.errstate(all="ignore"):
        return np.where(sigma > 0, sigma + lam / sigma, np.inf)


def gains(sigma: ArrayLike, lam: ArrayLike) -> Array:
    """σ/(σ² + λ): what ridge uses in place of 1/σ. The arguments broadcast; σ = 0 gives 0."""
    return 1 / damped(*_checked(sigma, lam))


def filter_factors(sigma: ArrayLike, lam: ArrayLike) -> Array:
    """σ²/(σ² + λ): the share of each direction that ridge keeps. The arguments broadcast; σ = 0 gives 0."""
    sigma, lam = _checked(sigma, lam)
    return sigma / damped(sigma, lam)


def _checked(sigma: ArrayLike, lam: ArrayLike) -> tuple[Array, Array]:
    sigma, lam = checks.nonnegative("sigma", sigma), checks.nonnegative("lam", lam)
    try:
        np.broadcast(sigma, lam)
    except ValueError:
        raise InputError(
            f"sigma and lam must broadcast together, but their shapes are {sigma.shape} and {lam.shape}."
        ) from None
    return sigma, lam


@refusing_overflow
def bias_variance(A: ArrayLike, x_true: ArrayLike, noise: float, lams: ArrayLike) -> BiasVariance:
    """The exact error of ridge when b is A·x_true plus independent noise of standard deviation `noise`."""
    A = checks.matrix("A", A)
    x_true = checks.vector("x_true", x_true, A.shape[1])
    noise = checks.number("noise", noise, least=0)
    lam = checks.lambdas(lams)[:, None]

    R = triangle(A)
    _, sigma, V = resolved_svd(R, rounding(*A.shape) * column_norms(R))
    along = x_true @ V
    unseen = x_true - V @ along if len(sigma) < len(x_true) else np.zeros(1)
    divisor = damped(sigma, lam)
    bias2 = ((along / (1 + sigma / (lam / sigma))) ** 2).sum(axis=1) + unseen @ unseen
    variance = ((noise / divisor) ** 2).sum(axis=1)
    return BiasVariance(bias2, variance, bias2 + variance, (sigma / divisor).sum(axis=1))
