"""The `smooth` lesson: its numbers, its pictures, and what its words claim."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import eigh
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from lsqlab.core import ridge
from lsqlab.viz.course.answers import is_right
from lsqlab.viz.course.describe import article
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.smooth import day, rides
from lsqlab.viz.lessons.smooth.day import HOURS, ORDERS, SEEN


def frame(**state):
    return create("smooth", **state).frame()


@pytest.mark.parametrize("lam", [0, 1e-9, 0.5, 1e6])
def test_each_curve_is_ridge_with_its_penalty_matrix(lam):
    marks = frame(lam=lam, draw=4).marks
    for order in ORDERS:
        expected = ridge(day.A, marks["readings"]["y"], lam, penalty=day.penalty(order)).x
        assert_allclose(marks[f"answer{order}"]["y"], expected, atol=1e-7)


@pytest.mark.parametrize("lam", [0.01, 0.5, 100])
def test_the_gap_is_filled_with_zero_a_line_and_a_cubic(lam):
    marks = frame(lam=lam).marks
    for order in ORDERS:
        assert_allclose(np.diff(marks[f"answer{order}"]["y"][~SEEN], 2 * order), 0, atol=1e-10)


def test_only_the_second_difference_finds_the_peak():
    marks = frame().marks
    peaks = [marks[f"answer{order}"]["y"].max() for order in ORDERS]
    assert peaks[0] < peaks[1] <= marks["readings"]["y"].max() < peaks[2]
    assert peaks[2] == pytest.approx(day.TRUTH.max(), abs=0.5)


def test_a_huge_penalty_leaves_zero_the_mean_and_the_least_squares_line():
    b = frame().marks["readings"]["y"]
    limits = [0 * HOURS, b.mean() + 0 * HOURS, np.polyval(np.polyfit(HOURS[SEEN], b, 1), HOURS)]
    for order, limit in enumerate(limits):
        assert_allclose(frame(lam=1e100).marks[f"answer{order}"]["y"], limit, atol=1e-9)
        assert_allclose(frame(lam=1e6).marks[f"answer{order}"]["y"], limit, atol=0.2)
        assert_allclose(frame(order=str(order)).marks["limit"]["y"], limit[[0, -1]], atol=1e-9)


def test_no_penalty_says_that_the_gap_is_undecided():
    assert "Raise λ" in frame(lam=0).status and not frame().status


@pytest.mark.parametrize("order", ORDERS)
def test_the_penalty_matrix_turns_a_draw_from_its_prior_into_white_noise(order):
    noise = np.vstack([day.prior_draws(order, draw) for draw in range(20)]) @ day.penalty(order).T
    assert abs(np.corrcoef(noise[:, 1:].ravel(), noise[:, :-1].ravel())[0, 1]) < 0.06


@pytest.mark.parametrize("order", ORDERS)
def test_the_filter_factors_use_the_generalised_singular_values(order):
    A, L, lam = day.A, day.penalty(order), 3
    seen = eigh(A.T @ A, A.T @ A + L.T @ L, eigvals_only=True)[-len(A) :]  # γ²/(γ² + 1)
    hat = A @ np.column_stack([day.solve(order, b, lam) for b in np.eye(len(A))])
    assert_allclose(np.linalg.eigvalsh(hat), seen / (seen + lam * (1 - seen)), atol=1e-9)


def test_only_the_diagonal_penalty_ignores_the_unit_and_it_is_standardising():
    km, m = (frame(preset="units", unit=unit).numbers for unit in ("km", "m"))
    scaler = StandardScaler().fit(A := rides.inputs("m"))
    per_metre = Ridge(1).fit(scaler.transform(A), rides.MINUTES).coef_[1] / scaler.scale_[1]
    assert [km["scaled_climb"], m["scaled_climb"]] == pytest.approx([100 * per_metre] * 2)
    assert km["plain_climb"] < 2 and m["plain_climb"] == pytest.approx(6, rel=1e-3)
    assert scaler.scale_[0] == 10


def test_the_paper_questions_have_the_solver_s_answers():
    steps = {step["id"]: step["variants"] for step in article("smooth")["steps"]}
    for last, variant in zip((7, 8, 9), steps["penalty-by-hand"], strict=True):
        assert is_right([np.sum(np.diff([1, 4, 5, last], 2) ** 2)], variant["accept"])
    for high, variant in zip((8, 11, 14), steps["solve-by-hand"], strict=True):
        assert is_right([ridge(np.eye(2), [2, high], 1, penalty=[[-1, 1]]).x[0]], variant["accept"])
