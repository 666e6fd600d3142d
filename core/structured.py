"""Structured total least squares: errors η that enter the equations as Ax − b = F(x)η."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .errors import InputError, NoAnswer
from .linalg import rank_above, rounding, triangle
from .marquardt import MarquardtFit, levenberg_marquardt
from .ridge import ridge
from .sizes import column_norms, length, require_comparable
from .tls import tls


@dataclass(frozen=True, eq=False)
class StructuredFit:
    """The answer, and the cheapest errors that explain its misfit."""

    x: Array
    eta: Array  # satisfies Ax − b = F(x) eta
    cost: float  # V(x) = ηᵀQη


def structured_tls(
    A: ArrayLike,
    b: ArrayLike,
    F: Callable[[Array], ArrayLike],
    Q: ArrayLike | None = None,
    *,
    x0: ArrayLike | None = None,
) -> StructuredFit:
    """Minimise ηᵀQη subject to f(x) = Ax − b = F(x)η, by minimising V(x) = fᵀ(FQ⁻¹Fᵀ)⁻¹f.

    `F` maps x to a matrix of full row rank, one row an equation and one column an error. `Q` is the errors'
    inverse covariance: a matrix, its diagonal, or None for the identity. The search is local: from `x0`,
    or else from least squares and from TLS. Raises NoAnswer ("rank_deficient" or "not_converged").
    """
    A = checks.matrix("A", A)
    m, n = A.shape
    b = checks.vector("b", b, m)
    if not callable(F):
        raise InputError(f"F must be a function from x to a matrix, but it is a {type(F).__name__}.")
    starts = _starts(A, b) if x0 is None else [checks.vector("x0", x0, n)]
    shape = checks.matrix("F(x)", F(starts[0].copy())).shape
    if shape[0] != m:
        raise InputError(f"F(x) must have one row for each of the {m} equations, but its shape is {shape}.")
    root = _covariance_root(Q, shape[1])

    def whitened(x: Array) -> Array:
        """Gᵀ, where GGᵀ = FQ⁻¹Fᵀ."""
        matrix = checks.real("F(x)", F(x))
        if matrix.shape != shape:
            raise InputError(f"F(x) must keep the shape {shape}, but it became {matrix.shape}.")
        return (matrix @ root if root.ndim == 2 else matrix * root).T

    def residual(x: Array) -> Array:
        """A vector whose square is V. Fixing the signs of R makes it smooth in x."""
        R = triangle(whitened(x))
        signs = np.sign(R.diagonal())
        return np.linalg.solve(R.T * signs, A @ x - b) if signs.all() else np.full(m, np.inf)

    def full_rank(x: Array) -> bool:
        Gt = whitened(x.copy())
        return rank_above(Gt, rounding(*shape) * column_norms(Gt)) == m

    require_comparable("b and its errors", length(b), float(np.abs(whitened(starts[0].copy())).max()))
    starts = [x for x in starts if full_rank(x)]
    if not starts:
        raise NoAnswer(
            "F(x) is rank-deficient, so the errors cannot correct every equation independently. "
            "Give each equation an error of its own, or drop the equations that repeat.",
            "rank_deficient",
        )
    x = best_minimum([levenberg_marquardt(residual, x, max_steps=300) for x in starts]).x
    basis, R = np.linalg.qr(whitened(x.copy()))
    errors = basis @ np.linalg.solve(R.T, A @ x - b)
    return StructuredFit(x, root @ errors if root.ndim == 2 else root * errors, float(errors @ errors))


def best_minimum(fits: list[MarquardtFit]) -> MarquardtFit:
    """The lowest minimum found, unless a search that found none went lower still."""
    least = min(fit.cost for fit in fits)
    minima = [fit for fit in fits if fit.converged and fit.cost <= least * (1 + 1e-9)]
    if not minima:
        raise NoAnswer(
            "The search found no minimum: the cost levels off as the parameters grow. "
            "Add data, or fit fewer parameters.",
            "not_converged",
        )
    return min(minima, key=lambda fit: fit.cost)


def _starts(A: Array, b: Array) -> list[Array]:
    plain = ridge(A, b, 0.0)
    if not plain.unique:
        raise NoAnswer(
            "The columns of A are dependent, so many answers are equally good. Drop a redundant column.",
            "not_unique",
        )
    # With symmetric data, least squares can sit exactly on a path that leads to a saddle of V.
    starts = [plain.x + 1e-3 * length(A @ plain.x - b) / column_norms(A)]
    with suppress(NoAnswer):
        starts.append(tls(A, b).x)
    return starts


def _covariance_root(Q: ArrayLike | None, size: int) -> Array:
    """S with SSᵀ = Q⁻¹: a matrix, or its diagonal if Q was given as one."""
    if Q is None:
        return np.ones(size)
    Q = checks.finite("Q", Q)
    if Q.shape not in ((size,), (size, size)):
        raise InputError(f"Q must have the shape {(size, size)} or {(size,)} to match F(x), not {Q.shape}.")
    if Q.ndim == 1:
        checks.require("Q", Q, Q > 0, "positive definite")
        return 1 / np.sqrt(Q)
    scale = np.sqrt(np.abs(Q.diagonal()))
    checks.require("Q", Q, np.abs(Q - Q.T) <= 1e-8 * np.outer(scale, scale), "symmetric")
    with suppress(np.linalg.LinAlgError):
        L = np.linalg.cholesky(Q)
        if (L.diagonal() ** 2 > rounding(size, size) * scale**2).all():
            return np.linalg.inv(L.T)
    raise InputError("Q must be positive definite, but it is indefinite or singular.")
