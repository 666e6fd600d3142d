"""The `choose` lesson: its numbers, its pictures, and what its words claim."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from lsqlab.core import LambdaSearch
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.choose.rules import RULES
from lsqlab.viz.lessons.shared import deblur
from lsqlab.viz.protocol import wire


def frame(**state):
    return create("choose", **state).frame()


@pytest.mark.parametrize("rule", [*RULES, "best"])
def test_letting_go_of_a_rule_keeps_its_penalty(rule):
    ruled = frame(rule=rule, noise=0.03)
    by_hand = frame(noise=0.03, **ruled.adopted)
    assert ruled.adopted["lam"] == ruled.numbers[f"{rule}_lam"]
    assert (by_hand.readouts["error"], by_hand.adopted) == (ruled.readouts["error"], {})


def test_a_rule_with_no_answer_leaves_the_penalty_alone():
    failed = frame(preset="misjudged", stated=0.5)
    assert (failed.adopted, failed.readouts["discrepancy_lam"]) == ({}, "no answer")


def test_the_best_penalty_is_a_stop_at_every_noise():
    stops = wire.scene(create("choose"))["stops"]
    for noise in stops["noise"]:
        assert set(frame(noise=noise).landmarks["lam"].values()) <= set(stops["lam"])


def test_every_pick_has_a_row_to_itself_and_follows_the_noise():
    picks = [
        [frame(noise=noise).marks[f"{rule}_pick"] for rule in (*RULES, "best")] for noise in (0.01, 0.05, 0.1)
    ]
    assert len({mark["y"].item() for mark in picks[0]}) == 5
    assert (np.diff([[mark["x"].item() for mark in row] for row in picks], axis=0) > 0).all()


def test_the_error_curve_is_that_of_an_independent_solver():
    lesson = create("choose")
    curve = lesson.frame().marks["actual"]
    for place, height in zip(curve["x"][::12], curve["y"][::12], strict=True):
        x = Ridge(place, fit_intercept=False, solver="svd").fit(deblur.A, lesson.measured()).coef_
        assert height == pytest.approx(np.linalg.norm(x - deblur.TRUTH) / np.linalg.norm(deblur.TRUTH))


@pytest.mark.parametrize("noise", [0.01, 0.05, 0.1])
def test_the_bottom_is_wide_and_near_where_the_two_parts_cross(noise):
    shown = frame(noise=noise, rule="best")
    best, marks = shown.numbers["best_lam"], shown.marks
    for factor in (0.5, 2):
        assert 1 < frame(noise=noise, lam=factor * best).numbers["error"] / shown.numbers["error"] < 1.2
    crossing = marks["lost"]["x"][np.argmax(marks["lost"]["y"] > marks["let_through"]["y"])]
    assert abs(np.log10(crossing / best)) < 0.4


def test_noise_raises_only_the_left_wall():
    quiet, loud = frame(noise=0.01).marks, frame(noise=0.1).marks
    assert_allclose(quiet["lost"]["y"], loud["lost"]["y"])
    assert_allclose(loud["let_through"]["y"][:34] / quiet["let_through"]["y"][:34], 10)


def test_repeats_scatter_at_a_small_penalty_and_agree_on_a_wrong_answer_at_a_large_one():
    def scatter_and_miss(lam):
        answers = frame(lam=lam).marks["repeats"]["y"].reshape(-1, deblur.UNKNOWNS + 1)[:, :-1]
        return answers.std(axis=0).mean(), abs(answers.mean(axis=0) - deblur.TRUTH).mean()

    (wide, _), (narrow, miss) = scatter_and_miss(0.001), scatter_and_miss(3)
    assert wide > 20 * narrow and miss > 20 * narrow


def test_the_discrepancy_rule_misses_by_its_target():
    lesson = create("choose", rule="discrepancy")
    shown = lesson.frame()
    misses = deblur.A @ shown.marks["ridge"]["y"] - lesson.measured()
    assert (len(misses), shown.numbers["target"]) == (64, 0.4)
    assert np.linalg.norm(misses) == pytest.approx(0.4, rel=2e-3)


def test_one_wave_is_best_served_by_noise_squared_over_signal_squared():
    sigma, t, s, lams = 0.3, 0.5, 0.1, np.linspace(0.02, 0.08, 7)
    errors = [
        sum(
            (Ridge(lam, fit_intercept=False).fit([[sigma]], [sigma * t + e]).coef_[0] - t) ** 2
            for e in (s, -s)
        )
        for lam in lams
    ]
    assert lams[np.argmin(errors)] == pytest.approx(s**2 / t**2)


def test_gcv_picks_almost_the_same_as_leave_one_out():
    shown = frame().numbers
    assert shown["gcv_lam"] == pytest.approx(shown["loo_lam"], rel=0.05)


def test_the_stars_are_the_quiet_best_and_the_loud_one_and_zero_has_a_marker():
    shown = frame(lam=0)
    bests = [frame(noise=noise).numbers["best_lam"] for noise in (0.01, 0.1)]
    stars = [shown.marks[f"{name}_best"]["x"].item() for name in ("less", "more")]
    assert stars == pytest.approx(bests) and bests[0] < bests[1]
    assert shown.marks["here_on_error"]["y"] == pytest.approx(shown.numbers["error"])


def test_the_l_curve_costs_more_than_half_as_much_error_again():
    assert 1.5 < frame(rule="lcurve").numbers["error"] / frame(rule="best").numbers["error"] < 2


def test_the_scores_are_those_of_the_article_s_formulas():
    A, b, lam, m = deblur.A, create("choose").measured(), 0.1, deblur.SAMPLES
    H = A @ np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T)
    r, curves = b - H @ b, LambdaSearch(A, b).curves([lam])
    assert np.trace(H) == pytest.approx(np.sum(deblur.SIGMA**2 / (deblur.SIGMA**2 + lam)))
    assert curves.loo[0] == pytest.approx(np.mean((r / (1 - H.diagonal())) ** 2))
    assert curves.gcv[0] == pytest.approx(m * (r @ r) / (m - np.trace(H)) ** 2)


def test_the_worked_example_of_gcv():
    A = np.eye(5, 2) * [2, 1]
    curves = LambdaSearch(A, [0, 0, 1, 1, 0]).curves([1])
    assert (curves.residual_norm[0] ** 2, curves.gcv[0]) == pytest.approx((2, 0.73), abs=0.005)
