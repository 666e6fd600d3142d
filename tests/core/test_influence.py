"""Cook's distance, against its definition: how far the fitted values move when a row is left out."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lsqlab.core.influence import influential_rows


def by_refitting(A, b, lam, w, intercept):
    def fitted(b, w):
        return Ridge(lam, fit_intercept=intercept, solver="svd").fit(A, b, w).predict(A)

    whole, units = fitted(b, w), np.eye(len(b))
    dof = np.trace(fitted(units, w))
    variance = w @ (b - whole) ** 2 / (len(b) - dof)
    moves = np.array([fitted(b, w * (1 - unit)) - whole for unit in units])
    # Ridge measures a move in the metric of AᵀWA + λI, which for λ = 0 is that of the fitted values.
    steps = np.linalg.lstsq(np.c_[A, np.ones((len(b), int(intercept)))], moves.T)[0][: A.shape[1]]
    return (moves**2 @ w + lam * (steps**2).sum(axis=0)) / (dof * variance)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("lam", [0, 2])
@pytest.mark.parametrize("seed", range(3))
def test_the_distances_are_those_of_refitting(seed, lam, intercept):
    rng = np.random.default_rng(seed)
    A, w = rng.normal(size=(12, seed + 1)), rng.uniform(0.5, 2, 12)
    b = A.sum(axis=1) + rng.normal(size=12)
    A[4], b[4] = 5, -20
    peer = by_refitting(A, b, lam, w, intercept)
    named = dict(influential_rows(A, b, lam, weights=w, intercept=intercept))
    assert {4, *np.flatnonzero(peer > 1)} <= named.keys()
    assert list(named.values()) == pytest.approx(sorted(peer[list(named)], reverse=True))


def test_a_wild_value_in_the_middle_cannot_hide_by_inflating_the_scatter():
    t = np.arange(21.0)
    b = np.where(t == 10, -888, 2 * t + np.sin(t))
    [(row, distance)] = influential_rows(t[:, None], b, intercept=True)
    assert row == 10 and distance < 1


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_an_exact_fit_names_no_row(unit):
    t = np.array([[0.1], [0.2], [0.3], [70]])
    assert influential_rows(t, unit * (3 * t[:, 0] + 1), intercept=True) == []


def test_rows_keep_their_numbers_past_a_weight_of_zero():
    t, b = np.array([[0.0], [1], [2], [3], [4], [5], [20]]), [9, 1.1, 1.9, 3.2, 3.9, 5, 0]
    assert influential_rows(t, b, weights=[0, 1, 1, 1, 1, 1, 1], intercept=True)[0][0] == 6
