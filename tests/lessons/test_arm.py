import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import arm_jacobian, arm_joints, damped_step, gains
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.arm import motion


def numbers(**values):
    return create("arm", **values).frame().numbers


def reversals(run):
    """How often the elbow jumps one way and straight back."""
    moves = np.diff(run.joints[:, 1], axis=0)
    return np.count_nonzero(np.vecdot(moves[1:], moves[:-1]) < -0.01)


@pytest.mark.parametrize("target", [(2.69, 0.3), (2.5, -1), (3, 0.5), (10, 3)])
def test_the_damped_arm_stays_calm_when_the_target_is_far_out_of_reach(target):
    lesson = create("arm", target=[target])
    assert reversals(lesson.run(lesson.damping)) <= 1 < reversals(lesson.run(0))
    assert lesson.frame().numbers["damped_peak"] < 0.5 * lesson.frame().numbers["free_peak"]


def test_no_step_passes_the_speed_limit():
    rng = np.random.default_rng(0)
    for damping, target in zip(10 ** rng.uniform(-2, 0.5, 12), rng.uniform(-3, 3, (12, 2)), strict=True):
        run = motion.follow(motion.BENT, tuple(target), damping)
        assert (run.speed <= run.error / (2 * damping) + 1e-12).all()


@pytest.mark.parametrize("damping", [0.05, 0.25, 1])
def test_the_greatest_gain_is_the_top_of_the_gain_curve(damping):
    top = gains(np.linspace(0, 2, 2001), damping**2).max()
    assert numbers(damping=damping)["most_gain"] == pytest.approx(top)


def test_the_drawn_jacobian_is_the_arms():
    q = [0.4, -1.1]
    assert_allclose(motion.jacobian(arm_joints(motion.LINKS, q)), arm_jacobian(motion.LINKS, q))


def test_only_an_arm_that_is_asked_to_shorten_is_called_stalled():
    def status(target):
        return create("arm", preset="straight", target=[target]).frame().status

    assert "Stalled" in status((1.75, 0))
    assert status((2.5, 0)) == status((1.75, 0.1)) == ""


def test_what_the_words_claim():
    usual, bent = numbers(), numbers(preset="within-reach")
    assert usual["free_peak"] > np.pi / 2 > 5 * usual["damped_peak"]
    assert bent["free_peak"] == pytest.approx(bent["damped_peak"], rel=0.05)
    half, whole = numbers(damping=0.5), numbers(damping=1)
    assert whole["most_gain"] == half["most_gain"] / 2
    assert whole["damped_worst"] > half["damped_worst"] > usual["damped_worst"]
    peaks = [
        numbers(damping=damping)["damped_peak"] for damping in create("arm").cached_scene().stops["damping"]
    ]
    safe = np.array(peaks) < 0.2
    assert safe.any() and safe[safe.argmax() :].all()


def test_the_article_s_formulas():
    q, e, lam = [0.4, -1.1], np.array([0.3, -0.2]), 0.1**2
    J = arm_jacobian(motion.LINKS, q)
    assert np.linalg.det(J) == pytest.approx(np.sin(q[1]))
    assert_allclose(damped_step(J, e, 0.1), J.T @ np.linalg.solve(J @ J.T + lam * np.eye(2), e))
    assert gains(0.01, lam) == pytest.approx(1, rel=0.011)
