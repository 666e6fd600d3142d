"""The lesson `line`: its weights, its sentences, its picture and what its words claim."""

from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import linregress

from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import create
from lsqlab.viz.protocol.source import Source, lesson_with


def numbers(**values):
    return create("line", **values).frame().numbers


def own(csv_file, name="line", **columns):
    roles = {"x": ["a"], "y": "b"} | ({"weights": "w"} if "w" in columns else {})
    return lesson_with(Source(read_file(csv_file(**columns)), roles), name)


def test_the_outlier_keeps_its_weight_when_a_point_is_added():
    *good, outlier = create("line", preset="outlier").points
    shown = numbers(preset="outlier", weight=0, points=[*good, outlier, (2.5, 3)])
    assert shown["slope"] == pytest.approx(linregress(*np.transpose([*good, (2.5, 3)])).slope)


def test_the_weight_leaves_with_the_outlier():
    *good, _ = create("line", preset="outlier").points
    shown = numbers(preset="outlier", weight=0, points=[*good, ()])
    assert shown["slope"] == pytest.approx(linregress(*np.transpose(good)).slope)


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ([(1, 1), (3, 2)], "Only one point has a weight"),
        ([(1, 1), (1, 4), (3, 2)], "The points with a weight above 0 share one input"),
        ([(1, 1), (1, 4), (1, 2)], "All the points share one input"),
        ([(1, 1)], "at least two points"),
    ],
)
def test_no_answer_gets_its_true_cause(points, cause):
    assert cause in create("line", lam=0, weight=0, points=points).frame().status


def test_points_that_all_lack_weight_are_not_called_too_few(csv_file):
    lesson = own(csv_file, a=[1, 2, 4, 5], b=[1, 3, 2, 6], w=[1, 1, 0, 0])
    lesson.points = ((), (), *lesson.points[2:])
    assert "Every point has a weight of 0" in lesson.frame().status


@pytest.mark.parametrize("unit", [1e-7, 0.03, 1, 250, 1e9])
def test_misfit_and_penalty_add_up_to_the_total_as_shown(csv_file, unit):
    x, y = np.transpose(create("line").points)
    lesson = own(csv_file, a=x, b=unit * y)
    for lam in [17.5, *lesson.cached_scene().stops["lam"]]:
        lesson.lam = lam
        frame = lesson.frame()
        misfit, penalty, total = (Decimal(frame.readouts[name]) for name in ("misfit", "penalty", "total"))
        assert misfit + penalty == total
        last_place = 10.0 ** total.as_tuple().exponent
        assert abs(float(penalty) - lam * frame.numbers["slope"] ** 2) < last_place


def test_rows_are_counted_after_points_go_and_come(csv_file):
    lesson = own(csv_file, a=[1, 2, 4, 5], b=[1, 3, 2, 6])
    lesson.points = ((), (), *lesson.points[2:], (7, 7))
    assert lesson.rows_fitted() == 3
    assert own(csv_file, a=np.arange(400), b=np.arange(400) % 7).rows_fitted() == 400
    assert create("line").rows_fitted() == 0


@pytest.mark.parametrize("name", ["line", "overview"])
@pytest.mark.parametrize("both", [False, True])
def test_a_shade_on_the_map_is_one_height_above_the_minimum_at_any_lambda(name, both):
    heights = []
    for lam in (0, 3, 300):
        lesson = create(name, lam=lam, penalise_intercept=both)
        (x, y), marks = np.transpose(lesson.points), lesson.frame().marks
        c, s = (np.append(marks["minimum"][axis], marks["contours"][axis][:37]) for axis in "xy")
        cost = ((y - c[:, None] - s[:, None] * x) ** 2).sum(axis=1) + lam * (s**2 + both * c**2)
        heights += [*cost[1:] - cost[0]]
    assert heights[0] > 0
    assert heights == pytest.approx([heights[0]] * len(heights))


