"""Truncation and early stopping, against their definitions and independent libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.linalg import lsqr
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lsqlab.core import NoAnswer, cgls, landweber, low_rank, tls, truncated_svd, truncated_tls

METHODS = [truncated_svd, truncated_tls, landweber, cgls]


@pytest.fixture(params=[(12, 5), (5, 9)])
def system(request, rng):
    return rng.normal(size=request.param), rng.normal(size=request.param[0])


@pytest.mark.parametrize("method", METHODS)
def test_the_filter_factors_give_the_answer_in_any_units(system, method):
    A, b = system
    U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
    fit = method(A, b, 3)
    assert_allclose(fit.sigma, sigma)
    assert_allclose(fit.x, (fit.filter_factors * (b @ U) / sigma) @ Vt, atol=1e-12)
    for unit in (1e-200, 1e200):
        assert_allclose(method(unit * A, unit * b, 3).x, fit.x, atol=1e-11)
    assert not method(A, b, 0).x.any() and not method(A, 0 * b, 2).x.any()


@pytest.mark.parametrize("method", METHODS)
def test_equal_columns_end_on_the_shortest_answer(method):
    assert_allclose(method([[1, 1], [1, 1]], [2, 2], 2).x, [1, 1])
    assert not method(np.zeros((2, 2)), [0, 0], 1).x.any()


def test_truncated_svd_of_standardised_columns_is_principal_components_regression(system):
    A, b = system
    theirs = make_pipeline(StandardScaler(), PCA(3), LinearRegression()).fit(A, b)
    fit = truncated_svd(A, b, 3, intercept=True, standardize=True)
    assert_allclose(A @ fit.x + fit.intercept, theirs.predict(A))


def test_truncated_tls_solves_the_nearest_system_of_that_rank(system):
    A, b = system
    for rank in range(1, 6):
        near = low_rank(np.column_stack([A, b]), rank).matrix
        assert_allclose(truncated_tls(A, b, rank).x, np.linalg.pinv(near[:, :-1], 1e-10) @ near[:, -1])


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_truncated_tls_at_full_rank_is_tls(rng, unit):
    A, b = rng.normal(size=(9, 3)), unit * rng.normal(size=9)
    fit = truncated_tls(A, b, 3)
    assert_allclose(fit.x, tls(A, b).x)
    assert (fit.filter_factors > 1 - 1e-9).all()


@pytest.mark.parametrize(("size", "reason"), [(1, "not_unique"), (2, "no_tls_solution")])
def test_truncated_tls_says_when_it_has_no_answer(size, reason):
    with pytest.raises(NoAnswer) as refusal:
        truncated_tls([[1], [0]], [0, size], 1)
    assert refusal.value.reason == reason


@pytest.mark.parametrize("share", [0.3, 1, 1.9])
def test_landweber_is_gradient_descent(system, share):
    A, b = system
    omega, x = share / np.linalg.norm(A, 2) ** 2, np.zeros(A.shape[1])
    for steps in range(1, 12):
        x = x + omega * (b - A @ x) @ A
        assert_allclose(landweber(A, b, steps, omega=None if share == 1 else omega).x, x, atol=1e-13)
    assert_allclose(landweber(A, b, 10**12, omega=omega).x, np.linalg.pinv(A) @ b)


def test_landweber_keeps_the_digits_of_a_tiny_filter_factor():
    assert_allclose(landweber(np.diag([1, 1e-10]), [1, 1], 7).filter_factors, [1, 7e-20])


def test_cgls_is_lsqr(system):
    A, b = system
    for steps in range(1, 8):
        assert_allclose(cgls(A, b, steps).x, lsqr(A, b, atol=0, btol=0, iter_lim=steps)[0], atol=1e-10)


def test_cgls_needs_one_step_for_each_distinct_singular_value():
    sigma = np.array([3.0, 3, 3, 1, 1, 1])
    for steps in (2, 4):
        assert_allclose(cgls(np.diag(sigma), np.arange(1, 7), steps).x, np.arange(1, 7) / sigma)


def test_cgls_lowers_the_residual_and_lengthens_the_answer_when_ill_conditioned(rng):
    t = np.linspace(0, 1, 40)
    A = np.exp(-(((t[:, None] - t) / 0.07) ** 2))
    b = A @ np.sin(5 * t) + 0.01 * rng.normal(size=40)
    x = np.array([cgls(A, b, steps).x for steps in range(41)])
    assert (np.diff(np.linalg.norm(x @ A.T - b, axis=1)) < 1e-9).all()
    assert (np.diff(np.linalg.norm(x, axis=1)) > 0).all()
