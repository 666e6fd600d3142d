import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from lsqlab.core import ridge, ridge_path
from tests.core.exact import exact_ridge
from tests.core.reference import digits, edge_case, floats, load

NEAR_PARALLEL = [[1, 1], [1, 1.001]]
PENALTIES = {
    "identity": None,
    "one free": np.diag([1.0, 0, 2, 1, 1]),
    "difference": np.diff(np.eye(5), axis=0),
    "second difference": np.diff(np.eye(5), 2, axis=0),
    "tall": np.vstack([np.eye(5), np.ones(5)]),
}


@pytest.fixture(params=["ridge", "ridge_path"])
def solve(request):
    """(x, intercept) by either route: the two must pass the same tests."""

    def call(A, b, lam, **options):
        if request.param == "ridge":
            fit = ridge(A, b, lam, **options)
            return fit.x, fit.intercept
        path = ridge_path(A, b, [1.0, lam], **options)
        return path.x[1], path.intercept[1]

    return call


@pytest.mark.parametrize(("lam", "slope", "constant"), [(0, 1 / 2, 2 / 3), (1, 1 / 3, 1), (10, 1 / 12, 1.5)])
def test_three_points(solve, lam, slope, constant):
    assert_allclose(np.append(*solve([[1], [2], [3]], [1, 2, 2], lam, intercept=True)), [slope, constant])
    assert_allclose(solve([[1, 1], [2, 1], [3, 1]], [1, 2, 2], lam, penalty=[[1, 0]])[0], [slope, constant])


@pytest.mark.parametrize(
    ("b2", "exact", "damped"),
    [
        (2.001, (1, 1), (0.9972580451, 0.9977567863)),
        (2.002, (0, 2), (0.9974823665, 0.9980312061)),
        (2.003, (-1, 3), (0.9977066878, 0.9983056259)),
    ],
)
def test_near_parallel_columns(solve, b2, exact, damped):
    assert_allclose(solve(NEAR_PARALLEL, [2, b2], 0)[0], exact, atol=1e-10)
    assert_allclose(solve(NEAR_PARALLEL, [2, b2], 0.01)[0], damped, rtol=1e-10)


@pytest.mark.parametrize(("lam", "x"), [(0, 1), (1e-40, 1), (1, 0.8)])
def test_singular_matrix(solve, lam, x):
    assert_allclose(solve(np.ones((2, 2)), [1, 3], lam)[0], [x, x])
    fit = ridge(np.ones((2, 2)), [2, 2], lam)
    assert (fit.rank, fit.unique, fit.intercept) == (1, lam > 0, 0)


@pytest.mark.parametrize("name", ["ridge_zero_lambda_singular", "ridge_normal_equations_collapse"])
def test_edge_cases(solve, name):
    inputs, expected, case = edge_case(name)
    assert_allclose(solve(**inputs)[0], expected["x"], rtol=case["rtol"])


@pytest.mark.parametrize("name", ["ridge_intercept_free", "ridge_lambda_conventions"])
def test_line_edge_cases(solve, name):
    inputs, expected, _ = edge_case(name)
    found = solve(floats(inputs["x"])[:, None], inputs["y"], inputs["lam"], intercept=True)
    assert_allclose(np.append(*found), [expected["slope"], expected["intercept"]])


@pytest.mark.parametrize("name", ["filip", "longley", "noint1", "norris", "wampler1", "wampler4"])
def test_seven_digits_on_nist(solve, name):
    case = load(f"nist_lls_{name}")
    data, powers, certified = case["data"], case["model"]["powers"], case["published"]["coefficients"]
    y = floats(data.pop("y"))
    columns = floats(list(data.values())).T
    A = columns ** floats(powers) if powers else np.column_stack([np.ones(len(y)), columns])
    assert digits(solve(A, y, 0)[0], certified) >= 7
    if case["model"]["intercept"]:
        for standardize in (False, True):
            x, constant = solve(A[:, 1:], y, 0, intercept=True, standardize=standardize)
            assert digits(np.append(constant, x), certified) >= 7


@pytest.mark.parametrize("unit", [1e-18, 1.0, 1e18])
@pytest.mark.parametrize("shape", [(9, 1), (9, 4), (3, 7), (1, 1), (9000, 3)])
def test_recovers_a_planted_answer_in_any_units(solve, rng, unit, shape):
    """If x = Aᵀw and b = Ax + λw, then (AᵀA + λI)x = Aᵀb."""
    A, w, lam = unit * rng.normal(size=shape), rng.normal(size=shape[0]), 0.01 * unit**2
    x = A.T @ w
    assert_allclose(solve(A, A @ x + lam * w, lam)[0], x, rtol=1e-10)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("decades", [0, 4, 18])
def test_columns_in_very_different_units(solve, rng, penalty, decades):
    A, b, L = (
        rng.normal(size=(8, 5)) * 10 ** rng.uniform(-decades, decades, 5),
        rng.normal(size=8),
        PENALTIES[penalty],
    )
    for lam in (0, 1e-24, 1e-6, 1, 1e6, 1e24):
        assert_allclose(solve(A, b, lam, penalty=L)[0], exact_ridge(A, b, lam, L), rtol=1e-7)


