"""The search for a line's direction when each point has its own errors, and χ² can have several minima."""

import math
from typing import Any

import numpy as np

from .checks import EPS, Array
from .errors import NoAnswer
from .pooling import pool
from .profile import Errors, Profile, direction_rows

TIE = 1e-11  # two costs closer than this, relatively, count as equal
AXIS = 1e-13  # a direction this near an axis, in radians, is that axis to within the search's precision
WIDEST = 18  # the scan reaches slopes of e^±18, in units of the cloud's own spread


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


def best_normal(dx: Array, dy: Array, errors: Errors, unit_x: float, unit_y: float) -> tuple[float, float]:
    """The normal of least χ² for centred points whose spreads are `unit_x` and `unit_y`."""
    if not (unit_x and unit_y):
        if not np.any(errors.sy if unit_x else errors.sx):
            raise no_direction(exact_x=not unit_x, exact_y=not unit_y)
        return (0.0, 1.0) if unit_x else (1.0, 0.0)
    profile = Profile(dx, dy, errors, unit_x, unit_y)
    angles, directions = _grid(*_grid_size(profile, errors.rho))
    if small := pool(dx, dy, errors):
        rough = Profile(small.x, small.y, small.errors, unit_x, unit_y)
        scanned = _scan(profile, rough, small.slack, directions)
    else:
        scanned = profile.costs(directions)
    costs = scanned.tolist()
    if costs[scanned.argmin()] >= (1 - TIE) * costs[scanned.argmax()]:
        raise no_direction()
    costs = costs[-1:] + costs + costs[:1]
    triples = enumerate(zip(costs, costs[1:], costs[2:], strict=False), 1)
    valleys = [(cost, i) for i, (before, cost, after) in triples if before > cost <= after]
    found: list[tuple[float, float]] = []
    for cost, i in sorted(valleys):
        rise = max(costs[i - 1], costs[i + 1]) - cost
        if not found or cost - 2 * rise <= found[0][0]:  # else its floor cannot be the lowest
            found = sorted([*found, _refine(profile, *angles[i - 1 : i + 2])])
    (cost, angle), *others = found
    if others and any(
        other - cost <= TIE * cost and abs(math.sin(at - angle)) > 1e-6 for other, at in others
    ):
        raise no_direction()
    p, q = -math.sin(angle), math.cos(angle)
    return (p / unit_x if abs(p) >= AXIS else 0.0), (q / unit_y if abs(q) >= AXIS else 0.0)


def _scan(profile: Profile, rough: Profile, slack: float, directions: Array) -> Array:
    """The costs of a pooled cloud, made exact round every direction that could be a valley worth refining."""
    costs = rough.costs(directions)
    sides, doubt = np.array([np.roll(costs, 1), np.roll(costs, -1)]), slack**2
    floor = costs - 2 * np.maximum(sides.max(axis=0) - costs, 0)
    valley = (costs <= doubt * sides.min(axis=0)) & (floor <= doubt * costs.min())
    wanted = valley | np.roll(valley, 1) | np.roll(valley, -1)
    costs[wanted] = profile.costs(directions[wanted])
    return costs


def _grid_size(profile: Profile, rho: Any) -> tuple[int, int, int]:
    """The range of log|slope| over which weights change, and how many steps each unit of it needs.

    A point's weight turns at |slope| = σy/σx, over a width that shrinks as √(1 − ρ²).
    """
    ratios = profile.table[5] / profile.table[3]
    low, high = math.log(ratios[ratios.argmin()]) / 2, math.log(ratios[ratios.argmax()]) / 2
    rho = rho if isinstance(rho, float) else np.abs(rho).max()
    density = math.ceil(4 / math.sqrt(max(1 - rho**2, 1e-3)))
    return max(math.floor(min(low, 0)) - 2, -WIDEST), min(math.ceil(max(high, 0)) + 2, WIDEST), density


def _grid(low: int, high: int, density: int) -> tuple[list[float], Array]:
    """Angles even in log|slope| and their directions. The list of angles wraps round by one at each end."""
    inner = np.linspace(low + 1, high - 1, (high - low - 2) * density + 1)  # beyond it, weights hardly change
    half = np.arctan(np.exp([low, *inner, high]))
    angles = np.concatenate([-half[::-1], half])
    directions = direction_rows(-np.sin(angles), np.cos(angles))
    return np.concatenate([angles[-1:] - math.pi, angles, angles[:1] + math.pi]).tolist(), directions


def _refine(profile: Profile, low: float, angle: float, high: float) -> tuple[float, float]:
    """χ² and the angle at the floor of a valley, by Newton steps that fall back on bisection."""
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
