"""Ridge regression: minimise Σ wᵢ(Ax − b)ᵢ² + λ‖Lx‖²."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .linalg import rank_above, triangle
from .problem import Problem, prepare
from .sizes import refusing_overflow
from .spectrum import decompose


@dataclass(frozen=True, eq=False)
class RidgeFit:
    """The answer at one λ."""

    x: Array
    intercept: float  # 0.0 when none was fitted
    rank: int  # of A, after centring if there is an intercept; λ does not change it
    unique: bool  # False when many x are equally good; x is then the shortest


@dataclass(frozen=True, eq=False)
class RidgePath:
    """The answers at many λ."""

    x: Array  # one row a λ
    intercept: Array  # one value a λ


@refusing_overflow
def ridge(
    A: ArrayLike,
    b: ArrayLike,
    lam: float,
    *,
    weights: ArrayLike | None = None,
    penalty: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> RidgeFit:
    """Minimise Σ wᵢ(Ax − b)ᵢ² + λ‖Lx‖², where w is `weights` and L is `penalty`.

    `intercept` adds a constant term that is never penalised. `standardize` penalises each coefficient
    times its column's (1/n) standard deviation; x still comes back in the units of A.
    """
    lam = checks.number("lam", lam, least=0)
    problem = prepare(A, b, weights, penalty, intercept, standardize)
    z, rank, unique = _solve(problem, lam)
    x, constant = problem.restore(z)
    return RidgeFit(x, float(constant), rank, unique)


@refusing_overflow
def ridge_path(
    A: ArrayLike,
    b: ArrayLike,
    lams: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    penalty: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> RidgePath:
    """`ridge` at each of `lams`, from one factorisation."""
    lams = checks.lambdas(lams)
    problem = prepare(A, b, weights, penalty, intercept, standardize)
    z = decompose(problem.R, problem.floor, problem.penalty).solve(problem.c, lams)
    if penalty is not None and not lams.all():
        z[lams == 0] = _solve(problem, 0.0)[0]  # the shortest answer, not the one of least ‖Lx‖
    return RidgePath(*problem.restore(z))


def stacked_solve(A: Array, b: Array, rows: Array) -> Array:
    """The ridge kernel: solve [rows; A]x ≈ [0; b] by QR, where `rows` is √λ L and the stack has full rank.

    Householder QR treats each column at its own scale. With the penalty on top, a huge λ
    does not round b away.
    """
    p, n = rows.shape
    stack = np.zeros((p + len(A), n + 1))
    stack[:p, :n], stack[p:, :n], stack[p:, n] = rows, A, b
    R = triangle(stack)
    return np.linalg.solve(R[:n, :n], R[:n, n])


def _solve(problem: Problem, lam: float) -> tuple[Array, int, bool]:
    """The reduced problem's answer, its rank, and whether the answer is the only one."""
    R, c, L = problem.R, problem.c, problem.penalty if lam else None
    n = R.shape[1]
    rank = rank_above(R, problem.floor)
    if rank < n:  # QR would read the rounding error in the dependent columns as data
        spectrum = decompose(R, problem.floor, L)
        return spectrum.solve(c, np.array([lam]))[0], rank, lam > 0 and spectrum.unique
    if lam == 0:
        return np.linalg.solve(R[:n], c[:n]), rank, True
    return stacked_solve(R, c, math.sqrt(lam) * (np.eye(n) if L is None else L)), rank, True
