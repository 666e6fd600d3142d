"""The applied lessons' questions on paper: an independent working is right, and each likely slip is wrong."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lsqlab.core import LambdaSearch, damped_step, low_rank
from lsqlab.viz.course.answers import is_right
from lsqlab.viz.course.steps import resolve_own
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.script import script


def ridge(A, b, lam):
    return Ridge(lam, fit_intercept=False).fit(A, b).coef_


def trace_of_the_hat_matrix(top, given_lam):
    A = np.diag([top, 2, 1])
    return np.trace(ridge(A, np.eye(3), given_lam) @ A)


def gcv(df, rss):
    """At λ = 0 each column is one degree of freedom, and the last row is all residual."""
    return LambdaSearch(np.eye(10, int(df)), np.sqrt(rss) * np.eye(10)[-1]).curves([0]).gcv[0]


def spectral_error(second, third):
    C = np.diag([10, second, third, 1])
    return np.linalg.norm(C - low_rank(C, 2).matrix, 2)


WORKINGS = {
    ("choose", "degrees-of-freedom"): trace_of_the_hat_matrix,
    ("choose", "gcv"): gcv,
    ("calibration", "vif"): lambda correlation: np.linalg.inv([[1, correlation], [correlation, 1]])[0, 0],
    ("arm", "one-step"): lambda singular, root: damped_step([[singular]], [0.5], root)[0],
    ("marquardt", "on-paper"): lambda target, given_lam: 1 + ridge([[2]], [target - 1], given_lam)[0],
    ("low-rank", "spectral"): spectral_error,
    ("correlated", "weighted-mean"): lambda reading, times: np.polyfit(
        [0, 1], [10, reading], 0, w=[1, 1 / times]
    )[0],
}


def asked(lesson, name):
    (step,) = (step for step in script(lesson).questions if step.id == name)
    return step, resolve_own(lesson, [step], "question")[0]["variants"]


@pytest.mark.parametrize(("lesson", "name"), WORKINGS)
def test_the_working_is_right_and_no_slip_is(lesson, name):
    step, variants = asked(lesson, name)
    for variant in variants:
        numbers = {key: float(variant["readouts"][key]) for key in step.vary}
        assert is_right([WORKINGS[lesson, name](**numbers)], variant["accept"]), numbers
        assert not any(is_right([np.mean(slip)], variant["accept"]) for slip in variant["slips"]), numbers


def test_the_nearest_place_on_the_line_is_not_where_a_point_lands():
    for variant in asked("correlated", "landing")[1]:
        frame = create("correlated", **variant["values"]).frame()
        foot = np.concatenate([frame.marks["one_foot"][axis] for axis in "xy"])
        normal = np.array([-frame.numbers["slope"], 1])
        assert is_right(foot, variant["accept"])
        assert not is_right(normal * (normal @ foot) / (normal @ normal), variant["accept"])


def test_neither_extreme_direction_is_where_a_step_lands():
    for variant in asked("marquardt", "landing")[1]:
        frame = create("marquardt", **variant["values"]).frame()
        for name in ("downhill", "leap"):
            start, end = np.transpose([frame.marks[name][axis] for axis in "xy"])
            on_the_ring = start + frame.numbers["length"] * (end - start) / np.linalg.norm(end - start)
            assert not is_right(on_the_ring, variant["accept"])
