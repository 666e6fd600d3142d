"""The search for a line's direction when each point has its own errors, and χ² can have several minima."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .checks import EPS, Array
from .errors import NoAnswer

TIE = 1e-11  # two costs closer than this, relatively, count as equal
WIDEST = 18  # the scan reaches slopes of e^±18, in units of the cloud's own spread
CHUNK = 16384  # entries of the angles × points table that are held at once


class Errors(NamedTuple):
    """The error covariance C of the points. Each field is a float, or a vector with one value a point."""

    sx: Any
    sy: Any
    rho: Any
    shared: bool  # all three are floats

    def variance(self, p: Any, q: Any) -> Any:
        """nᵀCn for n = (p, q), as a sum of squares so that it cannot round below zero."""
        if isinstance(self.rho, float) and self.rho == 0:
            return (p * self.sx) ** 2 + (q * self.sy) ** 2
        up = q * self.sy
        return (p * self.sx + self.rho * up) ** 2 + (1 - self.rho**2) * up**2

    def weights(self, p: Any, q: Any) -> Any:
        """1/nᵀCn. A point that cannot move along n gets a huge weight, which pins the line to it."""
        variance = self.variance(p, q)
        if not isinstance(variance, float) and np.count_nonzero(variance) == variance.size:
            return 1 / variance
        return 1 / (variance + (variance == 0) * (EPS * (self.sx + self.sy)) ** 2)

    def lean(self, p: float, q: float) -> tuple[Any, Any]:
        """Cn: the direction in which a point reaches the line most cheaply."""
        across, up = p * self.sx, q * self.sy
        return self.sx * (across + self.rho * up), self.sy * (up + self.rho * across)


def no_direction(*, exact_x: bool = False, exact_y: bool = False) -> NoAnswer:
    """The refusal for a cloud that favours no one line."""
    if exact_x or exact_y:
        name = "x" if exact_x else "y"
        return NoAnswer(
            f"Every point has the same {name}, and {name} is taken as exact, so the slope is undefined. "
            f"Add a point at another {name}, or give {name} an error.",
            "not_unique",
        )
    return NoAnswer(
        "Measured against their errors, the points favour no one direction, so several lines fit equally "
        "well. Spread the points along a line, or change the errors.",
        "not_unique",
    )


def cost_at(normals: Array, points: Array, errors: Errors) -> Array:
    """χ² of the best line for each row of `normals`. `points` is 2 × m."""
    costs = np.empty(len(normals))
    step = max(1, CHUNK // points.shape[1])
    for i in range(0, len(normals), step):
        n = normals[i : i + step]
        w, miss = errors.weights(n[:, :1], n[:, 1:]), n @ points
        miss -= (np.vecdot(w, miss) / w.sum(axis=1))[:, None]
        w *= miss
        costs[i : i + step] = np.vecdot(w, miss)
    return costs


def best_normal(dx: Array, dy: Array, errors: Errors, unit_x: float, unit_y: float) -> tuple[float, float]:
    """The normal of least χ² for centred points whose spreads are `unit_x` and `unit_y`."""
    if not (unit_x and unit_y):
        if not np.any(errors.sy if unit_x else errors.sx):
            raise no_direction(exact_x=not unit_x, exact_y=not unit_y)
        return (0.0, 1.0) if unit_x else (1.0, 0.0)
    points = np.array([dx / unit_x, dy / unit_y])
    ones = np.ones(len(dx))
    errors = Errors(errors.sx / unit_x * ones, errors.sy / unit_y * ones, errors.rho, shared=False)

    angles, normals = _grid(*_grid_size(errors))
    costs = cost_at(normals, points, errors).tolist()
    if max(costs) - min(costs) <= TIE * max(costs):
        raise no_direction()
    costs = [costs[-1], *costs, costs[0]]
    valleys = sorted(
        (costs[i], i) for i in range(1, len(costs) - 1) if costs[i - 1] > costs[i] <= costs[i + 1]
    )
    profile = _Profile(points, errors)
    found: list[tuple[float, float]] = []
    for cost, i in valleys:
        rise = max(costs[i - 1], costs[i + 1]) - cost
        if not found or cost - 2 * rise <= found[0][0]:  # else its floor cannot be the lowest
            found = sorted([*found, _refine(profile, angles[i - 1 : i + 2], costs[i - 1 : i + 2])])
    (cost, angle), *others = found
    if any(other - cost <= TIE * cost and abs(math.sin(at - angle)) > 1e-6 for other, at in others):
        raise no_direction()
    p, q = (0.0 if abs(part) < 16 * EPS else part for part in (-math.sin(angle), math.cos(angle)))
    return p / unit_x, q / unit_y


def _grid_size(errors: Errors) -> tuple[int, int, int]:
    """The range of log|slope| over which weights change, and how many steps each unit of it needs.

    A point's weight turns at |slope| = σy/σx, over a width that shrinks as √(1 − ρ²).
    """
    turns = np.arctan2(errors.sy, errors.sx)
    low, high = (math.log(max(math.tan(turn), EPS)) for turn in (turns.min(), turns.max()))
    rho = abs(errors.rho) if isinstance(errors.rho, float) else np.abs(errors.rho).max()
    density = math.ceil(4 / math.sqrt(max(1 - rho**2, 1e-3)))
    return max(math.floor(min(low, 0)) - 2, -WIDEST), min(math.ceil(max(high, 0)) + 2, WIDEST), density


@lru_cache(maxsize=64)
def _grid(low: int, high: int, density: int) -> tuple[list[float], Array]:
    """Angles even in log|slope| and their normals. The list of angles wraps round by one at each end."""
    half = np.arctan(np.exp(np.linspace(low, high, (high - low) * density + 1)))
    angles = np.concatenate([-half[::-1], half])
    normals = np.column_stack([-np.sin(angles), np.cos(angles)])
    return [float(angles[-1]) - math.pi, *angles.tolist(), float(angles[0]) + math.pi], normals


class _Profile:
    """χ² and its first two derivatives against the angle, with the line's position optimised out."""

    def __init__(self, points: Array, errors: Errors) -> None:
        sx, sy = errors.sx, errors.sy
        self.table = np.array([points[0], points[1], sx, errors.rho * sy, np.sqrt(1 - errors.rho**2) * sy])

    def __call__(self, angle: float) -> tuple[float, float, float]:
        p, q = -math.sin(angle), math.cos(angle)
        # The miss r and the two terms g, h of the variance g² + h², each with its derivative.
        mix = [
            [p, q, 0, 0, 0],
            [-q, p, 0, 0, 0],
            [0, 0, p, q, 0],
            [0, 0, 0, 0, q],
            [0, 0, -q, p, 0],
            [0, 0, 0, 0, p],
        ]
        rows = np.array(mix) @ self.table
        misses, parts = rows[:2], rows[2:]
        squares = parts * parts
        w = 1 / np.maximum(squares[0] + squares[1], 1e-100)
        total = w.sum()
        misses -= (misses @ w / total)[:, None]
        r, turn = misses
        growth = (parts[0] * parts[2] + parts[1] * parts[3]) * w  # half the variance's log-derivative
        wr, pull = w * r, r * growth
        first, second = turn - pull, turn - 2 * pull
        cost, moved = float(wr @ r), float(w @ second)
        curvature = (w * second) @ second - (wr * wr) @ (squares[2] + squares[3]) - moved * moved / total
        return cost, 2 * float(wr @ first), 2 * float(curvature)


def _refine(profile: _Profile, angles: list[float], costs: list[float]) -> tuple[float, float]:
    """χ² and the angle at the floor of a valley, by Newton steps that fall back on bisection."""
    low, angle, high = angles
    left, right = (costs[1] - costs[0]) / (angle - low), (costs[2] - costs[1]) / (high - angle)
    angle = (low + angle) / 2 - left / (right - left) * (high - low) / 2  # the parabola's lowest point
    close, previous = 1e-8 * (high - low), high - low
    for _ in range(100):
        cost, slope, curvature = profile(angle)
        low, high = (low, angle) if slope > 0 else (angle, high)
        step = -slope / curvature if curvature > 0 else math.inf
        if abs(step) <= close:  # Newton doubles the digits, so this step is the last that matters
            return cost, angle + step
        if not low < angle + step < high or abs(step) > previous / 2:
            step = (low + high) / 2 - angle
        if high - low <= 4 * EPS:
            break
        angle, previous = angle + step, abs(step)
    return cost, angle
