"""In any units, each solver gives the answer that it gives in plain ones, or says that it is out of range."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab import core

draw = np.random.default_rng(0)
A, noise = draw.normal(size=(12, 3)), 0.3 * draw.normal(size=12)
B, W = A @ [1, -2, 0.5] + noise, draw.uniform(0.5, 2, 12)
X, Y = A[:, 0], 1 + 2 * A[:, 0] + noise
U = draw.normal(size=40)
RECORD = core.simulate_arx([0.8], [0.5], U) + 0.1 * draw.normal(size=40)
DIFFERENCES = np.diff(np.eye(3), axis=0)

# Each case takes two units, s and t, and yields its results, each with the powers of s and t that it carries.


def ridge(s, t):
    for matrix in (A, A[:, :1], A[:2], A[:, [0, 0, 1]], A * [1e-9, 1, 1e9]):
        yield core.ridge(s * matrix, t * B[: len(matrix)], 0).x, -1, 1
        yield core.ridge_path(s * matrix, t * B[: len(matrix)], [0]).x, -1, 1
    fit = core.ridge(s * A, t * B, 2, weights=W, intercept=True, standardize=True)
    yield from [(fit.x, -1, 1), (fit.intercept, 0, 1)]
    yield core.ridge(s * A, t * B, 2, penalty=s * DIFFERENCES).x, -1, 1
    yield core.ridge_path(s * A, t * B, [2], penalty=s * DIFFERENCES).x, -1, 1


def ridge_with_mixed_columns(s, t):
    for x in (core.ridge(A * [s, 1, t], B, 0).x, core.ridge_path(A * [s, 1, t], B, [0]).x[0]):
        yield from [(x[0], -1, 0), (x[1], 0, 0), (x[2], 0, -1)]


def filters(s, t):
    yield from [(core.gains(s * W, 0), -1, 0), (core.filter_factors(s * W, 0), 0, 0)]


def bias_variance(s, t):
    parts = core.bias_variance(s * A, [1, 2, 3], s, [0])
    yield from [(parts.error, 0, 0), (parts.dof, 0, 0)]
    yield core.bias_variance(A, t * W[:3], t, [1]).error, 0, 2


def choose_lambda(s, t):
    for rule in ("gcv", "loo", "discrepancy"):
        yield core.choose_lambda(s * A, t * B, rule, noise=0.5 * t).lam, 2, 0
    curves = core.LambdaSearch(s * A, t * B).curves([0, s * s])
    yield from [(curves.solution_norm, -1, 1), (curves.residual_norm, 0, 1), (curves.curvature[1], 0, 0)]


def bayes(s, t):
    for solver in (core.posterior, core.kalman):
        belief = solver(s * A, s * B, s, 1)
        yield from [(belief.mean, 0, 0), (belief.covariance, 0, 0)]
        belief = solver(A, t * B, t, t)
        yield from [(belief.mean, 0, 1), (belief.covariance, 0, 2)]


def total(s, t):
    for b in (B, B - noise):
        fit = core.tls(s * A, s * b)
        yield from [(fit.x, 0, 0), (fit.sigma, 1, 0)]
    near = core.low_rank(t * A, 2)
    yield from [(near.matrix, 0, 1), (near.error, 0, 1)]


def negative_ridge(s, t):
    fit = core.negative_ridge(s * A, t * B, 0)
    yield from [(fit.x, -1, 1), (fit.pole, 2, 0)]


def line(s, t):
    for sigma in (0.3, 0.3 * W):
        errors = {"sigma_x": s * sigma, "sigma_y": t * 0.2, "rho": 0.3}
        fit = core.tls_line(s * X, t * Y, **errors)
        yield from [(fit.slope, -1, 1), (fit.intercept, 0, 1), (fit.chi2, 0, 0), (fit.slope_error, -1, 1)]
        dx, dy = core.line_corrections(s * X, t * Y, [t, s], [0, t], **errors)
        yield from [(dx, 1, 0), (dy, 0, 1)]


def line_with_errors_in_other_units(s, t):
    for sigma in (t, t * W):
        fit = core.tls_line(s * X, s * Y, sigma_x=sigma, sigma_y=t)
        yield from [(fit.slope, 0, 0), (fit.chi2, 2, -2), (fit.normal, 0, 0)]
        yield core.line_cost(s * X, s * Y, [0, 1], sigma_x=sigma, sigma_y=t), 2, -2


def arm(s, t):
    for damping in (0, 1e-5, 0.5):
        yield core.damped_step(s * A.T, t * B[:3], s * damping), -1, 1
    yield core.reach([s, s], [0.3, 1], [s, s], 0.1 * s).q, 0, 0


def marquardt(s, t):
    def residual(x):
        return s * (np.exp(x[0] / t * X) + x[1] / t - Y)

    yield core.levenberg_marquardt(residual, [t, t]).x, 0, 1


def marquardt_with_even_damping(s, t):
    fit = core.levenberg_marquardt(lambda x: s * (A @ x / t - B), [t, t, t], damping="identity")
    yield fit.x, 0, 1


def structured(s, t):
    yield core.structured_tls(s * A, s * B, lambda x: t * np.kron(np.append(x, -1), np.eye(12))).x, 0, 0


def identify_arx(s, t):
    for method in ("ls", "tls", "structured"):
        fit = core.identify_arx(s * U, t * RECORD, 1, 1, method=method, noise_u=s, noise_y=t)
        yield from [(fit.a, 0, 0), (fit.b, -1, 1)]


UNIT_FREE = [ridge, filters, total, line, arm, identify_arx]
IN_SQUARES = [
    ridge_with_mixed_columns,
    bias_variance,
    choose_lambda,
    bayes,
    negative_ridge,
    line_with_errors_in_other_units,
    marquardt,
    marquardt_with_even_damping,
    structured,
]
EXPONENTS = [
    *((k, k) for k in (-170, -160, -105, -50, 50, 105, 153, 160)),
    *((-170, 160), (160, -170), (-50, 50), (0, -170), (160, 0), (-105, 105), (105, -105)),
    *draw.integers(-170, 161, (10, 2)).tolist(),
]


@pytest.mark.parametrize("case", UNIT_FREE + IN_SQUARES)
def test_the_answer_scales_with_the_units_or_is_refused(case):
    plain = list(case(1.0, 1.0))
    for i, j in EXPONENTS:
        try:
            for (found, *_), (value, m, n) in zip(case(10.0**i, 10.0**j), plain, strict=True):
                factor = Fraction(10) ** (m * i + n * j)
                expected = [float(Fraction(v) * factor) for v in np.ravel(value)]
                assert_allclose(np.ravel(found), expected, rtol=1e-5, atol=1e-300, err_msg=f"1e{i}, 1e{j}")
        except core.NoAnswer as refusal:
            assert refusal.reason == "out_of_range", (i, j)
            assert abs(i - j) > 280 if case in UNIT_FREE else max(abs(i), abs(j)) > 50, (i, j)


@pytest.mark.parametrize("unit", [1e-170, 1e153, 1e160])
def test_a_parabola_is_recovered_where_its_squares_are_out_of_range(unit):
    x = np.arange(1.0, 6)
    assert_allclose(core.ridge(unit * np.c_[x, x * x], unit * (2 * x + 3 * x * x), 0).x, [2, 3])


def test_a_gain_is_right_where_sigma_squared_is_out_of_range():
    assert_allclose(core.gains([1e-170, 1e160], [1e-300, 1e300]), [1e130, 1e-160])
