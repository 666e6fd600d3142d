import numpy as np
import odrpack
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import NoAnswer, line_corrections, line_cost, pooling, tls_line
from lsqlab.core.profile import Errors
from tests.core.reference import edge_case, floats, load

X = np.array([0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4])
Y = np.array([5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5])
SX = np.array([1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1]) ** -0.5
SY = np.array([1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500]) ** -0.5


def numbers(fit):
    return np.array([fit.slope, fit.intercept, fit.chi2, fit.slope_error, fit.intercept_error])


def chi2_by_definition(x, y, slopes, sigma_x, sigma_y, rho):
    b = slopes[:, None]
    w, miss = np.ones(len(x)) / (sigma_y**2 + b**2 * sigma_x**2 - 2 * b * rho * sigma_x * sigma_y), y - b * x
    return (w * (miss - np.average(miss, 1, w, keepdims=True)) ** 2).sum(axis=1)


@pytest.fixture(params=["shared", "each"])
def spread(request):
    """Turns one error into the form under test: one number, or a copy for each point."""
    return lambda value, points: value if request.param == "shared" else np.full(points, value)


def test_pearson_and_york():
    assert_allclose(numbers(tls_line(X, Y))[:3], [-0.5455611975, 5.7840437745, 0.618572759437], rtol=1e-10)
    fit = tls_line(X, Y, sigma_x=SX, sigma_y=SY)
    assert_allclose([fit.slope, fit.intercept], [-0.4805334074, 5.4799102240], rtol=1e-10)
    assert_allclose(
        [fit.mswd, fit.slope_error, fit.intercept_error], [1.483294, 0.057985, 0.294971], atol=5e-7
    )


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("kind", ["correlated", "rho_ignored"])
def test_stephan(number, kind):
    case = load(f"york_correlated_stephan2023_set{number}")
    x, y, sx, sy, rho = (floats(case["data"][key]) for key in ("x", "y", "sx", "sy", "rho"))
    fit = tls_line(x, y, sigma_x=sx, sigma_y=sy, rho=rho * (kind == "correlated"))
    keys = ("slope", "intercept", "chi2", "se_slope_york2004", "se_intercept_york2004")
    assert_allclose(numbers(fit), floats([case["recomputed"][kind][key] for key in keys]), rtol=1e-12)


@pytest.mark.parametrize("tiny", [1e-9, 1e-30])
def test_a_point_with_tiny_errors_pins_the_line(tiny):
    case = load("york_correlated_stephan2023_set2")
    x, y, sx, sy, rho = (floats(case["data"][key]) for key in ("x", "y", "sx", "sy", "rho"))
    x, y, sx, sy, rho = np.column_stack([[x, y, sx, sy, rho], [0, 6, tiny, tiny, 0]])
    fit, expected = (
        tls_line(x, y, sigma_x=sx, sigma_y=sy, rho=rho),
        case["recomputed"]["correlated_through_fixed_point"],
    )
    assert_allclose([fit.slope, fit.chi2], floats([expected["slope"], expected["chi2"]]), rtol=1e-10)


@pytest.mark.parametrize("name", ["deming_ratio_direction", "tls_timestamps", "york_two_minima"])
def test_edge_cases(name):
    inputs, expected, _ = edge_case(name)
    fit = tls_line(**inputs)
    for key in expected.keys() & {"slope", "intercept", "chi2"}:
        assert_allclose(getattr(fit, key), expected[key], rtol=1e-12)


@pytest.mark.parametrize(("x", "y"), [([2, 2, 2, 2], [0, 1, 3, 7]), ([1.9, 2.1, 2.1, 1.9], [0.1, 0.1, 7, 7])])
def test_a_vertical_line_has_no_slope(spread, x, y):
    fit = tls_line(x, y, sigma_x=spread(1, 4))
    assert fit.slope is fit.intercept is fit.slope_error is fit.intercept_error is None
    assert_allclose([*fit.normal, fit.offset], [1, 0, 2])


def test_two_points_have_no_mswd(spread):
    fit = tls_line([0, 1], [1, 3], sigma_x=spread(1, 2))
    assert fit.mswd is None
    assert_allclose(numbers(fit)[:3], [2, 1, 0], atol=1e-14)


