"""A user's regression, checked and reduced to a small one with no weights and no intercept."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import EPS, Array
from .errors import InputError
from .linalg import rounding, triangle
from .sizes import column_norms, length, require_comparable


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise ‖Rz − c‖² + λ‖Lz‖²; the user's coefficients are z/scale."""

    data: Array  # [A b], centred and weighted but not scaled, without the rows of weight zero
    R: Array  # with c, the triangular factor of the scaled data
    c: Array
    penalty: Array | None  # L; None is the identity
    floor: Array  # the size of the rounding error in each column of R
    scale: Array
    means: Array  # of the columns of [A b]; zeros without an intercept
    weights: Array | None
    intercept: bool

    def restore(self, z: Array) -> tuple[Array, Array]:
        """Coefficients and intercept in the user's units, for one z or for one in each row."""
        x = z / self.scale
        return x, self.means[-1] - x @ self.means[:-1]


def prepare(
    A: ArrayLike,
    b: ArrayLike,
    weights: ArrayLike | None = None,
    penalty: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
) -> Problem:
    """Check the arguments that the ridge functions share, and reduce them."""
    A = checks.matrix("A", A)
    m, n = A.shape
    b = checks.vector("b", b, m)
    L = None if penalty is None else checks.matrix("penalty", penalty, n)
    w = None
    if weights is not None:
        w = checks.vector("weights", weights, m)
        checks.require("weights", w, w >= 0, "zero or more")
        if not w.any():
            raise InputError("weights must not all be zero.")
        if not w.all():
            A, b, w = A[w > 0], b[w > 0], w[w > 0]
    total = len(b) if w is None else float(w.sum())

    data = np.empty((len(b), n + 1), order="F" if n < 8 else "C")  # NumPy is slow along short rows
    data[:, :n], data[:, n] = A, b
    means = _centre(data, w, total) if intercept else np.zeros(n + 1)
    if w is not None:
        data *= np.sqrt(w)[:, None]
    Rc = triangle(data)
    R = Rc[:, :n]
    norms = column_norms(R)
    require_comparable("A and b", float(norms.max()), length(Rc[:, n]))

    # Centring leaves behind the rounding error of the uncentred values.
    floor = rounding(len(b), n) * norms + (EPS * math.sqrt(total)) * np.abs(means[:n])
    spread = None if not standardize else norms if intercept else _spread(A, w, total)
    R, floor, scale = scaled(R, floor, norms <= floor, spread, total)
    return Problem(data, R, Rc[:, n], L, floor, scale, means, w, bool(intercept))


def scaled(
    R: Array, floor: Array, constant: np.ndarray, spread: Array | None, total: float
) -> tuple[Array, Array, Array]:
    """R with its `constant` columns zero, and standardised if `spread` is given; its floor; and the scale."""
    scale = np.ones(len(floor))
    if spread is not None:
        scale = np.where(constant | (spread == 0), 1.0, spread / math.sqrt(total))
        R, floor = R / scale, floor / scale
    if np.count_nonzero(constant):
        R[:, constant] = 0
    return R, floor, scale


def _centre(data: Array, w: Array | None, total: float) -> Array:
    """Remove the column means in place and return them. Shifting first keeps a timestamp's digits."""
    origin = data[0 if w is None else w.argmax()].copy()
    data -= origin
    shift = (np.add.reduce(data) if w is None else w @ data) / total
    data -= shift
    return origin + shift


def _spread(A: Array, w: Array | None, total: float) -> Array:
    """The weighted length of each column about its mean; zero if that is only rounding error."""
    centred = A.copy()
    means = _centre(centred, w, total)
    spread = column_norms(centred if w is None else centred * np.sqrt(w)[:, None])
    return np.where(spread > EPS * math.sqrt(total) * np.abs(means), spread, 0.0)
