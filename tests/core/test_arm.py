import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime

from lsqlab.core import arm_jacobian, arm_joints, damped_step, reach
from tests.core.reference import edge_case


def test_joints_of_a_bent_arm():
    assert_allclose(arm_joints([2, 1], [np.pi / 2, -np.pi / 2]), [[0, 0], [0, 2], [1, 2]], atol=1e-15)


def test_the_jacobian_matches_finite_differences(rng):
    links, q = rng.uniform(0.5, 2, 4), rng.normal(size=4)
    assert_allclose(arm_jacobian(links, q), approx_fprime(q, lambda q: arm_joints(links, q)[-1]), atol=1e-6)


def test_the_step_is_the_textbook_one(rng):
    J, error = rng.normal(size=(2, 3)), rng.normal(size=2)
    for damping in (0, 1e-9, 0.3, 1e9):
        expected = J.T @ np.linalg.solve(J @ J.T + damping**2 * np.eye(2), error)
        assert_allclose(damped_step(J, error, damping), expected, rtol=1e-10)


def test_the_step_never_exceeds_its_bound(rng):
    for _ in range(200):
        bend, damping = 10 ** rng.uniform(-12, 0, 2)
        error = rng.normal(size=2)
        step = damped_step(arm_jacobian([1, 1], [rng.normal(), bend]), error, damping)
        assert np.linalg.norm(step) <= np.linalg.norm(error) / (2 * damping)


def test_a_straight_arm():
    inputs, expected, _ = edge_case("ik_straight_arm")
    J = arm_jacobian(inputs["links"], inputs["q"])
    assert_allclose(
        [damped_step(J, e, inputs["damping"]) for e in inputs["errors"]], expected["steps"], atol=1e-15
    )


@pytest.mark.parametrize("angle", [0, 0.7])
def test_a_straight_arm_asked_to_shorten_stalls(angle):
    result = reach([1, 1], [angle, 0], [1.5 * np.cos(angle), 1.5 * np.sin(angle)], 0.5)
    assert (result.status, result.converged, len(result.path)) == ("stalled", False, 1)


@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
def test_reaching(unit):
    links, q = [unit, unit], [0.3, 0.5]
    result = reach(links, q, [0.2 * unit, unit], 0.2 * unit)
    assert result.converged
    assert_allclose(arm_joints(links, result.q)[-1], [0.2 * unit, unit])
    assert reach(links, q, [0, unit], unit, max_steps=2).status == "max_steps"
    beyond = reach(links, q, [0, 3 * unit], 0.2 * unit)
    assert beyond.status == "stalled"
    assert_allclose(beyond.miss, unit, rtol=1e-6)