@pytest.mark.parametrize(
    ("x", "y", "sigma_x"),
    [
        ([1, 0, -1, 0], [0, 1, 0, -1], 1),
        (np.cos(np.arange(7) * 2 * np.pi / 7), np.sin(np.arange(7) * 2 * np.pi / 7), 1),
        ([0.1] * 3, [0.7] * 3, 1),
        ([1], [2], 1),
        ([2, 2, 2], [0, 1, 3], 0),
    ],
)
def test_no_direction_is_best(spread, x, y, sigma_x):
    with pytest.raises(NoAnswer) as refusal:
        tls_line(x, y, sigma_x=spread(sigma_x, len(x)))
    assert refusal.value.reason == "not_unique"


def test_mirror_image_minima_are_not_unique():
    errors = {"sigma_x": [0.1, 0.1, 2, 2], "sigma_y": [2, 2, 0.1, 0.1]}
    with pytest.raises(NoAnswer):
        tls_line([1, -1, 0, 0], [0, 0, 1, -1], **errors)


def test_an_exact_coordinate_gives_least_squares(spread):
    line, covariance = np.polyfit(X, Y, 1, cov="unscaled")
    fit = tls_line(X, Y, sigma_x=spread(0, 10))
    assert_allclose(numbers(fit)[[0, 1, 3, 4]], [*line, *np.sqrt(covariance.diagonal())], rtol=1e-12)
    assert_allclose(1 / tls_line(X, Y, sigma_y=spread(0, 10)).slope, np.polyfit(Y, X, 1)[0], rtol=1e-12)


@pytest.mark.parametrize(("ux", "uy"), [(1e-18, 1e18), (1e18, 1e-18), (1e18, 1e18), (1e-18, 1e-18)])
@pytest.mark.parametrize(("sx", "sy"), [(0.3, 0.5), (SX, SY), (0, SY)])
def test_stated_errors_make_the_fit_independent_of_units(ux, uy, sx, sy):
    plain = tls_line(X, Y, sigma_x=sx, sigma_y=sy, rho=0.4)
    scaled = tls_line(ux * X, uy * Y, sigma_x=ux * sx, sigma_y=uy * sy, rho=0.4)
    assert_allclose(numbers(scaled), numbers(plain) * [uy / ux, uy, 1, uy / ux, uy], rtol=1e-11)


@pytest.mark.parametrize("rho", [-1, -0.6, 0, 0.999])
def test_the_closed_form_and_the_search_agree(rng, rho):
    x, y = rng.normal(size=(2, 12))
    shared = tls_line(x, y, sigma_x=0.5, sigma_y=2, rho=rho)
    assert_allclose(numbers(tls_line(x, y, sigma_x=0.5, sigma_y=2, rho=np.full(12, rho))), numbers(shared))


def test_agrees_with_odrpack(rng):
    t, (sx, sy) = np.linspace(0, 9, 30), rng.uniform(0.1, 0.6, (2, 30))
    x, y = t + sx * rng.normal(size=30), 3 + 2 * t + sy * rng.normal(size=30)
    peer = odrpack.odr_fit(
        lambda x, b: b[0] * x + b[1], x, y, np.ones(2), weight_x=sx**-2, weight_y=sy**-2, sstol=1e-14
    )
    expected = [*peer.beta, peer.sum_square, *np.sqrt(peer.cov_beta.diagonal())]
    assert_allclose(numbers(tls_line(x, y, sigma_x=sx, sigma_y=sy)), expected, rtol=1e-4)


def test_no_direction_beats_the_answer_however_wild_the_errors(rng):
    slopes = np.outer([-1, 1], np.logspace(-5, 5, 1500)).ravel()
    for _ in range(60):
        m = rng.integers(3, 9)
        (x, y), (sx, sy) = rng.normal(size=(2, m)), 10 ** rng.uniform(-2, 2, (2, m))
        errors = {"sigma_x": sx, "sigma_y": sy, "rho": rng.uniform(-0.99, 0.99, m) * rng.integers(2)}
        assert tls_line(x, y, **errors).chi2 <= chi2_by_definition(x, y, slopes, **errors).min() * (1 + 1e-9)


@pytest.mark.parametrize(("sx", "sy"), [(0.3, 0.5), (SX, SY), (0, 1)])
def test_cost_and_corrections_match_the_definition(sx, sy):
    errors, angles = {"sigma_x": sx, "sigma_y": sy, "rho": 0.4}, np.linspace(-1.5, 4, 12)
    assert_allclose(line_cost(X, Y, angles, **errors), chi2_by_definition(X, Y, np.tan(angles), **errors))
    fit = tls_line(X, Y, **errors)
    dx, dy = line_corrections(X, Y, 3 * fit.normal, fit.point, **errors)
    assert_allclose(Y + dy, fit.intercept + fit.slope * (X + dx))
    u, v = (dx / sx if np.all(sx) else 0.4 * dy / sy), dy / sy
    assert_allclose(np.sum(u**2 - 0.8 * u * v + v**2) / (1 - 0.16), fit.chi2)


