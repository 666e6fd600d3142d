import numpy as np
import odrpack
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import NoAnswer, low_rank, negative_ridge, ridge, tls, tls_line
from tests.core.reference import edge_case, floats, load


def noisy(rng, m=20, n=3):
    A = rng.normal(size=(m, n))
    return A + 0.2 * rng.normal(size=(m, n)), A @ rng.uniform(1, 2, n) + 0.2 * rng.normal(size=m)


@pytest.mark.parametrize("shape", [(8, 5), (5, 8), (400, 5)])
@pytest.mark.parametrize("rank", [0, 2, 5])
def test_the_low_rank_error_is_the_dropped_tail(rng, shape, rank):
    C = rng.normal(size=shape)
    fit, sigma = low_rank(C, rank), np.linalg.svdvals(C)
    assert_allclose(fit.sigma, sigma)
    assert_allclose([fit.error, np.linalg.norm(C - fit.matrix)], np.linalg.norm(sigma[rank:]), atol=1e-12)
    assert_allclose(fit.left @ fit.right, fit.matrix)
    assert_allclose(fit.right @ fit.right.T, np.eye(rank), atol=1e-14)


def test_slicot():
    case = load("slicot_mb02md")
    fit = tls(floats(case["data"]["A"]), floats(case["data"]["b"]))
    assert_allclose(fit.x, floats(case["recomputed"]["x"]), rtol=1e-12)
    assert_allclose(fit.sigma, float(case["recomputed"]["singular_values"][-1]), rtol=1e-10)


@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
@pytest.mark.parametrize("m", [20, 200])
def test_the_corrections_solve_the_system_and_have_size_sigma(rng, unit, m):
    A, b = (unit * part for part in noisy(rng, m))
    fit = tls(A, b)
    assert_allclose((A + fit.delta_A) @ fit.x, b + fit.delta_b, rtol=1e-9)
    assert_allclose(np.linalg.norm(np.column_stack([fit.delta_A, fit.delta_b])), fit.sigma)
    assert_allclose(fit.sigma, np.linalg.svdvals(np.column_stack([A, b]))[-1])
    assert_allclose(fit.v, np.append(1, fit.x) / np.hypot(1, np.linalg.norm(fit.x)))


def test_agrees_with_odrpack(rng):
    A, b = noisy(rng)
    peer = odrpack.odr_fit(lambda x, beta: beta @ x, A.T.copy(), b, np.ones(3), sstol=1e-14)
    assert_allclose(tls(A, b).x, peer.beta, rtol=1e-5)


def test_a_tiny_b_makes_it_least_squares(rng):
    A, b = noisy(rng)
    assert_allclose(tls(A, 1e-18 * b).x, 1e-18 * np.linalg.lstsq(A, b)[0])


@pytest.mark.parametrize("units", [[1, 1, 1], [1e-18, 1, 1e18]])
@pytest.mark.parametrize("m", [3, 9])
def test_an_exact_fit_needs_no_correction(rng, m, units):
    A, x = rng.normal(size=(m, 3)), rng.uniform(1, 2, 3)
    fit = tls(A * units, A @ x)
    assert_allclose(fit.x * units, x)
    assert fit.sigma == 0
    assert_allclose(tls(A * units, np.zeros(m)).x * units, 0, atol=1e-12)


def test_no_solution_however_the_rows_are_turned(rng):
    inputs, _, case = edge_case("tls_nongeneric")
    for turn in (np.eye(3), np.linalg.qr(rng.normal(size=(3, 3))).Q):
        with pytest.raises(NoAnswer) as refusal:
            tls(turn @ inputs["A"], turn @ inputs["b"])
        assert refusal.value.reason == case["expected_error"]


@pytest.mark.parametrize(
    ("A", "b", "reason"),
    [
        ([[1], [0]], [0, 1], "not_unique"),
        ([[1, 2]], [3], "not_unique"),
        ([[0], [0]], [0, 0], "not_unique"),
        ([[0], [0]], [1, 2], "no_tls_solution"),
        ([[1, 2], [2, 4], [3, 6]], [1, 2, 2], "no_tls_solution"),
    ],
)
def test_refusals(A, b, reason):
    with pytest.raises(NoAnswer) as refusal:
        tls(A, b)
    assert refusal.value.reason == reason


@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
def test_tls_is_ridge_at_minus_sigma_squared(rng, unit):
    A, b = (unit * part for part in noisy(rng))
    total = tls(A, b)
    fit = negative_ridge(A, b, -(total.sigma**2))
    assert_allclose(fit.x, total.x)
    assert (fit.filter_factors > 1).all()
    assert_allclose(fit.pole, -(np.linalg.svdvals(A)[-1] ** 2))
    assert_allclose(negative_ridge(A, b, unit**2).x, ridge(A, b, unit**2).x)


def test_with_an_intercept_it_lands_on_the_orthogonal_line(rng):
    A, b = noisy(rng, n=1)
    line = tls_line(A[:, 0] + 5, b)
    fit = negative_ridge(A + 5, b, -line.chi2, intercept=True)
    assert_allclose([fit.x[0], fit.intercept], [line.slope, line.intercept])


@pytest.mark.parametrize(
    ("A", "lam"), [([[3, 0], [0, 2]], -4), ([[3, 0], [0, 2]], -20), ([[1, 1], [1, 1]], 0)]
)
def test_no_answer_at_or_past_the_pole(A, lam):
    with pytest.raises(NoAnswer, match="pole") as refusal:
        negative_ridge(A, [1, 1], lam)
    assert refusal.value.reason == "past_pole"
