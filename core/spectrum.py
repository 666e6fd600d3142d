"""One factorisation that gives the ridge answer at every λ."""

from dataclasses import dataclass

import numpy as np

from .checks import Array
from .filters import damped
from .linalg import resolved_svd, rounding
from .sizes import column_norms, length


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The answer is x = free_V free_Uᵀb + V diag(σ/(σ² + λ)) Uᵀb.

    With no penalty matrix this is the SVD, and the free part is empty. With one, σ holds the
    generalised singular values, LV is orthonormal, and the free part is the fit in L's null space.
    """

    U: Array
    sigma: Array
    V: Array
    free_U: Array
    free_V: Array
    unique: bool  # whether only one x is best when λ > 0

    def solve(self, b: Array, lams: Array) -> Array:
        """The answers, one row a λ."""
        return ((b @ self.U) / damped(self.sigma, lams[:, None])) @ self.V.T + self.free_V @ (b @ self.free_U)


def decompose(A: Array, floor: Array | None = None, L: Array | None = None) -> Spectrum:
    """Factor A, or the pair (A, L). `floor` is the size of the rounding error in each column of A."""
    m, n = A.shape
    if L is None:
        return Spectrum(*resolved_svd(A, floor), np.zeros((m, 0)), np.zeros((n, 0)), unique=True)

    norms = column_norms(A)
    if floor is None:
        floor = rounding(m, n) * norms
    inverse, null = _split_penalty(L, np.argsort(norms, kind="stable"))
    free_U, free_sigma, seen = resolved_svd(A @ null, floor @ np.abs(null))
    free_V = null @ (seen / free_sigma)
    penalised = A @ inverse
    overlap = free_U.T @ penalised
    inverse = inverse - free_V @ overlap
    U, sigma, V = resolved_svd(penalised - free_U @ overlap, floor @ np.abs(inverse))
    V = inverse @ V

    unique = len(free_sigma) == null.shape[1]
    if not unique:  # neither A nor L sees some directions, and the shortest answer has none of them
        unseen = np.linalg.qr(null @ np.linalg.qr(seen, mode="complete").Q[:, len(free_sigma) :]).Q
        V, free_V = V - unseen @ (unseen.T @ V), free_V - unseen @ (unseen.T @ free_V)
    return Spectrum(U, sigma, V, free_U, free_V, unique)


def _split_penalty(L: Array, order: np.ndarray) -> tuple[Array, Array]:
    """K and N such that LK is orthonormal, LN = 0 and [K N] is invertible, by Gram–Schmidt.

    Each new column draws only on the unknowns before it in `order`. With A's shortest columns
    first, no column of AK or AN has its own content swamped by one in larger units.
    """
    p, n = L.shape
    norms = column_norms(L)
    Q, K, null = np.zeros((p, n)), np.zeros((n, n)), []
    rank = 0
    for j in order:
        column, recipe = L[:, j].copy(), np.zeros(n)
        recipe[j] = 1
        for _ in range(2):  # the second pass removes what rounding left
            overlap = column @ Q[:, :rank]
            column -= Q[:, :rank] @ overlap
            recipe -= K[:, :rank] @ overlap
        size = length(column)
        error = rounding(p, n) * (norms @ np.abs(recipe))
        if size > error:
            Q[:, rank], K[:, rank] = column / size, recipe / size
            rank += 1
        else:
            null.append(np.where((np.abs(recipe) * norms > error) | (norms == 0), recipe, 0.0))
    return K[:, :rank], np.reshape(null, (n - rank, n)).T