def test_many_columns_in_very_different_units(solve, rng):
    A, units, x = rng.normal(size=(90, 41)), 10 ** rng.uniform(-18, 18, 41), rng.normal(size=41)
    assert_allclose(solve(A * units, A @ x, 0)[0] * units, x, rtol=1e-9)


@pytest.mark.parametrize("lam", [0, 1e-30, 1e-3])
def test_repeated_columns_share_equally_in_any_units(solve, rng, lam):
    A, b = (rng.normal(size=(9, 3)) * [1e12, 1, 1e-12])[:, [0, 2, 1, 0, 2]], rng.normal(size=9)
    assert_allclose(solve(A, b, lam)[0], exact_ridge(A, b, lam or 1e-200), rtol=1e-9)


def test_shortest_answer_of_a_wide_badly_scaled_problem(solve, rng):
    A, b = rng.normal(size=(3, 6)) * 10 ** rng.uniform(-9, 9, 6), rng.normal(size=3)
    assert_allclose(solve(A, b, 0)[0], exact_ridge(A, b, 1e-200), rtol=1e-8)


@pytest.mark.parametrize("penalty", PENALTIES)
def test_wide_problem_with_a_penalty(solve, rng, penalty):
    A, b, L = rng.normal(size=(3, 5)), rng.normal(size=3), PENALTIES[penalty]
    assert_allclose(solve(A, b, 0.3, penalty=L)[0], exact_ridge(A, b, 0.3, L), rtol=1e-9)
    assert_allclose(solve(A, b, 0, penalty=L)[0], np.linalg.pinv(A) @ b, rtol=1e-9)


def test_a_direction_that_neither_data_nor_penalty_sees(solve, rng):
    A, b, L = rng.normal(size=(8, 5)), rng.normal(size=8), PENALTIES["second difference"]
    A -= A.mean(axis=1, keepdims=True)
    assert_allclose(solve(A, b, 1, penalty=L)[0], np.linalg.pinv(np.vstack([A, L]), 1e-10)[:, :8] @ b)
    assert not ridge(A, b, 1, penalty=L).unique


def test_a_zero_penalty_or_a_zero_matrix(solve):
    assert_allclose(solve([[1, 0], [0, 2]], [1, 1], 5, penalty=np.zeros((1, 2)))[0], [1, 0.5])
    assert_allclose(np.append(*solve(np.zeros((2, 2)), [1, 3], 0, intercept=True)), [0, 0, 2])
    assert_allclose(np.append(*solve([[4]], [3], 1, intercept=True, penalty=[[1]])), [0, 3])


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("standardize", [False, True])
def test_agrees_with_scikit_learn(solve, rng, intercept, standardize):
    A, b, w = rng.normal(3, [1, 10, 0.1], (20, 3)), rng.normal(size=20), rng.uniform(0, 3, 20)
    scale = StandardScaler().fit(A, sample_weight=w).scale_ if standardize else 1
    peer = Ridge(2.5, fit_intercept=intercept, solver="svd").fit(A / scale, b, w)
    found = solve(A, b, 2.5, weights=w, intercept=intercept, standardize=standardize)
    assert_allclose(np.append(*found), np.append(peer.coef_ / scale, peer.intercept_), rtol=1e-9)


def test_a_weight_is_a_number_of_copies(solve, rng):
    A, b, w = rng.normal(size=(6, 2)), rng.normal(size=6), [0, 3, 1, 2, 1, 1]
    A[0] = 1e30
    options = {"intercept": True, "standardize": True}
    copies = solve(A.repeat(w, axis=0), b.repeat(w), 1, **options)
    assert_allclose(np.append(*solve(A, b, 1, weights=w, **options)), np.append(*copies))


def test_standardising_drops_a_constant_column_and_keeps_a_tiny_one(solve, rng):
    t = rng.normal(size=7)
    A = np.column_stack([np.full(7, 0.1), 1e-18 * t, [0.3, 0.1 + 0.2] * 3 + [0.3]])
    assert_allclose(solve(A, 2 * t, 7, intercept=True, standardize=True)[0], [0, 1e18, 0])


@pytest.mark.parametrize("epoch", [1.7e9, 1.7e15])
def test_timestamps(solve, epoch):
    assert_allclose(solve(epoch + np.arange(5.0)[:, None], [2, 1, 4, 3, 7], 0, intercept=True)[0], [1.2])


def test_celsius_and_kelvin_are_one_column(rng):
    celsius = rng.normal(20, 0.5, 30)
    fit = ridge(np.column_stack([celsius, celsius + 273.15]), rng.normal(size=30), 0, intercept=True)
    assert fit.rank == 1
    assert_allclose(fit.x[0], fit.x[1])


@pytest.mark.parametrize("condition", [1, 1e4, 1e8])
def test_a_large_problem_keeps_the_digits_that_the_normal_equations_lose(rng, condition):
    turn = np.linalg.qr(rng.normal(size=(10, 10))).Q
    A = rng.normal(size=(30_000, 10)) * np.geomspace(1, 1 / condition, 10) @ turn
    b, units = A.sum(axis=1) + rng.normal(size=len(A)) / condition, np.logspace(-18, 18, 10)
    assert_allclose(ridge(A * units, b, 0).x * units, np.linalg.lstsq(A, b)[0], rtol=1e-13 * condition)