def test_the_scatter_is_the_standard_error_and_halves_with_the_slope():
    lesson = create("line")
    frame, plain = lesson.frame(), linregress(*np.transpose(lesson.points))
    assert frame.numbers["ols_scatter"] == pytest.approx(plain.stderr)
    assert frame.numbers["scatter"] == pytest.approx(plain.stderr / 2)
    assert frame.numbers["slope"] == pytest.approx(plain.slope / 2)
    assert frame.landmarks["lam"]["slope halved"] == lesson.lam
    x, y = (frame.marks["repeats"][axis].reshape(-1, 3) for axis in "xy")
    slopes = (y[:, 1] - y[:, 0]) / (x[:, 1] - x[:, 0])
    assert len(slopes) == 20
    assert slopes.std() == pytest.approx(frame.numbers["scatter"], rel=0.1)


def test_a_huge_lambda_leaves_the_mean_or_nothing():
    free, both = numbers(lam=1e12), numbers(lam=1e12, penalise_intercept=True)
    assert [free["slope"], free["intercept"]] == pytest.approx([0, 4], abs=1e-9)
    assert [both["slope"], both["intercept"]] == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("both", [False, True])
def test_only_a_penalised_intercept_makes_the_slope_depend_on_where_zero_is(both):
    raised = np.add(create("line").points, [0, 50])
    soil, floor = numbers(penalise_intercept=both), numbers(penalise_intercept=both, points=raised)
    assert (soil["slope"] != pytest.approx(floor["slope"])) == both


@pytest.mark.parametrize("lam", [0, 1, 3, 10])
def test_the_three_points_solve_the_equations_that_are_shown(lam):
    n = numbers(preset="three-points", lam=lam)
    answer = [n["intercept"], n["slope"]]
    assert n["slope"] == pytest.approx(1 / (2 + lam))
    normal = [[n["corner"], n["swx"]], [n["swx"], n["swxx"] + lam]]
    assert [*normal, [n["swy"], n["swxy"]]] == [[3, 6], [6, 14 + lam], [5, 11]]  # as the article prints them
    assert np.linalg.solve(normal, [n["swy"], n["swxy"]]) == pytest.approx(answer)
    stacked = [[n["first_one"], n["first_x"]], [1, 2], [n["last_one"], n["last_x"]], [0, n["root_lam"]]]
    assert np.linalg.lstsq(stacked, [n["first_y"], 2, n["last_y"], 0])[0] == pytest.approx(answer)


def test_no_lambda_rescues_the_trend_from_the_outlier():
    assert max(numbers(preset="outlier", lam=lam)["slope"] for lam in (0, 1, 100, 1e4)) < 0.6
    assert numbers(preset="outlier", weight=0)["slope"] > 0.6


def test_a_mark_that_is_read_late_still_belongs_to_its_own_frame():
    lesson = create("line")
    frame = lesson.frame()
    lesson.apply("outlier", {"lam": 3, "penalise_intercept": True})
    lesson.frame()
    for name, mark in create("line").frame().marks.items():
        np.testing.assert_equal(dict(frame.marks[name]), dict(mark))


@pytest.mark.parametrize("both", [False, True])
def test_the_minimum_keeps_to_its_dotted_path(both):
    for lam in (0.1, 17.5, 1000):
        marks = create("line", lam=lam, penalise_intercept=both).frame().marks
        path, minimum = (marks[name]["x"] + 1j * marks[name]["y"] for name in ("path", "minimum"))
        assert np.abs(np.linspace(path[:-1], path[1:], 500) - minimum).min() < 0.01


def test_the_arrows_run_from_least_squares_to_ridge():
    marks = create("line", lam=17.5).frame().marks
    assert marks["lift"]["y"][:2] == pytest.approx([1.9, 2.95]) and marks["lift"]["x"][0] == 0
    x = marks["push"]["x"][0]
    assert marks["push"]["y"][:2] == pytest.approx([1.9 + 0.6 * x, 2.95 + 0.3 * x])
    assert not {"lift", "push"} & create("line", lam=0).frame().marks.keys()


def test_the_article_adds_up_the_three_points():
    shown = create("line", preset="three-points").frame().numbers
    assert [shown[name] for name in ("sw", "swx", "swxx", "swy", "swxy")] == [3, 6, 14, 5, 11]


@pytest.mark.parametrize("preset", ["six-points", "three-points"])
def test_the_penalty_s_arrow_stays_in_the_plot(preset):
    lesson = create("line", preset=preset, lam=1000)
    axis, heights = lesson.cached_scene().panes["fit"].y, lesson.frame().marks["push"]["y"][:2]
    assert axis.low < min(heights) < max(heights) < axis.high