def test_a_direction_that_the_points_cannot_reach(spread):
    assert 1e15 < line_cost(X, Y, 0.0, sigma_y=spread(0, 10)) < np.inf
    with pytest.raises(NoAnswer, match="Point 1") as refusal:
        line_corrections(X, Y, (1, 0), (0, 0), sigma_x=spread(0, 10))
    assert refusal.value.reason == "unreachable"


def test_one_exact_point_anchors_the_level_line():
    sy = np.where(np.arange(10) == 3, 0, SY)
    expected = np.sum(np.delete((Y - Y[3]) / SY, 3) ** 2)
    assert_allclose(line_cost(X, Y, [0], sigma_x=SX, sigma_y=sy), [expected])


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_a_line_keeps_its_slope_where_fourth_powers_leave_the_range_of_floats(unit):
    x, y = unit * np.array([1.0, 2, 3, 4, 5]), unit * np.array([2.0, 1, 4, 3, 7])
    assert tls_line(x, y).slope == pytest.approx(1.57019635714979)


def large_clouds(rng, m=6000):
    t, (sx, sy) = rng.uniform(-3, 3, m), rng.uniform(0.2, 0.8, (2, m))
    x, y = t + sx * rng.normal(size=m), 1 + 2 * t + sy * rng.normal(size=m)
    first = np.arange(m) < 2
    copies = m // 5
    yield x, y, sx, sy, 0.7
    yield x, y, sx, sy, rng.uniform(0.1, 0.4, m)
    yield x + 1.7e9, y * 1e-12, sx, sy * 1e-12, 0.0
    yield x, y, np.where(t > 0, 0, sx), sy, 0.0
    yield x, y, 0.0, sy, 0.0
    yield x, y, np.where(first, 1e-9, sx), np.where(first, 1e-9, sy), 0.0
    yield t, 1 + 2 * t + 1e-9 * rng.normal(size=m), sx, sy, 0.0
    yield *rng.normal(size=(2, m)), sx, sy, 0.0
    yield x, np.where(first, 1e4, y), sx, sy, 0.0
    two_minima = [[1, 2, 3, 4, 5], [2, 2, 2, 1, 5], [0.2, 2, 0.2, 2, 2], [2, 0.2, 2, 0.2, 2]]
    yield *(np.tile(two_minima, copies) * rng.uniform(0.99, 1.01, (4, m))), 0.0


def test_pooling_a_large_cloud_changes_no_answer(rng, monkeypatch):
    slopes = np.outer([-1, 1], np.logspace(-2, 2, 15)).ravel()
    for x, y, sx, sy, rho in large_clouds(rng):
        small, scaled = pooling.pool(x, y, Errors(sx, sy, rho, False)), slopes * np.ptp(y) / np.ptp(x)
        rough = chi2_by_definition(small.x - x[0], small.y, scaled, *small.errors[:3])
        assert_allclose(
            rough,
            chi2_by_definition(x - x[0], y, scaled, sx, sy, rho),
            rtol=small.slack - 1,
            atol=1e-14 * rough.max(),
        )
        pooled = tls_line(x, y, sigma_x=sx, sigma_y=sy, rho=rho)
        with monkeypatch.context() as patch:
            patch.setattr(pooling, "FEWEST", np.inf)
            whole = tls_line(x, y, sigma_x=sx, sigma_y=sy, rho=rho)
        assert_allclose([pooled.slope, pooled.slope_error], [whole.slope, whole.slope_error], rtol=1e-10)


def test_a_large_cloud_too_varied_to_pool_is_still_fitted(rng):
    (x, y), (sx, sy) = rng.normal(size=(2, 5000)), 10 ** rng.uniform(-2, 2, (2, 5000))
    errors = {"sigma_x": sx, "sigma_y": sy, "rho": rng.uniform(-0.99, 0.99, 5000)}
    assert pooling.pool(x, y, Errors(*errors.values(), False)) is None
    slopes = np.outer([-1, 1], np.logspace(-3, 3, 100)).ravel()
    assert tls_line(x, y, **errors).chi2 <= chi2_by_definition(x, y, slopes, **errors).min() * (1 + 1e-9)
