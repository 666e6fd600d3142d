"""The directions that are drawn are the singular ones, and the words' claims hold."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg

from lsqlab.viz.lessons import create
from tests.lessons.test_own_system import answer, points, systems


@pytest.mark.parametrize("squash", [1, 4, 20])
def test_the_ellipse_and_its_arrows_are_what_a_makes_of_the_circle(squash):
    lesson = create("directions", squash=squash)
    A, marks = lesson.directions().A, lesson.frame().marks
    assert_allclose(np.hypot(*points(marks["circle"])), 1)
    for part in ("", "_strong", "_weak"):
        assert_allclose(points(marks[f"ellipse{part}"]), A @ points(marks[f"circle{part}"]), atol=1e-12)
    tips = np.hstack([points(marks[f"ellipse_{name}_tip"]) for name in ("strong", "weak")])
    assert_allclose(tips.T @ tips, np.diag(linalg.svdvals(A) ** 2), atol=1e-12)
    assert linalg.norm(A, 2) == pytest.approx(2)
    assert np.linalg.cond(A) == pytest.approx(squash)


def test_the_arrows_hold_still_while_the_squash_changes():
    tips = [points(create("directions", squash=s).frame().marks["circle_weak_tip"]) for s in (1, 1.25, 20)]
    assert_allclose(tips[1:], tips[:-1], atol=1e-12)


def test_a_round_cloud_comes_back_as_a_needle_that_ridge_shortens():
    lesson = create("directions", lam=0.04)
    A, frame = lesson.directions().A, lesson.frame()
    readings, plain, ridge = (points(frame.marks[name]) for name in ("readings", "plain_cloud", "cloud"))
    assert_allclose(A @ plain, readings)
    assert_allclose((A.T @ A + 0.04 * np.eye(2)) @ ridge, A.T @ readings)
    round_, needle, shorter = (np.sqrt(linalg.eigvalsh(np.cov(c))) for c in (readings, plain, ridge))
    assert_allclose(round_, lesson.noise, rtol=0.2)
    assert_allclose(needle, [frame.numbers["strong_spread"], frame.numbers["spread"]], rtol=0.2)
    assert_allclose(shorter / needle, [0.99, 0.5], atol=0.01)
    assert frame.numbers["error"] < frame.numbers["ols_error"]


def test_the_bars_multiply_up_to_the_arrows_and_the_arrows_add_up_to_the_answer():
    for A, b, lam in systems("directions", 30):
        frame = create("directions", preset="custom", A=A, b=b, lam=lam).frame()
        measured, undoing, kept = (frame.marks[name]["y"][2::5] for name in ("measured", "undoing", "kept"))
        sigma = linalg.svdvals(A)[: np.linalg.matrix_rank(A)]
        assert_allclose(undoing[: len(sigma)], 1 / sigma)
        assert_allclose(kept, np.pad(sigma**2 / (sigma**2 + lam), (0, A.shape[1] - len(sigma))))
        assert linalg.norm(measured * undoing * kept) == pytest.approx(linalg.norm(answer(frame)))
        assert_allclose(
            points(frame.marks["ridge_chain"])[:, -1], np.append(answer(frame), 0)[:2], atol=1e-12
        )


def test_the_best_strength_is_near_the_weak_singular_value_squared():
    lesson = create("directions", squash=20)
    errors = {}
    for lam in lesson.cached_scene().stops["lam"]:
        lesson.lam = lam
        errors[lam] = lesson.frame().numbers["error"]
    assert lesson.frame().numbers["weak"] ** 2 == pytest.approx(0.01)
    assert 0.02 <= min(errors, key=errors.get) <= 0.04 and min(errors.values()) < 0.55 < errors[0]


def test_the_curves_last_direction_holds_little_but_noise():
    noisy, clean = (create("directions", preset="curve", noise=noise).frame().numbers for noise in (0.001, 0))
    assert abs(clean["measured_last"]) < 0.001 / 2 and abs(noisy["measured_last"]) > 2 * abs(
        clean["measured_last"]
    )


def test_the_bias_and_variance_of_the_derivation_add_up_to_the_error_shown():
    lesson = create("directions", lam=0.04)
    _, sigma, Vt = linalg.svd(lesson.directions().A)
    phi = sigma**2 / (sigma**2 + 0.04)
    bias2, variance = np.sum(((1 - phi) * (Vt @ lesson.truth())) ** 2), 0.1**2 * np.sum((phi / sigma) ** 2)
    assert lesson.frame().numbers["error"] ** 2 == pytest.approx(bias2 + variance)
