"""The Cholesky factor of a banded Toeplitz matrix, in time and memory linear in its size."""

import numpy as np

from .checks import EPS, Array

BLOCK = 25  # rows factored at once: larger blocks waste arithmetic, smaller ones waste calls


class BandedCholesky:
    """Γ = LLᵀ, where Γ[i, j] = band[|i − j|] and is zero beyond the band.

    L is block bidiagonal. Each block touches the one before only in a corner as wide as the band, and
    once that corner stops changing, the same block serves for all the rest.
    """

    def __init__(self, band: Array, size: int) -> None:
        """Raises LinAlgError if Γ is not positive definite. `band` has at least two entries."""
        self.width = p = len(band) - 1
        self.height = s = max(BLOCK, 2 * p)
        padded = np.zeros(s + p)
        padded[: p + 1] = band
        index = np.arange(s + p)
        window = padded[np.abs(index[:, None] - index[:s])]
        block, coupling = window[:s], window[s:, -p:]
        first = block[:p, :p].copy()

        self.blocks: list[tuple[Array, Array]] = []  # L's diagonal block inverted, and the corner left of it
        corner, steady = np.zeros((p, p)), False
        for start in range(0, size, s):
            if not steady:
                block[:p, :p] = first - corner @ corner.T
                inverse = np.linalg.inv(np.linalg.cholesky(block))
            rows = min(s, size - start)
            self.blocks.append((inverse[:rows, :rows], corner[:rows]))
            if not steady:
                previous, corner = corner, coupling @ inverse[-p:, -p:].T
                steady = np.abs(corner - previous).max() <= 4 * EPS * np.abs(corner).max()

    def whiten(self, values: Array) -> Array:
        """L⁻¹ times a vector or a matrix."""
        out, p, s = values.copy(), self.width, self.height
        for k, (inverse, corner) in enumerate(self.blocks):
            i = k * s
            if k:
                out[i : i + p] -= corner @ out[i - p : i]
            out[i : i + s] = inverse @ out[i : i + s]
        return out

    def finish(self, whitened: Array) -> Array:
        """L⁻ᵀ times a vector, so that finish(whiten(f)) = Γ⁻¹f."""
        out, p, s = whitened.copy(), self.width, self.height
        for k, (inverse, corner) in reversed(list(enumerate(self.blocks))):
            i = k * s
            out[i : i + s] = out[i : i + s] @ inverse
            if k:
                out[i - p : i] -= out[i : i + p] @ corner
        return out
