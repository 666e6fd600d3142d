"""The lesson on points with their own error ellipses."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar

from lsqlab.viz.lessons import create
from tests.lessons.lines import on_data, printed


@pytest.mark.parametrize("rho", [-0.9, 0, 0.8])
def test_the_enlarged_point_takes_the_cheapest_move_onto_the_line(rho):
    frame = create("correlated", rho=rho).frame()
    shown, (x, y) = frame.numbers, np.ravel(list(frame.marks["chosen"].values()))
    inverse = np.linalg.inv([[0.3**2, rho * 0.3 * 0.9], [rho * 0.3 * 0.9, 0.9**2]])

    def move(to):
        return np.array([to - x, shown["intercept"] + shown["slope"] * to - y])

    best = minimize_scalar(lambda to: move(to) @ inverse @ move(to))
    assert_allclose(np.ravel(list(frame.marks["one_foot"].values())), move(best.x), atol=1e-6)
    assert_allclose([shown["one_cost"], shown["one_miss"] ** 2 / shown["one_variance"]], best.fun)
    assert shown["one_miss"] == pytest.approx(-move(x)[1])
    ring = np.column_stack(list(frame.marks["one_touching"].values()))[:-1]
    assert_allclose(np.sum(ring @ inverse * ring, axis=1), best.fun)


def test_after_a_drag_the_cost_curve_still_holds_its_minimum():
    lesson = create("correlated")
    lesson.points = [(x, 8 - 2 * y) for x, y in lesson.points]
    frame = lesson.frame()
    slopes, costs = frame.marks["costs"].values()
    assert frame.numbers["slope"] < lesson.cached_scene().panes["cost"].x.low
    assert slopes[costs.argmin()] == pytest.approx(frame.numbers["slope"], abs=slopes[1] - slopes[0])
    assert 0 < costs.argmin() < len(costs) - 1


def test_doubled_errors_keep_the_slope_double_its_error_and_quarter_the_mswd(csv_file):
    york = create("correlated", preset="pearson-york")
    saved, before = york.columns(), york.frame().numbers
    path = csv_file(x=saved["x"], y=saved["y"], sx=2 * saved["sigma_x"], sy=2 * saved["sigma_y"])
    after = printed(on_data("correlated", path, {"sigma_x": "sx", "sigma_y": "sy"}))
    assert_allclose([after[name] / before[name] for name in ("slope", "slope_error", "mswd")], [1, 2, 0.25])


def test_the_cost_rises_by_about_one_within_a_standard_error():
    frame = create("correlated", preset="pearson-york").frame()
    rise = np.interp(frame.marks["error_bar"]["x"], *frame.marks["costs"].values()) - frame.numbers["chi2"]
    assert_allclose(rise, 1, atol=0.15)


def test_the_best_line_jumps_between_two_valleys():
    slopes = [
        create("correlated", preset="two-minima", rho=rho).frame().numbers["slope"] for rho in (0.5, 0.8)
    ]
    assert slopes[0] > 0 > slopes[1]
