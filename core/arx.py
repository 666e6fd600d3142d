"""Identifying y[k] = Σ aᵢ y[k − i] + Σ bⱼ u[k − j] (i = 1…na, j = 1…nb) from noisy records of u and y."""

import math
from contextlib import suppress
from dataclasses import dataclass
from operator import mul

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .banded import BandedCholesky
from .checks import Array
from .errors import NoAnswer
from .marquardt import MarquardtFit, levenberg_marquardt
from .ridge import ridge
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


def identify_arx(
    u: ArrayLike, y: ArrayLike, na: int, nb: int, *, method: str, noise_u: float = 1.0, noise_y: float = 1.0
) -> ARXFit:
    """Fit the model by "ls", "tls" or "structured" (TLS that knows each noise sample repeats).

    `noise_u` and `noise_y` are the standard deviations of the measurement noise. Only their ratio matters,
    "ls" ignores them, and `noise_u=0` states an exact input. The record need not start from rest.
    Raises NoAnswer ("not_unique", "no_tls_solution" or "not_converged").
    """
    u = checks.vector("u", u)
    y = checks.vector("y", y, len(u))
    na, nb = checks.whole("na", na, 0), checks.whole("nb", nb, 1)
    checks.one_of("method", method, ("ls", "tls", "structured"))
    noise_u, noise_y = checks.number("noise_u", noise_u, least=0), checks.positive("noise_y", noise_y)
    if len(u) < (least := max(na, nb) + na + nb):
        raise ValueError(f"u and y must have at least {least} samples for these orders, but have {len(u)}.")

    A, target = _regressors(u, y, na, nb), y[max(na, nb) :]
    plain = ridge(A, target, 0.0)
    if not plain.unique:
        raise NoAnswer(
            "Several models fit this record equally well. Use a richer input, or lower na or nb.",
            "not_unique",
        )
    if method == "ls":
        x = plain.x
    elif method == "tls":
        x = _scaled_tls(A, target, na, noise_u / noise_y)
    else:
        misfit = _Misfit(u, y, na, nb, noise_u / noise_y)
        fits = [misfit.minimise(plain.x)]  # biased, but in heavy noise a safer start than TLS
        if not fits[0].converged:
            with suppress(NoAnswer):
                fits.append(misfit.minimise(_scaled_tls(A, target, na, noise_u / noise_y)))
        x = best_minimum(fits).x
    return ARXFit(x[:na], x[na:])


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


class _Misfit:
    """V(x) = fᵀΓ⁻¹f as a sum of squares, where Γ = FQ⁻¹Fᵀ is the banded covariance of f = Ax − y."""

    def __init__(self, u: Array, y: Array, na: int, nb: int, ratio: float) -> None:
        self.u, self.y, self.na, self.nb, self.ratio = u, y, na, nb, ratio
        self.lag = max(na, nb)
        self.A = _regressors(u, y, na, nb)
        self._last: tuple[bytes, tuple[Array, Array, BandedCholesky]] | None = None

    def minimise(self, start: Array) -> MarquardtFit:
        if not np.isfinite(self.residual(start)).all():
            return MarquardtFit(start, math.inf, "stalled", ())
        return levenberg_marquardt(
            self.residual, start, jacobian=self.jacobian, tolerance=1e-7, max_steps=200
        )

    def residual(self, x: Array) -> Array:
        try:
            return self._at(x)[0]
        except np.linalg.LinAlgError:
            return np.full(len(self.A), np.inf)

    def jacobian(self, x: Array) -> Array:
        """The whitened regressors of the corrected record.

        This leaves out a term orthogonal to the residual, so the gradient of V is exact.
        """
        residual, taps, factor = self._at(x)
        multipliers = factor.finish(residual)
        y = self.y - np.convolve(multipliers, taps[0, ::-1])
        u = self.u - self.ratio * np.convolve(multipliers, taps[1, ::-1])
        return factor.whiten(_regressors(u, y, self.na, self.nb))

    def _at(self, x: Array) -> tuple[Array, Array, BandedCholesky]:
        """L⁻¹f, the filters through which unit noise in y and in u reaches f, and Γ's factor L."""
        if self._last is None or self._last[0] != x.tobytes():
            taps = np.zeros((2, self.lag + 1))
            taps[0, 0], taps[0, 1 : self.na + 1] = -1, x[: self.na]
            taps[1, 1 : self.nb + 1] = self.ratio * x[self.na :]
            band = np.correlate(taps[0], taps[0], "full") + np.correlate(taps[1], taps[1], "full")
            factor = BandedCholesky(band[self.lag :], len(self.A))
            self._last = x.tobytes(), (factor.whiten(self.A @ x - self.y[self.lag :]), taps, factor)
        return self._last[1]
