"""Ridge fits of a polynomial, at every degree at once, and their errors on any rows.

The terms are Chebyshev polynomials, since powers of t are too alike to tell apart at a high degree.
Term j is divided by j. The penalty then measures the curve's slope, as it does for a line.

A *table* has a row for each point: an indicator for each group (one, unless the user's data have a text
column), then the terms, then the outputs. Each group has its own intercept, which is not penalised.
A group with no rows in a fit gets the mean of the others' intercepts.
"""

import numpy as np

from lsqlab.core import gains
from lsqlab.viz.kit import Array

UNRESOLVED = 1e-13  # no term is larger than 1, so a singular value this small is rounding error
EXACT = 1e-22  # and so is a mean squared error this small, beside the outputs' own


def terms(t: Array, span: tuple[float, float], degree: int) -> Array:
    """Terms 1 to `degree`, a column each, at inputs within the span."""
    low, high = span
    angles, j = np.arccos(np.clip(2 * (t - low) / (high - low) - 1, -1, 1)), np.arange(1, degree + 1)
    return np.cos(angles[:, None] * j) / j


def shortened(table: Array) -> Array:
    """A table with no more rows than columns, which gives the same fits and errors."""
    return np.asarray(np.linalg.qr(table, mode="r")) if len(table) > table.shape[1] else table


class Polynomials:
    """The fits of degree 0 to `highest` to one table."""

    def __init__(self, table: Array, groups: int, highest: int) -> None:
        indicators, rest = table[:, :groups], table[:, groups:]
        sizes, sums = (indicators**2).sum(axis=0)[:, None], indicators.T @ rest
        self.means = np.where(sizes > 0, sums / sizes, (sums / sizes)[sizes[:, 0] > 0].mean(axis=0))
        centred = shortened(rest - indicators @ self.means)
        in_use = np.tri(highest + 1, highest, -1)[:, None]
        U, sigma, Vt = np.linalg.svd(centred[:, :highest] * in_use, full_matrices=False)
        self.sigma = np.where(sigma > UNRESOLVED * np.sqrt(sizes.sum()), sigma, 0)
        self.V, self.along, self.highest = (Vt * in_use).mT, U.mT @ centred[:, highest:], highest

    def coefficients(self, degree: int | slice, lams: Array | float) -> Array:
        """Intercepts, then terms, with a column for each output. Many degrees or many λ give a stack."""
        x = self.V[degree] @ (
            gains(self.sigma[degree], np.asarray(lams)[..., None])[..., None] * self.along[degree]
        )
        intercepts = self.means[:, self.highest :] - self.means[:, : self.highest] @ x
        return np.concatenate([intercepts, x], axis=-2)


def squared_errors(table: Array, coefficients: Array) -> Array:
    """The residual sum of squares on a table with one output, for each fit in the stack."""
    total = ((coefficients[..., 0] @ table[:, :-1].T - table[:, -1]) ** 2).sum(axis=-1)
    return np.where(total > EXACT * (table[:, -1] @ table[:, -1]), total, 0.0)
