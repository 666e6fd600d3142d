import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import RidgeCV

from lsqlab.core import LambdaSearch, NoAnswer, choose_lambda, ridge, ridge_path
from tests.core.reference import edge_case, floats, load

RULES = ["gcv", "loo", "lcurve", "discrepancy"]


def blurred(rng, width=0.04):
    s, t = np.linspace(0, 1, 64), np.linspace(0, 1, 32)
    A = np.exp(-0.5 * ((s[:, None] - t) / width) ** 2)
    A /= A.sum(axis=1).max()
    return A, A @ np.sin(7 * t) + 0.05 * rng.normal(size=64)


def refitted(A, b, lam, weights, **options):
    """The leave-one-out score by its definition."""
    fits = (ridge(A, b, lam, weights=weights * keep, **options) for keep in 1 - np.eye(len(b)))
    errors = [row @ fit.x + fit.intercept for row, fit in zip(A, fits, strict=True)] - b
    return np.mean(weights * errors**2)


def reason(*args, **options):
    with pytest.raises(NoAnswer) as refusal:
        choose_lambda(*args, **options)
    return refusal.value.reason


@pytest.mark.parametrize("shape", [(12, 4), (5, 4), (5, 8)])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("smooth", [False, True])
def test_leave_one_out_equals_refitting(rng, shape, intercept, smooth):
    A, b, w = rng.normal(size=shape), rng.normal(size=shape[0]), rng.uniform(0.5, 2, shape[0])
    options = {"intercept": intercept, "penalty": np.diff(np.eye(shape[1]), axis=0) if smooth else None}
    lams = [1e-12, 0.1, 50] if smooth else [0, 1e-12, 0.1, 50]
    found = LambdaSearch(A, b, weights=w, **options).curves(lams).loo
    assert_allclose(found, [refitted(A, b, lam, w, **options) for lam in lams], rtol=1e-7)


@pytest.mark.parametrize("intercept", [False, True])
def test_leave_one_out_on_a_numerically_singular_blur(rng, intercept):
    A, b = blurred(rng, width=0.2)
    found = LambdaSearch(A, b, intercept=intercept).curves([1e-12, 1e-3]).loo
    assert_allclose(
        found, [refitted(A, b, lam, np.ones(64), intercept=intercept) for lam in (1e-12, 1e-3)], rtol=1e-6
    )


@pytest.mark.parametrize("m", [30, 2500])
def test_leave_one_out_equals_ridge_cv(rng, m):
    A, w, lams = rng.normal(size=(m, 4)), rng.uniform(0.5, 2, m), np.logspace(-2, 4, 40)
    b = A.sum(axis=1) + 2 * rng.normal(size=m)
    peer = RidgeCV(lams, store_cv_results=True).fit(A, b, w)
    choice = choose_lambda(A, b, "loo", weights=w, intercept=True, lams=lams)
    assert choice.lam == peer.alpha_
    assert_allclose(choice.scores, peer.cv_results_.mean(axis=0))


def test_mass_longley():
    case = load("ridge_longley_mass")
    A, b = (
        floats([case["data"][name] for name in case["model"]["predictors"]]).T,
        floats(case["data"]["GNP.deflator"]),
    )
    options, expected = {"intercept": True, "standardize": True}, case["recomputed"]
    grid = choose_lambda(A, b, "gcv", count_intercept=False, lams=np.arange(1001) / 1e4, **options)
    assert grid.lam == float(case["published"]["gcv_lambda"])
    fit = ridge(A, b, grid.lam, **options)
    assert_allclose([fit.intercept, *fit.x], floats(expected["coefficients_at_gcv_lambda"]))
    for counted, key in ((False, "gcv_lambda_continuous"), (True, "gcv_lambda_if_intercept_counted")):
        assert_allclose(
            choose_lambda(A, b, "gcv", count_intercept=counted, **options).lam,
            float(expected[key]),
            rtol=1e-5,
        )


def test_gcv_finds_the_lower_of_two_valleys():
    inputs, expected, _ = edge_case("gcv_two_minima")
    choice = choose_lambda(inputs["A"], inputs["b"], "gcv")
    assert_allclose([choice.lam, choice.score], [expected["lam"], expected["gcv"]], rtol=1e-5)


