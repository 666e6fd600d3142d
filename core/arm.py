"""Damped least squares for inverse kinematics, and a planar arm to try it on.

The arm's base is the origin. Each joint angle is in radians from the link before, the first from the x axis.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .ridge import ridge, stacked_solve
from .sizes import refusing_overflow, unit


@dataclass(frozen=True, eq=False)
class Reach:
    """Where an arm ended up, and how it got there."""

    q: Array
    miss: float  # the distance left from the hand to the target
    status: str  # "converged", "stalled" (no damped step brings the hand nearer) or "max_steps"
    path: Array  # the joint angles, one row a step; row 0 is the start

    @property
    def converged(self) -> bool:
        """Whether the hand is on the target."""
        return self.status == "converged"


@refusing_overflow
def damped_step(J: ArrayLike, error: ArrayLike, damping: float) -> Array:
    """The joint step Jᵀ(JJᵀ + damping² I)⁻¹ error, which is ridge with λ = damping².

    Its length is at most ‖error‖/(2·damping). With no damping it is the pseudoinverse's step.
    """
    J = checks.matrix("J", J)
    return _step(J, checks.vector("error", error, len(J)), checks.number("damping", damping, least=0))


def arm_joints(links: ArrayLike, q: ArrayLike) -> Array:
    """The (x, y) of the base, of each joint after it, and last of the hand: one row each."""
    return _joints(*_checked(links, q))


def arm_jacobian(links: ArrayLike, q: ArrayLike) -> Array:
    """The hand's velocity for a unit speed of each joint: 2 × joints, in length per radian."""
    return _jacobian(_joints(*_checked(links, q)))


def reach(
    links: ArrayLike,
    q: ArrayLike,
    target: ArrayLike,
    damping: float,
    *,
    tolerance: float = 1e-9,
    max_steps: int = 500,
) -> Reach:
    """Repeat damped steps from `q` until the hand is within `tolerance` arm lengths of `target`.

    A step that would take the hand further away is halved until it does not.
    """
    links, q = _checked(links, q)
    target = checks.vector("target", target, 2)
    damping = checks.number("damping", damping, least=0)
    near = checks.number("tolerance", tolerance, least=0) * links.sum()
    max_steps = checks.whole("max_steps", max_steps, 0)

    path, joints = [q.copy()], _joints(links, q)
    miss, stalled = math.dist(target, joints[-1]), False
    while miss > near and not stalled and len(path) <= max_steps:
        step = _step(_jacobian(joints), target - joints[-1], damping)
        stalled = True
        while stalled and np.abs(step).max() > 1e-14:
            moved = _joints(links, path[-1] + step)
            if (distance := math.dist(target, moved[-1])) < miss * (1 - 1e-12):
                path.append(path[-1] + step)
                joints, miss, stalled = moved, distance, False
            step = step / 2
    status = "converged" if miss <= near else "stalled" if stalled else "max_steps"
    return Reach(path[-1], miss, status, np.array(path))


def _checked(links: ArrayLike, q: ArrayLike) -> tuple[Array, Array]:
    links = checks.vector("links", links)
    checks.require("links", links, links >= 0, "zero or more")
    return links, checks.vector("q", q, len(links))


def _step(J: Array, error: Array, damping: float) -> Array:
    if damping > 1e-4 * np.abs(J).max():  # the stack then has full rank whatever the pose
        return stacked_solve(J, error, damping * np.eye(J.shape[1]))
    size = unit(J)
    return ridge(J / size, error, (damping / size) ** 2).x / size


def _joints(links: Array, q: Array) -> Array:
    points = np.zeros(len(links) + 1, dtype=np.complex128)
    points[1:] = (links * np.exp(1j * q.cumsum())).cumsum()
    return points.view(np.float64).reshape(-1, 2)


def _jacobian(joints: Array) -> Array:
    x, y = (joints[-1] - joints[:-1]).T
    return np.array([-y, x])
