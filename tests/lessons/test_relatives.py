"""The `relatives` lesson: its numbers, its pictures, and what its words claim."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.linalg import lsqr
from sklearn.linear_model import Ridge

from lsqlab.core import landweber, truncated_svd
from lsqlab.viz.course.answers import is_right
from lsqlab.viz.course.describe import article, describe
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.relatives import methods, valley
from lsqlab.viz.lessons.relatives.methods import KEPT, METHODS, OMEGA
from lsqlab.viz.lessons.shared.deblur import SIGMA, TRUTH, A


def frame(**state):
    return create("relatives", **state).frame()


def descend(A, b, steps):
    x = np.zeros(A.shape[1])
    for _ in range(int(steps)):
        x += OMEGA * A.T @ (b - A @ x)
    return x


def cut_tls(b, rank):
    V = np.linalg.svd(np.column_stack([A, b])).Vh.T[:, int(rank) :]
    return -V[:-1] @ np.linalg.pinv(V[-1:]).ravel()


DEFINITIONS = {
    "ridge": lambda b, lam: Ridge(lam, fit_intercept=False).fit(A, b).coef_,
    "tsvd": lambda b, rank: np.linalg.pinv(A, 0.99 * SIGMA[int(rank) - 1] / SIGMA[0]) @ b,
    "landweber": lambda b, steps: descend(A, b, steps),
    "cgls": lambda b, steps: lsqr(A, b, atol=0, btol=0, iter_lim=int(steps))[0],
    "ttls": cut_tls,
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kept", [7, 15, 18])
def test_each_answer_is_its_method_s_at_the_setting_in_its_label(method, kept):
    shown = frame(method=method, kept=kept, draw=2)
    x = DEFINITIONS[method](shown.marks["readings"]["y"], shown.numbers[f"{method}_setting"])
    assert_allclose(shown.marks[f"{method}_answer"]["y"], x, atol=1e-7)
    error = np.linalg.norm(x - TRUTH) / np.linalg.norm(TRUTH)
    assert shown.numbers["error"] == pytest.approx(error)
    assert shown.marks[f"{method}_errors"]["y"][KEPT.index(kept)] == pytest.approx(error)


@pytest.mark.parametrize("method", METHODS)
def test_more_is_kept_as_the_slider_rises_and_the_error_falls_and_then_rises(method):
    chosen = np.array([*methods.settings(method).values()])
    assert (np.diff(-chosen if method == "ridge" else chosen) >= 0).all()
    errors = frame().marks[f"{method}_errors"]["y"]
    assert min(errors[0], errors[-1]) > 2 * errors.min()


def test_the_five_filters_keep_about_as_much_and_their_answers_nearly_agree():
    marks = frame().marks
    assert_allclose([marks[f"{method}_filter"]["y"].sum() for method in METHODS], 15, atol=1)
    assert np.ptp([marks[f"{method}_answer"]["y"] for method in METHODS], axis=0).max() < 0.1


def test_only_cgls_and_truncated_tls_depend_on_the_data_and_pass_one():
    one, other = frame(kept=18).marks, frame(kept=18, draw=1).marks
    for method in METHODS:
        phi = one[f"{method}_filter"]["y"]
        adapts = method in ("cgls", "ttls")
        assert (phi.max() > 1) == adapts == (phi != other[f"{method}_filter"]["y"]).any()


def test_a_bar_that_is_drawn_shorter_gets_a_readout():
    assert abs(frame(method="ttls", kept=25).numbers["largest"]) > 10
    assert "largest" not in frame(method="ttls").readouts


def test_the_residual_only_falls_and_cgls_is_at_its_best_sooner():
    shown = frame(preset="stopping")
    errors, faster = shown.marks["falls_and_rises"], shown.marks["faster"]
    assert (np.diff(shown.marks["residuals"]["y"]) < 0).all()
    assert errors["y"][-1] > errors["y"][0] > 4 * errors["y"].min()
    assert 4 * faster["x"][faster["y"].argmin()] < shown.numbers["best_steps"]


@pytest.mark.parametrize("steps", [1, 2, 20, 250])
def test_gradient_descent_stays_near_ridge_in_the_valley(steps):
    marks = frame(preset="valley", steps=steps).marks
    descent, penalised = (np.hstack([*marks[name].values()]) for name in ("descent", "penalised"))
    assert_allclose(descent, descend(valley.A, valley.B, steps))
    assert np.linalg.norm(descent - penalised) < 0.3 * np.linalg.norm(descent)


def test_the_worked_example():
    shown = frame(preset="valley", steps=2).readouts
    assert (shown["strong"], shown["weak"], OMEGA) == ("0.54", "0.04", 0.5)
    assert_allclose(np.linalg.svd(valley.A).S, [0.8, 0.2])


def test_the_paper_questions_have_the_solvers_answers():
    steps = {step["id"]: step["variants"] for step in article("relatives")["steps"]}
    for second, variant in zip((3, 5, 7), steps["truncate-by-hand"], strict=True):
        assert is_right([truncated_svd(np.diag([4, 2, 0.1]), [8, second, 1], 2).x.sum()], variant["accept"])
    for count, variant in zip((2, 3, 4), steps["landweber-by-hand"], strict=True):
        assert is_right(landweber([[2]], [1], count, omega=0.1).filter_factors, variant["accept"])


@pytest.mark.parametrize("method", METHODS)
def test_a_method_has_its_error_curve_whether_or_not_it_is_chosen(method):
    marks = describe("relatives")["plots"]["error"]["marks"]
    shown_when = {mark["layer"] for mark in marks if mark["name"] == f"{method}_errors"}
    assert shown_when == {f"method={method}", f"others !method={method}"}
