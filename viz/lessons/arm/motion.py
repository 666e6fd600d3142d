"""A two-link arm that follows a target out and back, by one damped step a tick."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lsqlab.core import arm_joints, damped_step
from lsqlab.viz.kit import Array

LINKS = np.array([1.0, 1.0])
BENT, STRAIGHT = (1.35, -1.95), (0.0, 0.0)
TICKS = 60
TIME = np.arange(TICKS + 1)
FURTHEST_AIM = 2.08
"""Just past full reach. An error that no pose can close would only rock the elbow to and fro."""


@dataclass(frozen=True, eq=False)
class Run:
    """One entry a tick. `speed` is the length of the step just taken, in answer to `error`."""

    goal: Array
    joints: Array  # base, elbow and hand
    speed: Array
    error: Array
    miss: Array


def jacobian(joints: Array) -> Array:
    """Turning a joint moves the hand at right angles to the line between them."""
    x, y = (joints[-1] - joints[:-1]).T
    return np.array([-y, x])


@lru_cache(maxsize=256)  # a hall of students asks for the same few runs
def follow(start: tuple[float, float], target: tuple[float, ...], damping: float) -> Run:
    """The goal moves steadily from the hand to `target` and back."""
    q = np.array(start)
    poses = [arm_joints(LINKS, q)]
    home = poses[0][-1]
    goal = home + (1 - abs(2 * TIME / TICKS - 1))[:, None] * (target - home)
    aims = goal * (FURTHEST_AIM / np.maximum(np.hypot(*goal.T), FURTHEST_AIM))[:, None]
    steps: list[Array] = [np.zeros(2)]
    for aim in aims[1:]:
        steps.append(damped_step(jacobian(poses[-1]), aim - poses[-1][-1], damping))
        q = q + steps[-1]
        poses.append(arm_joints(LINKS, q))
    joints = np.array(poses)
    hand = joints[:, -1]
    speed, error, miss = (np.hypot(*np.transpose(v)) for v in (steps, aims[1:] - hand[:-1], goal - hand))
    return Run(goal, joints, speed, np.append(0, error), miss)
