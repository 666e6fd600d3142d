"""Regularising by a cut: the truncated SVD, and truncated total least squares."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .errors import NoAnswer
from .filtered import FilteredFit, SingularSystem
from .linalg import resolved_svd, rounding
from .problem import Problem, prepare
from .sizes import column_norms, length, refusing_overflow


@refusing_overflow
def truncated_svd(
    A: ArrayLike,
    b: ArrayLike,
    rank: int,
    *,
    weights: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> FilteredFit:
    """Least squares along the first `rank` singular vectors. The options are `ridge`'s.

    With `intercept` and `standardize`, this is principal components regression.
    """
    problem = prepare(A, b, weights, None, intercept, standardize)
    system = SingularSystem(problem)
    return system.filtered(1.0 * (np.arange(len(system.sigma)) < _checked_rank(rank, problem)))


@refusing_overflow
def truncated_tls(A: ArrayLike, b: ArrayLike, rank: int) -> FilteredFit:
    """The shortest x that solves the system of rank `rank` nearest to [A b]. At rank n, this is `tls`.

    Raises NoAnswer with the reason "no_tls_solution" or "not_unique".
    """
    problem = prepare(A, b)
    rank = _checked_rank(rank, problem)
    system = SingularSystem(problem)
    if rank == 0:
        return system.described(np.zeros(len(problem.scale)))
    C = np.column_stack([problem.R, problem.c])
    norms, tolerance = column_norms(C), rounding(*problem.data.shape)
    _, sigma, V = resolved_svd(C, tolerance * norms)
    if rank < len(sigma):
        pair = slice(rank - 1, rank + 1)
        if sigma[rank - 1] - sigma[rank] <= tolerance * (norms @ np.abs(V[:, pair])).sum():
            raise NoAnswer(
                f"Singular values {rank} and {rank + 1} of [A b] are equal, so many answers are equally "
                "good. Choose another rank.",
                "not_unique",
            )
    order = np.argsort(-norms)  # with the large rows first, QR keeps the digits of the small ones
    null = np.linalg.qr(V[order], mode="complete").Q[np.argsort(order), len(sigma) :]
    dropped = np.hstack([V[:, rank:], null])
    last = length(dropped[-1])
    v = dropped @ (dropped[-1] / (last or 1))
    if last <= 16 * tolerance * (norms @ np.abs(v)) / (norms[-1] or np.inf):
        raise NoAnswer(
            f"The nearest system of rank {rank} has no solution: its b is outside its columns' span. "
            "Choose a lower rank.",
            "no_tls_solution",
        )
    return system.described(-v[:-1] / last + 0.0)


def _checked_rank(rank: int, problem: Problem) -> int:
    rank, m, n = checks.whole("rank", rank, 0), len(problem.data), len(problem.scale)
    checks.require("rank", rank, rank <= min(m, n), f"at most {min(m, n)} for a {m} × {n} matrix")
    return rank
