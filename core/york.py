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

    def lean_x(self, p: float, q: float) -> Any:
        """The x part of Cn, the direction in which a point reaches the line most cheaply."""
        return self.sx * (p * self.sx + (q * self.rho) * self.sy)

    def lean_y(self, p: float, q: float) -> Any:
        """The y part of Cn."""
        return self.sy * (q * self.sy + (p * self.rho) * self.sx)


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


class Profile:
    """χ² against a line's direction, with its position optimised out, in units of the cloud's spread."""

    def __init__(self, dx: Array, dy: Array, errors: Errors, unit_x: float, unit_y: float) -> None:
        self.table = table = np.empty((6, len(dx)))  # rows: x, y, 1, then C's entries xx, xy and yy
        sx, sy = errors.sx / unit_x, errors.sy / unit_y
        cxx, cyy = sx * sx, sy * sy
        size = cxx + cyy
        origin = 0 if isinstance(size, float) else size.argmin()  # a huge weight then multiplies exact zeros
        table[0], table[1], table[2] = (dx - dx[origin]) / unit_x, (dy - dy[origin]) / unit_y, 1
        # Two nudges, too small to move a line, keep every variance above zero.
        floor = 1e-22 * size
        table[3], table[4], table[5] = cxx + floor, (1 - 16 * EPS) * errors.rho * sx * sy, cyy + floor

    def costs(self, directions: Array) -> Array:
        """χ² for each row of `directions`, as made by `direction_rows`."""
        costs = np.empty(len(directions))
        points, covariances = self.table[:2], self.table[3:]
        step = max(1, CHUNK // points.shape[1])
        for i in range(0, len(directions), step):
            block = directions[i : i + step]
            miss, w = block[:, :2].dot(points), np.reciprocal(block[:, 2:].dot(covariances))
            miss -= (np.vecdot(w, miss) / w.dot(self.table[2]))[:, None]
            w *= miss
            costs[i : i + step] = np.vecdot(w, miss)
        return costs

    def derivatives(self, angle: float) -> tuple[float, float, float]:
        """χ² and its first two derivatives. Below, r is the miss, v its variance, and ′ is d/d(angle)."""
        p, q = -math.sin(angle), math.cos(angle)
        mix = np.zeros((6, 6))
        mix[0, 0], mix[0, 1], mix[1, 0], mix[1, 1], mix[2, 2] = p, q, -q, p, 1  # r, r′ and 1
        mix[3, 3], mix[3, 4], mix[3, 5] = -p * q, p * p - q * q, p * q  # v′/2
        mix[4, 3], mix[4, 4], mix[4, 5] = q * q, -2 * p * q, p * p  # v″/2 + v
        mix[5, 3], mix[5, 4], mix[5, 5] = p * p, 2 * p * q, q * q  # v
        rows = mix.dot(self.table)
        w, terms = np.reciprocal(rows[5]), rows[:5]
        sum_r, sum_turn, total = rows[:3].dot(w).tolist()
        r, turn, scaled = rows[0], rows[1], rows[3:5]
        r -= sum_r / total
        turn -= sum_turn / total
        scaled *= r * w
        S = (terms * w).dot(terms.T).tolist()  # every weighted sum of products at once
        curvature = S[1][1] - 4 * S[1][3] + 4 * S[3][3] - S[0][4] - 4 * S[2][3] ** 2 / total
        return S[0][0], 2 * (S[0][1] - S[0][3]), 2 * curvature


def direction_rows(p: Array, q: Array) -> Array:
    """For each normal (p, q), the coefficients of the miss and then of its variance."""
    return np.column_stack([p, q, p * p, 2 * p * q, q * q])


def best_normal(dx: Array, dy: Array, errors: Errors, unit_x: float, unit_y: float) -> tuple[float, float]:
    """The normal of least χ² for centred points whose spreads are `unit_x` and `unit_y`."""
    if not (unit_x and unit_y):
        if not np.any(errors.sy if unit_x else errors.sx):
            raise no_direction(exact_x=not unit_x, exact_y=not unit_y)
        return (0.0, 1.0) if unit_x else (1.0, 0.0)
    profile = Profile(dx, dy, errors, unit_x, unit_y)
    angles, directions = _grid(*_grid_size(profile, errors.rho))
    costs = profile.costs(directions).tolist()
    if min(costs) >= (1 - TIE) * max(costs):
        raise no_direction()
    costs = costs[-2:] + costs + costs[:2]
    valleys = [(costs[i], i) for i in range(2, len(costs) - 2) if costs[i - 1] > costs[i] <= costs[i + 1]]
    found: list[tuple[float, float]] = []
    for cost, i in sorted(valleys):
        rise = max(costs[i - 1], costs[i + 1]) - cost
        if not found or cost - 2 * rise <= found[0][0]:  # else its floor cannot be the lowest
            found = sorted([*found, _refine(profile, angles[i - 2 : i + 3], costs[i - 2 : i + 3])])
    (cost, angle), *others = found
    if any(other - cost <= TIE * cost and abs(math.sin(at - angle)) > 1e-6 for other, at in others):
        raise no_direction()
    p, q = (0.0 if abs(part) < 16 * EPS else part for part in (-math.sin(angle), math.cos(angle)))
    return p / unit_x, q / unit_y


def _grid_size(profile: Profile, rho: Any) -> tuple[int, int, int]:
    """The range of log|slope| over which weights change, and how many steps each unit of it needs.

    A point's weight turns at |slope| = σy/σx, over a width that shrinks as √(1 − ρ²).
    """
    ratios = profile.table[5] / profile.table[3]
    low, high = math.log(ratios[ratios.argmin()]) / 2, math.log(ratios[ratios.argmax()]) / 2
    rho = rho if isinstance(rho, float) else np.abs(rho).max()
    density = math.ceil(4 / math.sqrt(max(1 - rho**2, 1e-3)))
    return max(math.floor(min(low, 0)) - 2, -WIDEST), min(math.ceil(max(high, 0)) + 2, WIDEST), density


@lru_cache(maxsize=64)
def _grid(low: int, high: int, density: int) -> tuple[list[float], Array]:
    """Angles even in log|slope| and their directions. The list of angles wraps round by two at each end."""
    half = np.arctan(np.exp(np.linspace(low, high, (high - low) * density + 1)))
    angles = np.concatenate([-half[::-1], half])
    directions = direction_rows(-np.sin(angles), np.cos(angles))
    return np.concatenate([angles[-2:] - math.pi, angles, angles[:2] + math.pi]).tolist(), directions


def _refine(profile: Profile, angles: list[float], costs: list[float]) -> tuple[float, float]:
    """χ² and the angle at the floor of a valley, by Newton steps that fall back on bisection."""
    low, high = angles[1], angles[3]
    angle = _interpolated_floor(angles, costs)
    width = previous = high - low
    last_curvature = None
    for _ in range(100):
        cost, slope, curvature = profile.derivatives(angle)
        low, high = (low, angle) if slope > 0 else (angle, high)
        step = -slope / curvature if curvature > 0 else math.inf
        if abs(step) <= abs(previous) and step * step * abs(previous) <= 1e-13 * width**3:  # the error left
            third = 0.0 if last_curvature is None else (curvature - last_curvature) / previous
            return cost + slope * step / 2, angle + step - third * step * step / (2 * curvature)
        if not low < angle + step < high or abs(step) > abs(previous) / 2:
            step = (low + high) / 2 - angle
        if high - low <= 4 * EPS:
            break
        angle, previous, last_curvature = angle + step, step, curvature
    return cost, angle


def _interpolated_floor(angles: list[float], costs: list[float]) -> float:
    """The lowest point of the quartic through five samples round a valley. It saves a pass over the data."""
    t0, t1, t2, t3, t4 = angles
    a, b, c, d = (
        (costs[1] - costs[0]) / (t1 - t0),
        (costs[2] - costs[1]) / (t2 - t1),
        (costs[3] - costs[2]) / (t3 - t2),
        (costs[4] - costs[3]) / (t4 - t3),
    )
    left, second, right = (b - a) / (t2 - t0), (c - b) / (t3 - t1), (d - c) / (t4 - t2)
    third = (second - left) / (t3 - t0)
    fourth = ((right - second) / (t4 - t1) - third) / (t4 - t0)
    angle = parabola = (t1 + t2 - b / second) / 2
    for _ in range(3):  # move the parabola's floor by the slope of the two higher terms
        u, v, w = angle - t1, angle - t2, angle - t3
        slope = (u * v + v * w + w * u) * (third + fourth * (angle - t0)) + fourth * u * v * w
        angle = parabola - slope / (2 * second)
        if not t1 < angle < t3:
            return parabola
    return angle
