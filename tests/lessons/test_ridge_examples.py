"""The lecture and the homework on ridge: a student who follows the words is marked right."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lsqlab.viz.course.answers import as_shown, is_right
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import create
from tests.servers import ROOT

WORKINGS = {
    "two-readings": lambda n: 1 - 0.12 / n["gap"],
    "three-points": lambda n: Ridge(n["lam"]).fit([[1], [2], [3]], [1, 2, 2]).intercept_,
    "parallel": lambda n: Ridge(n["lam"], fit_intercept=False).fit(np.ones((2, 2)), [2, 2]).coef_[0],
    "gain": lambda n: n["probe"] / (n["probe"] ** 2 + n["lam"]),
    "stacked": lambda n: n["lam"] ** 0.5,
}


def questions(name):
    played = read_lecture(ROOT / f"examples/ridge-{name}.toml")
    assert not played["warnings"]
    return {step["id"]: step for step in played["steps"] if step["id"]}


@pytest.fixture(scope="module")
def homework():
    return questions("homework")


@pytest.mark.parametrize("question", WORKINGS)
def test_two_decimals_of_the_working_are_right_and_no_slip_is(homework, question):
    for variant in homework[question]["variants"]:
        assert is_right([round(WORKINGS[question](variant["values"]), 2)], variant["accept"]), variant
        assert all(abs(np.mean(slip) - np.mean(variant["accept"])) > 0.01 for slip in variant["slips"])


def test_neither_a_flat_line_nor_least_squares_passes_for_the_sketch(homework):
    for variant in homework["sketch"]["variants"]:
        from_centre = np.array(variant["guess"]["xs"]) - 3.5
        ridge = 0.6 * 17.5 / (17.5 + variant["values"]["lam"])
        marks = [is_right(4 + slope * from_centre, variant["accept"]) for slope in (0, ridge, 0.6)]
        assert marks == [False, True, False]


def test_every_student_can_tune_lambda_but_not_at_an_end_of_the_slider(homework):
    for variant in homework["tune"]["variants"]:
        lesson = create("choose", noise=variant["values"]["noise"])
        errors = [as_shown(lesson.frame(), "error") for lesson.lam in (1e-4, 0.05, 10)]
        assert [is_right([error], variant["accept"]) for error in errors] == [False, True, False]


def test_the_lecture_reveals_the_choices_that_it_calls_right():
    asked = questions("lecture")
    for name, readout, choices in [
        ("close-loads", "x2", [1.05, 1.1, 3]),
        ("gain", "gain", [990, 100, 10, 0.1]),
        ("no-free-lunch", "x2", [2, 1, 0]),
    ]:
        (variant,) = asked[name]["variants"]
        right = choices[variant["accept"][0][0] - 1]
        assert float(variant["readouts"][readout]) == pytest.approx(right, rel=0.01)
