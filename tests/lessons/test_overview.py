"""What the words of the lesson `overview` claim."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lsqlab.viz.lessons import create


@pytest.mark.parametrize(("lam", "share"), [(0, 1), (17.5, 1 / 2), (35, 1 / 3), (52.5, 1 / 4)])
def test_three_pictures_show_one_number(lam, share):
    lesson = create("overview", lam=lam)
    frame, (x, y) = lesson.frame(), np.transpose(lesson.points)
    slope = Ridge(lam).fit(x[:, None], y).coef_[0]
    line, dot = frame.marks["ridge"], frame.marks["sigma"]
    assert np.diff(line["y"]) / np.diff(line["x"]) == pytest.approx(slope)
    assert frame.marks["minimum"]["y"] == pytest.approx(slope)
    assert dot["y"] == pytest.approx(share) and slope == pytest.approx(0.6 * share)
    assert dot["x"] == pytest.approx(np.linalg.norm(x - x.mean()))


def test_the_two_methods_tip_the_line_in_opposite_directions():
    lesson = create("overview")
    shown = lesson.frame().numbers
    across, up = np.linalg.eigh(np.cov(np.transpose(lesson.points)))[1][:, -1]
    assert shown["tls_slope"] == pytest.approx(up / across)
    assert shown["slope"] < shown["ols_slope"] < shown["tls_slope"]


def test_total_least_squares_is_ridge_at_the_penalty_below_zero_that_it_names():
    lesson = create("overview")
    frame, (x, y) = lesson.frame(), np.transpose(lesson.points)
    A, lam = np.column_stack([np.ones(len(x)), x]), frame.numbers["tls_lam"]
    line = np.linalg.solve(A.T @ A + np.diag([0, lam]), A.T @ y)
    assert lam < 0 and line[1] == pytest.approx(frame.numbers["tls_slope"])
    assert [frame.marks["tls_place"][axis].item() for axis in "xy"] == pytest.approx(line)


def test_a_penalised_intercept_gives_way_first_and_steepens_the_line():
    shown = create("overview", preset="both-penalised").frame().numbers
    assert shown["slope"] > shown["ols_slope"]


def test_the_minimum_slides_sideways_even_on_exact_data():
    exact = [(x, 1 + x) for x in range(1, 7)]
    assert create("overview", points=exact, lam=17.5).frame().numbers["intercept"] == pytest.approx(2.75)
