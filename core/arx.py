"""Identifying y[k] = Σ aᵢ y[k − i] + Σ bⱼ u[k − j] (i = 1…na, j = 1…nb) from noisy records of u and y."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from operator import mul

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arx_cost import Cost
from .checks import Array
from .errors import InputError, NoAnswer
from .ridge import ridge
from .sizes import refusing_overflow, require_squarable, unit
from .structured import best_minimum
from .tls import last_direction


@dataclass(frozen=True, eq=False)
class ARXFit:
    """The coefficients of past outputs and past inputs, the most recent first."""

    a: Array
    b: Array


def simulate_arx(a: ArrayLike, b: ArrayLike, u: ArrayLike) -> Array:
    """The noise-free output for the input u, starting from rest. Raises NoAnswer ("overflow")."""
    a, b, u = checks.finite("a", a), checks.vector("b", b), checks.vector("u", u)
    if a.shape != (0,):
        a = checks.vector("a", a)
    oldest_first, y = a[::-1].tolist(), [0.0] * (len(a) + 1)
    for k, drive in enumerate(np.convolve(u, b)[: len(u) - 1].tolist(), start=1):
        y.append(sum(map(mul, oldest_first, y[k:]), drive))
    if not math.isfinite(y[-1]):
        raise NoAnswer("The system is unstable, and its output overflows. Use a shorter input.", "overflow")
    return np.array(y[len(a) :])


@refusing_overflow
def identify_arx(
    u: ArrayLike, y: ArrayLike, na: int, nb: int, *, method: str, noise_u: float = 1.0, noise_y: float = 1.0
) -> ARXFit:
    """Fit the model by "ls", "tls" or "structured" (TLS that knows each noise sample repeats).

    `noise_u` and `noise_y` are the standard deviations of the measurement noise. Only their ratio matters,
    "ls" ignores them, and `noise_u=0` states an exact input. The record need not start from rest.
    Raises NoAnswer ("not_unique", "no_tls_solution", "not_converged" or "out_of_range").
    """
    u = checks.vector("u", u)
    y = checks.vector("y", y, len(u))
    na, nb = checks.whole("na", na, 0), checks.whole("nb", nb, 1)
    checks.one_of("method", method, ("ls", "tls", "structured"))
    noise_u, noise_y = checks.number("noise_u", noise_u, least=0), checks.positive("noise_y", noise_y)
    if len(u) < (least := max(na, nb) + na + nb):
        raise InputError(f"u and y must have at least {least} samples for these orders, but have {len(u)}.")

    unit_u, unit_y = unit(u), unit(y)
    u, y, ratio = u / unit_u, y / unit_y, noise_u / unit_u / (noise_y / unit_y)
    A, target = _regressors(u, y, na, nb), y[max(na, nb) :]
    plain = ridge(A, target, 0.0)
    if not plain.unique:
        raise NoAnswer(
            "Several models fit this record equally well. Use a richer input, or lower na or nb.",
            "not_unique",
        )
    x = plain.x
    if method != "ls" and len(A) > len(x):  # with no equation to spare, every method fits exactly
        require_squarable("The input's share of noise, over the output's,", ratio)
        if method == "tls":
            x = _scaled_tls(A, target, na, ratio)
        else:
            x = _structured(Cost(u, y, na, nb, ratio), _plain_starts(x, A, target, na, ratio))
    return ARXFit(x[:na], x[na:] * unit_y / unit_u)


def _regressors(u: Array, y: Array, na: int, nb: int) -> Array:
    """One row an equation: the past outputs, then the past inputs."""
    lag = max(na, nb)
    return np.array([z[lag - i : -i] for z, order in ((y, na), (u, nb)) for i in range(1, order + 1)]).T


def _scaled_tls(A: Array, target: Array, na: int, ratio: float) -> Array:
    """TLS after scaling the inputs to the outputs' noise. Exact inputs are projected out instead."""
    outputs, inputs = np.column_stack([-target, A[:, :na]]), A[:, na:]
    if ratio:
        v = last_direction(np.hstack([outputs, inputs / ratio]))[1]
        v[na + 1 :] /= ratio
        return v[1:] / v[0]
    basis, R = np.linalg.qr(inputs)
    explained = basis.T @ outputs
    v = last_direction(outputs - basis @ explained)[1] if na else np.ones(1)
    return np.concatenate([v[1:], -np.linalg.solve(R, explained @ v)]) / v[0]


def _plain_starts(least_squares: Array, A: Array, target: Array, na: int, ratio: float) -> Iterator[Array]:
    yield least_squares
    with suppress(NoAnswer):
        yield _scaled_tls(A, target, na, ratio)


def _structured(cost: Cost, plainer: Iterator[Array]) -> Array:
    """The lowest minimum found. Starts that disagree warn of several minima, so then every one is tried."""
    starts = cost.starts()
    searches = [cost.minimise(starts[0])]
    agreed = np.abs(starts @ starts[0]).min() > 1 - 1e-5
    if not (agreed and searches[0][0].converged):
        searches += map(cost.minimise, [*starts[1:], *(np.append(-1, x) for x in plainer)])
    best = best_minimum([fit for fit, _ in searches])
    theta = next(theta for fit, theta in searches if fit is best)
    if abs(theta[0]) < 1e-9 * np.abs(theta).max():
        raise NoAnswer(
            "The cheapest correction leaves the newest output out of the model, so nothing predicts it. "
            "Use a richer input, or lower na or nb.",
            "no_tls_solution",
        )
    return -theta[1:] / theta[0]
