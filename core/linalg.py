"""Factorisations whose rank and digits do not depend on the units of the columns."""

import math

import numpy as np

from .checks import EPS, Array
from .sizes import column_norms, require_squarable, unit


def rounding(rows: int, columns: int) -> float:
    """The relative error that factoring a matrix of this shape can leave in a column."""
    return 4 * EPS * max(columns, math.sqrt(rows))


def triangle(C: Array) -> Array:
    """R of C = QR."""
    return np.asarray(np.linalg.qr(C, mode="r"))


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
    floor = np.maximum(floor, np.finfo(float).smallest_subnormal)  # it underflows for a tiny column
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
    norms, size = column_norms(A), unit(A)
    require_squarable("The ratio of the smallest column to the largest", norms.min() / norms.max() or 1e-323)
    work = np.hstack([A.T / size, np.eye(n)])  # row j: column j of AV, then column j of V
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
    return work[:, :m].T / sigma, sigma * size, work[:, m:].T
