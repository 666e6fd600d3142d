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
            miss, w = directions[i : i + step, :2] @ points, 1 / (directions[i : i + step, 2:] @ covariances)
            miss -= (np.vecdot(w, miss) / (w @ self.table[2]))[:, None]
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
        w, terms = 1 / rows[5], rows[:5]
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
    if max(costs) - min(costs) <= TIE * max(costs):
        raise no_direction()
    costs = [costs[-1], *costs, costs[0]]
    valleys = sorted(
        (costs[i], i) for i in range(1, len(costs) - 1) if costs[i - 1] > costs[i] <= costs[i + 1]
    )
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
    """Angles even in log|slope| and their directions. The list of angles wraps round by one at each end."""
    half = np.arctan(np.exp(np.linspace(low, high, (high - low) * density + 1)))
    angles = np.concatenate([-half[::-1], half])
    directions = direction_rows(-np.sin(angles), np.cos(angles))
    return [float(angles[-1]) - math.pi, *angles.tolist(), float(angles[0]) + math.pi], directions


def _refine(profile: Profile, angles: list[float], costs: list[float]) -> tuple[float, float]:
    """χ² and the angle at the floor of a valley, by Newton steps that fall back on bisection."""
    low, angle, high = angles
    left, right = (costs[1] - costs[0]) / (angle - low), (costs[2] - costs[1]) / (high - angle)
    angle = (low + angle) / 2 - left / (right - left) * (high - low) / 2  # the parabola's lowest point
    close, previous = 1e-8 * (high - low), high - low
    for _ in range(100):
        cost, slope, curvature = profile.derivatives(angle)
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
