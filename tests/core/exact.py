"""Ridge in rational arithmetic: an oracle with no rounding error."""

from fractions import Fraction

import numpy as np

rational = np.vectorize(Fraction, otypes=[object])


def exact_ridge(A, b, lam, penalty=None):
    """Solve the normal equations by Gauss–Jordan elimination. They must be positive definite."""
    A, b = rational(np.asarray(A, float)), rational(np.asarray(b, float))
    L = rational(np.eye(A.shape[1]) if penalty is None else np.asarray(penalty, float))
    system = np.column_stack([A.T @ A + Fraction(lam) * (L.T @ L), A.T @ b])
    for i in range(len(system)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return system[:, -1].astype(float)
