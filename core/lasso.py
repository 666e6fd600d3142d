"""The lasso: minimise Σ wᵢ(Ax − b)ᵢ² + λ‖x‖₁."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .homotopy import follow
from .linalg import rank_above
from .problem import Problem, prepare
from .sizes import column_norms, refusing_overflow


@dataclass(frozen=True, eq=False)
class LassoFit:
    """The answer at one λ."""

    x: Array  # a coefficient that is left out is exactly 0
    intercept: float  # 0.0 when none was fitted
    unique: bool  # False when a column that is left out could take over from others at no cost


@dataclass(frozen=True, eq=False)
class LassoPath:
    """The answers at many λ."""

    lams: Array
    x: Array  # one row a λ
    intercept: Array  # one value a λ


@refusing_overflow
def lasso(
    A: ArrayLike,
    b: ArrayLike,
    lam: float,
    *,
    weights: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> LassoFit:
    """Minimise Σ wᵢ(Ax − b)ᵢ² + λ‖x‖₁. The options are `ridge`'s; scikit-learn's `alpha` is λ/(2m).

    Of columns that are equal, the first takes the whole coefficient.
    """
    lam = checks.number("lam", lam, least=0)
    problem = prepare(A, b, weights, None, intercept, standardize)
    z = follow(problem, lam).at(np.array([lam]))[0]
    x, constant = problem.restore(z)
    return LassoFit(x, float(constant), _is_unique(problem, z, lam))


@refusing_overflow
def lasso_path(
    A: ArrayLike,
    b: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> LassoPath:
    """`lasso` at each of `lams`, or else at every λ where a column enters or leaves, falling to 0.

    The path is straight between those, so they give all of it exactly.
    """
    given = None if lams is None else checks.lambdas(lams).copy()
    problem = prepare(A, b, weights, None, intercept, standardize)
    if given is None:
        knots = follow(problem)
        return LassoPath(knots.lams, *problem.restore(knots.z))
    return LassoPath(given, *problem.restore(follow(problem, given.min()).at(given)))


def _is_unique(problem: Problem, z: Array, lam: float) -> bool:
    """Whether no unused column is a mix of the used ones that carries the same penalty."""
    R, floor, used = problem.R, problem.floor, z != 0
    if lam == 0:
        return rank_above(R, floor) == len(z)
    if used.all() or not used.any():
        return True
    Q, triangle = np.linalg.qr(R[:, used])
    overlap = Q.T @ R[:, ~used]
    mix = np.linalg.solve(triangle, overlap)
    inside = column_norms(R[:, ~used] - Q @ overlap) <= floor[~used] + floor[used] @ np.abs(mix)
    return not (inside & (np.abs(np.sign(z[used]) @ mix) > 1 - 1e-9)).any()
