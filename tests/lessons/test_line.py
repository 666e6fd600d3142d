"""The lesson `line`: its weights, its sentences, its picture and what its words claim."""

from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import linregress

from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import create
from lsqlab.viz.page.source import Source, lesson_with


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
        ([(1, 1), (1, 4), (3, 2)], "The points with a weight above 0 share one x"),
        ([(1, 1), (1, 4), (1, 2)], "All the points share one x"),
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
    for lam in [17.5, *lesson.stage().stops["lam"]]:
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
