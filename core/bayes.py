"""Ridge as a Gaussian prior: the posterior, all at once or a row at a time."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .linalg import triangle
from .sizes import refusing_overflow, require_squarable


@dataclass(frozen=True, eq=False)
class Gaussian:
    """A belief about x. From `kalman`, both fields have a first axis that counts the rows taken."""

    mean: Array
    covariance: Array


@refusing_overflow
def posterior(
    A: ArrayLike, b: ArrayLike, noise: ArrayLike, prior_sd: ArrayLike, *, prior_mean: ArrayLike = 0.0
) -> Gaussian:
    """The belief about x after seeing b = Ax + noise. Its mean is ridge's with λ = (noise/prior_sd)².

    `noise` is a standard deviation, one number or one a row. `prior_sd` and `prior_mean` are one number
    or one an unknown.
    """
    data, mean, sd = _whitened(A, b, noise, prior_sd, prior_mean)
    n = len(mean)
    R = triangle(np.vstack([np.eye(n, n + 1), data]))
    root = sd[:, None] * np.linalg.inv(R[:n, :n])
    return Gaussian(mean + root @ R[:n, n], root @ root.T)


@refusing_overflow
def kalman(
    A: ArrayLike, b: ArrayLike, noise: ArrayLike, prior_sd: ArrayLike, *, prior_mean: ArrayLike = 0.0
) -> Gaussian:
    """The belief after each row: entry 0 is the prior, and the last is `posterior`.

    It carries a square root of the covariance (Potter's form), which a vague prior cannot make indefinite.
    """
    data, mean, sd = _whitened(A, b, noise, prior_sd, prior_mean)
    m, n = len(data), len(mean)
    means, roots = np.zeros((m + 1, n)), np.empty((m + 1, n, n))
    roots[0] = np.eye(n)
    for k, (row, value) in enumerate(zip(data[:, :n], data[:, n].tolist(), strict=True)):
        seen = row @ roots[k]
        variance = 1 + float(seen @ seen)  # of this row's surprise
        gain = roots[k] @ seen / variance
        means[k + 1] = means[k] + gain * (value - row @ means[k])
        roots[k + 1] = roots[k] - gain[:, None] * (seen / (1 + 1 / math.sqrt(variance)))
    roots *= sd[:, None]
    return Gaussian(mean + sd * means, roots @ roots.mT)


def _whitened(
    A: ArrayLike, b: ArrayLike, noise: ArrayLike, prior_sd: ArrayLike, prior_mean: ArrayLike
) -> tuple[Array, Array, Array]:
    """[A b] for the unknown (x − mean)/sd, whose prior and noise are both standard; then mean and sd."""
    A = checks.matrix("A", A)
    m, n = A.shape
    b = checks.vector("b", b, m)
    noise, sd = checks.finite("noise", noise), checks.nonnegative("prior_sd", prior_sd)
    checks.require("noise", noise, noise > 0, "above zero")
    noise, sd = _each("noise", noise, m), _each("prior_sd", sd, n)
    mean = _each("prior_mean", checks.finite("prior_mean", prior_mean), n)
    data = np.column_stack([A / noise[:, None] * sd, (b - A @ mean) / noise])
    require_squarable("A × prior_sd / noise", max(np.abs(data[:, :n]).max(), 1.0))
    return data, mean, sd


def _each(name: str, value: Array, length: int) -> Array:
    return checks.vector(name, value, length) if value.ndim else np.full(length, value)
