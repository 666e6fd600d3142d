"""Factorisations whose rank and digits do not depend on the units of the columns."""

import math
from functools import lru_cache

import numpy as np

from .checks import EPS, Array

# Entries in a block of rows that is factored at once. It stays in cache, and OpenBLAS keeps it on one
# thread: on a busy machine, thousands of small threaded calls take a hundred times as long.
BLOCK = 8192


def column_norms(A: Array) -> Array:
    """The Euclidean length of each column."""
    return np.sqrt(np.einsum("ij,ij->j", A, A))


def rounding(rows: int, columns: int) -> float:
    """The relative error that factoring a matrix of this shape can leave in a column."""
    return 4 * EPS * max(columns, math.sqrt(rows))


def triangle(C: Array) -> Array:
    """R of C = QR. A tall C takes one of two routes that are several times faster than one LAPACK call."""
    rows, columns = C.shape
    if C.size > 32 * BLOCK and 8 <= columns <= rows // 8 and (R := _cholesky_qr(C)) is not None:
        return R
    return _by_blocks(C)


def _cholesky_qr(C: Array) -> Array | None:
    """R by Cholesky QR done twice, or None if C is too ill-conditioned for that.

    The first pass loses digits as the normal equations do, but leaves C nearly orthonormal,
    so the second pass wins them back.
    """
    gram = C.T @ C
    norms = np.sqrt(gram.diagonal())
    if not norms.all() or np.linalg.eigvalsh(gram / norms / norms[:, None])[0] < 1e-10:
        return None
    first = np.linalg.cholesky(gram).T
    inverse = np.linalg.inv(first)
    blocks = (C[i : i + BLOCK] @ inverse for i in range(0, len(C), BLOCK))
    return np.linalg.cholesky(sum(Q.T @ Q for Q in blocks)).T @ first


def _by_blocks(C: Array) -> Array:
    """R by Householder QR of each block of rows, and then of their stacked triangles."""
    rows, columns = C.shape
    height = BLOCK // columns
    if rows <= height or height < 2 * columns:
        return _householder(C)
    return _by_blocks(np.vstack([_householder(C[i : i + height]) for i in range(0, rows, height)]))


def _householder(C: Array) -> Array:
    """The same as qr(C, mode="r"), which spends half of a small problem's time on building its mask."""
    rows = min(C.shape)
    packed = np.linalg.qr(C, mode="raw")[0].T[:rows]
    return np.where(_upper(rows, C.shape[1]), packed, 0.0)


@lru_cache(maxsize=16)
def _upper(rows: int, columns: int) -> np.ndarray:
    return ~np.tri(rows, columns, -1, dtype=bool)


def rank_above(A: Array, floor: Array) -> int:
    """The rank of A, given the size `floor` of the rounding error in each column."""
    scaled = A / np.where(floor > 0, floor, 1.0)
    return int(np.count_nonzero(np.linalg.svd(scaled, compute_uv=False) > 1))


def resolved_svd(A: Array, floor: Array | None = None) -> tuple[Array, Array, Array]:
    """U, σ and V with A = U diag(σ) Vᵀ, less the directions that are only rounding error.

    LAPACK finds each σ to within eps·σ₁, which wipes out a column in small units.
    When that could matter, Jacobi rotations find each σ to its own precision instead.
    """
    norms = column_norms(A)
    if floor is None:
        floor = rounding(*A.shape) * norms
    live = norms > floor
    count = np.count_nonzero(live)
    if count == 0:
        return np.zeros((len(A), 0)), np.zeros(0), np.zeros((len(live), 0))
    if count < len(live):
        U, sigma, live_V = resolved_svd(A[:, live], floor[live])
        V: Array = np.zeros((len(live), len(sigma)))
        V[live] = live_V
        return U, sigma, V

    U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
    rank = len(sigma) if sigma[-1] > floor.max() else rank_above(A, floor)
    even = floor.max() < 1e3 * floor.min()
    clear = rank == len(norms) and sigma[-1] > 1e-6 * sigma[0]
    if even or clear:
        return U[:, :rank], sigma[:rank], Vt[:rank].T
    if rank == len(norms):
        return _jacobi_svd(A)
    basis = _jacobi_svd(_row_space(A, floor, rank))[0]
    U, sigma, V = _jacobi_svd(A @ basis)
    return U, sigma, basis @ V


def _row_space(A: Array, floor: Array, rank: int) -> Array:
    """Columns that span A's rows, with exact zeros between columns that do not depend on each other."""
    _, sigma, Vt = np.linalg.svd(A / floor, full_matrices=False)
    echelon = Vt[:rank]
    for i, row in enumerate(echelon):
        size = np.abs(row)
        pivot = np.argmax(np.where(size > 1e-3 * size.max(), size * floor, 0))  # safe, and in large units
        unit = row / row[pivot]
        echelon -= np.outer(echelon[:, pivot], unit)
        echelon[i] = unit
    echelon[np.abs(echelon) < min(1 / sigma[rank - 1], 1e-8)] = 0
    return (echelon * floor).T


def _jacobi_svd(A: Array) -> tuple[Array, Array, Array]:
    """One-sided Jacobi SVD of a matrix of full column rank, turning disjoint pairs of columns together."""
    m, n = A.shape
    work = np.hstack([A.T, np.eye(n)])  # row j: column j of AV, then column j of V
    seats = np.arange(n + n % 2)
    rounds = []
    for _ in range(len(seats) - 1):
        pairs = np.array([seats, seats[::-1]])[:, : len(seats) // 2]
        rounds.append(pairs[:, pairs.max(axis=0) < n])
        seats[1:] = np.roll(seats[1:], 1)
    for _ in range(60):
        settled = True
        for i, j in rounds:
            p, q = work[i], work[j]
            pp, qq, pq = (np.vecdot(s[:, :m], t[:, :m]) for s, t in ((p, p), (q, q), (p, q)))
            if (np.abs(pq) <= rounding(m, 1) * np.sqrt(pp) * np.sqrt(qq)).all():
                continue
            settled = False
            angle = np.arctan2(np.where(pp < qq, -2 * pq, 2 * pq), np.abs(pp - qq))[:, None] / 2
            cos, sin = np.cos(angle), np.sin(angle)
            work[i], work[j] = cos * p + sin * q, cos * q - sin * p
        if settled:
            break
    sigma = column_norms(work[:, :m].T)
    order = np.argsort(-sigma)
    work, sigma = work[order], sigma[order]
    return work[:, :m].T / sigma, sigma, work[:, m:].T
