import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import least_squares

from lsqlab.core import levenberg_marquardt, ridge
from tests.core.nonlinear import MGH, NIST, SIMULATED, nist
from tests.core.reference import digits, floats

T = np.linspace(0, 4, 20)
DECAY = 3 * np.exp(-0.7 * T) + 0.05 * np.sin(40 * T)


def decay(x):
    return x[0] * np.exp(-x[1] * T) - DECAY


def decay_jacobian(x):
    return np.column_stack([np.exp(-x[1] * T), -x[0] * T * np.exp(-x[1] * T)])


@pytest.mark.parametrize("name", NIST)
def test_six_digits_on_nist_from_both_starts(name):
    residual, starts, certified = nist(name)
    for start in starts:
        fit = levenberg_marquardt(residual, start)
        assert fit.converged
        assert digits(fit.x, certified) >= 6


@pytest.mark.parametrize("name", SIMULATED)
def test_far_starts_find_what_minpack_finds_from_the_truth(name):
    model, x, truth, noise, starts = SIMULATED[name]
    y = model(floats(truth), x) + noise * np.random.default_rng(1).normal(size=x.shape[-1])
    peer = least_squares(
        lambda b: model(b, x) - y, truth, "cs", method="lm", xtol=1e-15, ftol=1e-15, gtol=1e-15
    )
    for start in starts:
        fit = levenberg_marquardt(lambda b: model(b, x) - y, start)
        assert fit.converged
        assert digits(fit.x, peer.x) >= 5.5  # MINPACK's own limit


@pytest.mark.parametrize("name", MGH)
def test_more_garbow_hillstrom(name):
    residual, start, least = MGH[name]
    fit = levenberg_marquardt(residual, start)
    assert fit.converged
    assert_allclose(fit.cost, least, rtol=1e-5, atol=1e-18)


@pytest.mark.parametrize("damping", ["identity", "diagonal"])
def test_every_step_is_a_ridge_step_and_the_history_joins_up(damping):
    fit = levenberg_marquardt(decay, [-1, 3], jacobian=decay_jacobian, damping=damping, lam0=1e-3)
    assert fit.steps[0].lam == 1e-3
    assert not all(step.accepted for step in fit.steps)
    x = np.array([-1, 3.0])
    for step in fit.steps:
        assert (step.start == x).all()
        expected = ridge(decay_jacobian(x), -decay(x), step.lam, penalty=np.diag(step.scale)).x
        assert_allclose(step.step, expected, rtol=1e-6, atol=1e-14)
        if step.accepted:
            assert step.cost == decay(x + step.step) @ decay(x + step.step) < decay(x) @ decay(x)
            x = x + step.step
    assert fit.converged
    assert_allclose(fit.x, x, rtol=1e-6)


@pytest.mark.parametrize("lam0", [0, 1e30])
def test_any_first_lambda_recovers(lam0):
    assert levenberg_marquardt(decay, [1, 1], lam0=lam0).converged


@pytest.mark.parametrize("units", [(1e-18, 1e18), (1e18, 1e-18)])
@pytest.mark.parametrize("size", [1e-18, 1e18])
@pytest.mark.parametrize("start", [(1, 1), (0, 1), (1, 0), (0, 0)])
def test_units_do_not_matter(units, size, start):
    fit = levenberg_marquardt(lambda x: size * decay(x / units), floats(start) * units)
    assert fit.converged
    assert_allclose(fit.x / units, levenberg_marquardt(decay, [1, 1]).x, rtol=1e-7)


@pytest.mark.parametrize("start", [1e-30, 1e-12, 1e12])
def test_a_start_of_the_wrong_size(start):
    fit = levenberg_marquardt(lambda x: x[0] + x[1] * T - DECAY, [start, start])
    assert fit.converged
    assert_allclose(fit.x[::-1], np.polyfit(T, DECAY, 1))


def test_parameters_that_end_at_zero():
    t = np.linspace(-1, 1, 9)
    for residual in (
        lambda x: np.exp(x[0] + x[1] * t) - 1,
        lambda x: np.exp(x[0] + x[1] * t) - 1 + t**2 - np.mean(t**2),
    ):
        fit = levenberg_marquardt(residual, [0.5, -0.3])
        assert fit.converged
        assert_allclose(fit.x, 0, atol=1e-7)


def test_a_peak_at_a_timestamp():
    t = 1.7e9 + np.arange(40.0)

    def peak(x):
        return x[0] * np.exp(-(((t - x[1]) / x[2]) ** 2))

    fit = levenberg_marquardt(lambda x: peak(x) - peak([2, t[20], 5]), [1, t[17], 4])
    assert fit.converged
    assert_allclose(fit.x - [0, t[0], 0], [2, 20, 5], rtol=1e-6)


@pytest.mark.parametrize("rate", [30, 100, 1e4])
def test_a_plateau_is_not_convergence(rate):
    residual, _, certified = nist("boxbod")
    fit = levenberg_marquardt(residual, [1, rate])
    assert fit.status == "plateau" or (fit.converged and digits(fit.x, certified) >= 6)


def test_a_valley_that_runs_to_infinity_is_not_convergence():
    assert not levenberg_marquardt(MGH["Beale"][0], [10, 10]).converged
    assert not levenberg_marquardt(lambda x: 1 + np.exp(-x), [0]).converged


def test_a_stationary_start_is_convergence_only_at_a_minimum():
    assert levenberg_marquardt(lambda x: x**2 + 1, [0]).converged
    assert not levenberg_marquardt(lambda x: x**2 - 1, [0]).converged


def test_redundant_parameters_and_too_few_residuals():
    fit = levenberg_marquardt(lambda x: decay([x[0] * x[2], x[1]]), [1, 1, 2])
    assert fit.converged
    assert_allclose(fit.cost, levenberg_marquardt(decay, [1, 1]).cost)
    assert levenberg_marquardt(lambda x: [x @ x - 1], [2, 3]).cost < 1e-28


def test_named_stops():
    assert levenberg_marquardt(decay, [1, 1], jacobian=lambda x: -decay_jacobian(x)).status == "stalled"
    fit = levenberg_marquardt(decay, [1, 1], max_steps=2)
    assert (fit.status, len(fit.steps)) == ("max_steps", 2)


def test_undefined_trial_points_are_rejected():
    assert_allclose(levenberg_marquardt(lambda x: np.log(x) + 5, [3], lam0=0).x, [np.exp(-5)])
    assert_allclose(levenberg_marquardt(lambda x: [math.exp(x[0]) - 2], [-9], lam0=0).x, [np.log(2)])
    assert_allclose(levenberg_marquardt(lambda x: np.sqrt(x) - 2, [0]).x, [4])
