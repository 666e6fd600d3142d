"""Regularising by stopping early. Both methods work on the SVD, so a late step costs no more than it must."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .filtered import FilteredFit, SingularSystem
from .linalg import rounding, triangle
from .problem import prepare
from .sizes import length, refusing_overflow


@refusing_overflow
def landweber(A: ArrayLike, b: ArrayLike, steps: int, *, omega: float | None = None) -> FilteredFit:
    """`steps` of gradient descent from zero: x ← x + ωAᵀ(b − Ax). By default ω = 1/σ₁².

    The filter factors are 1 − (1 − ωσ²)^steps. It diverges from ω = 2/σ₁², which is refused.
    """
    steps = checks.whole("steps", steps, 0)
    system = SingularSystem(prepare(A, b))
    sigma = system.sigma
    if omega is None:
        pull = (sigma / sigma[:1]) ** 2
    else:
        pull = checks.positive("omega", omega) * sigma * sigma
        if (pull >= 2).any():
            checks.require("omega", omega, False, f"below 2/σ₁² = {2 / sigma[0] / sigma[0]:g}")
    count = float(steps)
    return system.filtered(np.where(pull < 0.5, -np.expm1(count * np.log1p(-pull)), 1 - (1 - pull) ** count))


@refusing_overflow
def cgls(A: ArrayLike, b: ArrayLike, steps: int) -> FilteredFit:
    """`steps` of conjugate gradients on AᵀAx = Aᵀb, from zero, as in exact arithmetic.

    That is the best fit in the span of Aᵀb, (AᵀA)Aᵀb, …, so it reaches least squares within n steps.
    """
    steps = checks.whole("steps", steps, 0)
    system = SingularSystem(prepare(A, b))
    sigma, beta = system.sigma, system.beta
    if steps >= len(sigma):
        return system.filtered(1.0 * (beta != 0))
    basis = _krylov_basis(sigma / sigma[0], beta, steps)
    R, k = triangle(np.column_stack([(sigma * basis).T, beta])), len(basis)
    return system.filtered(system.factors(np.linalg.solve(R[:k, :k], R[:k, k]) @ basis))


def _krylov_basis(sigma: Array, beta: Array, steps: int) -> Array:
    """Orthonormal rows that span σβ, σ³β, …, by Golub–Kahan steps. It ends early if they span no more."""
    bases = np.zeros((2, steps, len(sigma)))  # the left and the right vectors, made in turn
    new = beta
    for step in range(steps):
        for basis in bases:
            before = length(new)
            for _ in range(2):  # the second pass removes what rounding left
                new = new - (basis[:step] @ new) @ basis[:step]
            if length(new) <= rounding(len(sigma), 1) * before:
                return bases[1, :step]
            basis[step] = new / length(new)
            new = sigma * basis[step]
    return bases[1]
