"""The lasso, against its optimality conditions, closed forms and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import Lasso, lars_path

from lsqlab.core import lasso, lasso_path


def assert_optimal(A, b, lam, x, tolerance=1e-10):
    """2Aⱼᵀ(b − Ax) is λ·sign(xⱼ) where xⱼ ≠ 0, and at most λ in size elsewhere."""
    pull, norms = 2 * (b - A @ x) @ A, np.linalg.norm(A, axis=0)
    excess = np.where(x != 0, abs(pull - lam * np.sign(x)), abs(pull) - lam)
    assert (excess <= tolerance * norms * (np.linalg.norm(b) + norms @ abs(x))).all()


def assert_path_optimal(A, b):
    path = lasso_path(A, b)
    assert (np.diff(path.lams) < 0).all() and path.lams[-1] == 0 and not path.x[0].any()
    between = lasso_path(A, b, np.append((path.lams[1:] + path.lams[:-1]) / 2, 2 * path.lams[0]))
    for part in (path, between):
        for lam, x in zip(part.lams, part.x, strict=True):
            assert_optimal(A, b, lam, x)
    return path


def correlated(rng, m, n):
    A = rng.normal(size=(m, n)) + 2 * rng.normal(size=(m, 2)) @ rng.normal(size=(2, n))
    return A, A @ rng.normal(size=n) + rng.normal(size=m)


def test_three_points_by_hand():
    fits = [lasso([[1], [2], [3]], [1, 2, 2], lam, intercept=True) for lam in (0, 1, 2, 3)]
    assert_allclose([fit.x[0] for fit in fits], [1 / 2, 1 / 4, 0, 0], rtol=1e-14)
    assert_allclose([fit.intercept for fit in fits], [2 / 3, 7 / 6, 5 / 3, 5 / 3])


def test_orthonormal_columns_give_soft_thresholding(rng):
    A, z = np.linalg.qr(rng.normal(size=(9, 6))).Q, np.array([3, -2, 2, 0.5, 0, -0.5])
    for lam in (0, 0.3, 1, 4, 5, 6):
        assert_allclose(lasso(A, A @ z, lam).x, np.sign(z) * np.maximum(abs(z) - lam / 2, 0), rtol=1e-12)
    assert_allclose(lasso_path(A, A @ z).lams, [6, 4, 1, 0])


def test_the_path_is_scikit_learns_and_variables_leave_it(rng):
    A, b = correlated(rng, 40, 25)
    path, (alphas, _, theirs) = assert_path_optimal(A, b), lars_path(A, b, method="lasso")
    assert_allclose(path.lams, 80 * alphas, atol=1e-8)
    assert_allclose(path.x, theirs.T, atol=1e-8)
    assert ((path.x[:-1] != 0) & (path.x[1:] == 0)).any()


def test_options_match_coordinate_descent(rng):
    (A, b), w = correlated(rng, 30, 6), rng.integers(0, 4, 30)
    A = A * [1, 10, 100, 1, 0.1, 1] + 50
    spread = np.repeat(A, w, axis=0).std(axis=0)
    theirs = Lasso(40 / (2 * w.sum()), tol=1e-14, max_iter=100_000).fit(A / spread, b, sample_weight=w)
    fit = lasso(A, b, 40, weights=w, intercept=True, standardize=True)
    assert_allclose(fit.x, theirs.coef_ / spread, rtol=1e-7)
    assert_allclose(fit.intercept, theirs.intercept_, rtol=1e-7)
    assert fit.unique


def test_more_columns_than_rows_end_on_the_exact_fit_of_least_norm(rng):
    A, b = correlated(rng, 12, 40)
    path = assert_path_optimal(A, b)
    assert np.count_nonzero(path.x, axis=1).max() == 12
    assert_allclose(abs(path.x[-1]).sum(), linprog(np.ones(80), A_eq=np.hstack([A, -A]), b_eq=b).fun)


def test_a_sparse_answer_is_recovered_with_exact_zeros(rng):
    A, x = rng.normal(size=(30, 60)), np.zeros(60)
    x[[3, 17, 40, 41]] = 2, -1, 0.5, 1
    assert_allclose(lasso(A, A @ x, 0).x, x, rtol=1e-12)


def test_the_first_of_equal_columns_takes_the_whole_coefficient(rng):
    A, b = correlated(rng, 15, 3)
    alone, fit = lasso(A, b, 0.5), lasso(np.hstack([A, -A, 0 * A]), b, 0.5)
    assert_allclose(fit.x, np.append(alone.x, np.zeros(6)), rtol=1e-10)
    assert alone.unique and not fit.unique
    assert lasso(np.hstack([A, A / 2]), b, 0.5).unique and not lasso(np.hstack([A, A / 2]), b, 0).unique


def test_small_whole_numbers_with_many_ties(rng):
    for _ in range(150):
        m, n = rng.integers(1, 8, 2)
        assert_path_optimal(rng.integers(-1, 2, (m, n)).astype(float), rng.integers(-2, 3, m).astype(float))


def test_nearly_dependent_columns(rng):
    t = np.linspace(0, 1, 40)
    A, b = t[:, None] ** np.arange(11), np.sin(6 * t) + 0.1 * rng.normal(size=40)
    assert_allclose(assert_path_optimal(A, b).x[-1], np.linalg.lstsq(A, b)[0], rtol=1e-5)


@pytest.mark.parametrize("difference", [1e-5, 1e-9, 1e-13])
def test_columns_that_are_almost_equal_or_almost_of_low_rank(rng, difference):
    """The path crosses from one such column to the other within a tiny range of λ."""
    for _ in range(8):
        A, b = rng.normal(size=(14, 6)), rng.normal(size=14)
        for repeated in (A[:, :3], A[:, :2] @ rng.normal(size=(2, 3))):
            assert_path_optimal(np.hstack([A, repeated + difference * rng.normal(size=(14, 3))]), b)


@pytest.mark.parametrize("unit", [1e-100, 1e-18, 1e18, 1e100])
def test_any_units(rng, unit):
    A, b = correlated(rng, 20, 8)
    assert_allclose(lasso(A * unit, b, 9 * unit).x * unit, lasso(A, b, 9).x, rtol=1e-9)
    assert_allclose(lasso(A, b * unit, 9 * unit).x / unit, lasso(A, b, 9).x, rtol=1e-9)
    units = unit ** rng.uniform(-0.5, 0.5, 8)
    assert_allclose(assert_path_optimal(A * units, b).x[-1] * units, np.linalg.lstsq(A, b)[0], rtol=1e-9)


def test_nothing_to_fit():
    assert_array_equal(lasso_path([[1, 2], [3, 4]], [0, 0]).x, [[0, 0]])
    fit = lasso([[0.1], [0.1], [0.1]], [1, 2, 6], 0, intercept=True, standardize=True)
    assert (fit.x[0], fit.intercept, fit.unique) == (0, 3, False)