def test_curves_match_their_definitions(rng):
    A, b = blurred(rng)
    L, lams = np.diff(np.eye(32), axis=0), np.logspace(-4, 1, 2001)
    curves, x = LambdaSearch(A, b, penalty=L).curves(lams), ridge_path(A, b, lams, penalty=L).x
    assert_allclose(curves.residual_norm, np.linalg.norm(x @ A.T - b, axis=1))
    assert_allclose(curves.solution_norm, np.linalg.norm(x @ L.T, axis=1))
    assert_allclose(curves.dof[-1], np.trace(A @ np.linalg.solve(A.T @ A + 10 * L.T @ L, A.T)))
    assert_allclose(curves.gcv, 64 * curves.residual_norm**2 / (64 - curves.dof) ** 2)
    du, dv = np.gradient(np.log([curves.residual_norm, curves.solution_norm]), axis=1)
    curvature = (du * np.gradient(dv) - dv * np.gradient(du)) / np.hypot(du, dv) ** 3
    assert_allclose(curves.curvature[2:-2], curvature[2:-2], rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("rule", RULES)
def test_each_pick_is_the_global_one_in_any_units(rng, rule):
    A, b = blurred(rng)
    choice = choose_lambda(A, b, rule, noise=0.06)
    fine = choose_lambda(A, b, rule, noise=0.06, lams=np.logspace(-9, 3, 3000))
    assert_allclose(choice.lam, fine.lam, rtol=0.01)
    for unit in (1e-18, 1e18):
        assert_allclose(
            choose_lambda(unit * A, b / unit, rule, noise=0.06 / unit).lam, choice.lam * unit**2, rtol=1e-6
        )


def test_a_minimum_far_below_the_spectrum(rng):
    """For one column, GCV is least at λ = σ²s²/(β² − s²), with s² the least-squares residual variance."""
    a = rng.normal(size=50)
    b = a + 1e-3 * rng.normal(size=50)
    beta2 = (a @ b) ** 2 / (a @ a)
    s2 = (b @ b - beta2) / 49
    assert_allclose(choose_lambda(a[:, None], b, "gcv").lam, a @ a * s2 / (beta2 - s2), rtol=1e-3)


def test_discrepancy_root():
    inputs, expected, _ = edge_case("discrepancy_has_root")
    choice = choose_lambda(inputs["A"], inputs["b"], "discrepancy", noise=2 / np.sqrt(3))
    assert_allclose([choice.lam, choice.score], [expected["lam"], 2], rtol=1e-10)


@pytest.mark.parametrize(("target", "side"), [(1, "too small.*1.414"), (4, "too large.*3.742")])
def test_discrepancy_says_which_side_has_no_root(target, side):
    with pytest.raises(NoAnswer, match=side) as refusal:
        choose_lambda(np.ones((3, 1)), [1, 2, 3], "discrepancy", noise=target / np.sqrt(3))
    assert refusal.value.reason == "no_discrepancy_root"


def test_the_identity_has_no_corner_and_flat_scores():
    found = [reason(np.eye(3), [1, 2, 2], rule) for rule in ("lcurve", "gcv", "loo")]
    assert found == ["no_corner", "flat_score", "flat_score"]


@pytest.mark.parametrize("rule", ["gcv", "loo"])
def test_exact_data_get_no_penalty_and_pure_noise_a_refusal(rng, rule):
    A = rng.normal(size=(9, 2))
    assert choose_lambda(A, A @ [1, 2], rule).lam == 0
    assert reason([[1], [1], [1], [1]], [1, -1, 1, -1], rule) == "no_minimum"


def test_leave_one_out_gives_zero_exactly_when_refitting_says_so():
    rng, zeros = np.random.default_rng(0), 0
    for _ in range(12):
        A = rng.normal(size=(6, 2))
        b = A @ [3, -2] + 0.3 * rng.normal(size=6)
        choice = choose_lambda(A, b, "loo")
        scores = [refitted(A, b, lam, np.ones(6)) for lam in (0, 1e-6, 1e-3, 0.1, 1, 10)]
        assert (choice.lam == 0) == (np.argmin(scores) == 0)
        assert_allclose(choice.score, refitted(A, b, choice.lam, np.ones(6)))
        zeros += choice.lam == 0
    assert 0 < zeros < 12


@pytest.mark.parametrize("rule", ["gcv", "loo"])
def test_no_penalty_keeps_the_tie_break_of_a_penalty_matrix(rule):
    A, L = np.outer([1, 2, 3, 5], [1, 1]), np.diag([1, 2])
    lam = choose_lambda(A, A @ [4, 1], rule, penalty=L).lam
    assert_allclose(ridge(A, A @ [4, 1], lam, penalty=L).x, [4, 1])


@pytest.mark.parametrize(("m", "noise"), [(1_000_000, 1), (2000, 1e-4)])
def test_a_dip_too_shallow_to_see_in_the_score_is_still_found(m, noise):
    """With many rows and like columns, GCV tends to Hoerl and Kennard's n·noise²/‖x‖²."""
    rng, x = np.random.default_rng(0), np.array([3.0, -2, 1])
    A = rng.normal(size=(m, 3))
    search = LambdaSearch(A, A @ x + noise * rng.normal(size=m), intercept=True)
    assert_allclose(search.choose("gcv").lam, 3 * noise**2 / (x @ x), rtol=0.1)


def test_leave_one_out_finds_a_dip_below_the_rounding_of_its_score():
    """For a column of ones the score is least at λ = m·s²/(m·mean² − s²)."""
    m, b = 1000, 1 + 1e-5 * np.resize([1, -1], 1000)
    s2 = b.var(ddof=1)
    assert_allclose(choose_lambda(np.ones((m, 1)), b, "loo").lam, m * s2 / (m - s2), rtol=1e-2)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("A", "b"), [([[1], [2], [4]], [3, 3, 3]), ([[1], [1], [1]], [1, 2, 4]), ([[1]], [2])]
)
def test_degenerate_data_get_a_refusal_and_curves_without_nan(rule, A, b):
    assert reason(A, b, rule, noise=1, intercept=True)
    assert not np.isnan(list(vars(LambdaSearch(A, b, intercept=True).curves([0, 1])).values())).any()
