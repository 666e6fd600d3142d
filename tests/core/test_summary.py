"""Standard errors and the rest, against NIST's certified values and the slow definitions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import ridge, summarize
from tests.core.reference import digits, floats, load


@pytest.mark.parametrize("name", ["norris", "noint1", "longley", "filip", "wampler4"])
def test_nist_certified_statistics(name):
    case = load(f"nist_lls_{name}")
    model, data, published = case["model"], case["data"], case["published"]
    y, *columns = map(floats, (data["y"], *(data[key] for key in data if key != "y")))
    powers = [power for power in model["powers"] or () if power]
    A = columns[0][:, None] ** np.array(powers) if powers else np.column_stack(columns)
    found = summarize(A, y, intercept=model["intercept"])
    errors = np.append([found.intercept_error] if model["intercept"] else [], found.errors)
    assert digits(errors, published["standard_deviations"]) >= 7
    assert digits(found.residual_sd, published["residual_sd"]) >= 7
    assert digits(found.r2, published["r_squared"]) >= 9


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("unit", [1e-150, 1.0, 1e150])
def test_weighted_errors_follow_the_covariance_in_any_units(rng, intercept, unit):
    A, b, w = rng.normal(2, 1, (12, 3)), rng.normal(size=12), np.append(0, rng.uniform(1, 4, 11))
    design = np.sqrt(w)[:, None] * (np.column_stack([np.ones(12), A]) if intercept else A)
    variance = np.linalg.lstsq(design, np.sqrt(w) * b)[1][0] / (11 - design.shape[1])
    expected = np.sqrt(variance * np.linalg.inv(design.T @ design).diagonal())
    for standardize in (False, True):
        found = summarize(unit * A, unit * b, weights=7 * w, intercept=intercept, standardize=standardize)
        assert_allclose(found.errors, expected[-3:])
        assert_allclose(found.intercept_error or 0, unit * expected[0] * intercept)
    assert_allclose(summarize(A, b, weights=w, intercept=intercept).condition, np.linalg.cond(design))


def test_ridge_has_the_trace_of_its_hat_matrix_and_no_errors(rng):
    A, b = rng.normal(size=(9, 3)) * [1, 10, 100] + 5, rng.normal(size=9)
    Z = (A - A.mean(axis=0)) / A.std(axis=0)
    found = summarize(A, b, 4, intercept=True, standardize=True)
    assert_allclose(found.dof, np.trace(Z @ np.linalg.solve(Z.T @ Z + 4 * np.eye(3), Z.T)))
    assert_allclose(found.condition, np.linalg.cond(Z))
    assert_allclose(found.x, ridge(A, b, 4, intercept=True, standardize=True).x)
    assert (found.errors, found.intercept_error) == (None, None)


def test_what_is_undefined_is_none():
    two_points = summarize([[1], [2]], [3, 5], intercept=True)
    assert (two_points.errors, two_points.residual_sd, two_points.r2) == (None, None, pytest.approx(1))
    twins = summarize([[1, 1], [2, 2], [4, 4], [5, 5]], [1, 2, 2, 4], intercept=True)
    assert (twins.errors, twins.condition, twins.dof) == (None, None, 1)
    assert summarize([[1], [2], [3]], [4, 4, 4], intercept=True).r2 is None
