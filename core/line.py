"""A straight line through points with errors in both coordinates: orthogonal, Deming and York fits.

A line is a normal n and a point c. A point z misses it by r = n·(z − c), whose variance is
nᵀCn for that point's error covariance C, and χ² = Σ r²/nᵀCn.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import EPS, Array
from .errors import InputError, NoAnswer
from .profile import Errors, Profile, direction_rows
from .sizes import refusing_overflow, require_comparable, unit
from .york import TIE, best_normal, no_direction


@dataclass(frozen=True, eq=False)
class LineFit:
    """The line normal·(x, y) = offset. None stands for a value that is undefined."""

    slope: float | None  # None when the line is vertical, like the intercept and both standard errors
    intercept: float | None
    normal: Array  # of unit length; it points up, or to the right for a vertical line
    point: Array  # the weighted centroid, which is on the line
    offset: float
    chi2: float
    mswd: float | None  # χ²/(m − 2); None for two points
    slope_error: float | None  # standard errors after York (2004), not scaled by the MSWD
    intercept_error: float | None


class _Cloud(NamedTuple):
    """Points and errors in units that bring them all near 1, so that none of their squares is lost."""

    x: Array  # in units of unit_x
    y: Array
    errors: Errors  # in units of unit_x × unit_error and unit_y × unit_error
    unit_x: float
    unit_y: float
    unit_error: float

    def normal(self, p: Any, q: Any) -> tuple[Any, Any]:
        """The unit normal, in these units, of a line whose normal is (p, q) in the caller's."""
        p, q = p * self.unit_x, q * self.unit_y
        return p / np.hypot(p, q), q / np.hypot(p, q)


@refusing_overflow
def tls_line(
    x: ArrayLike, y: ArrayLike, *, sigma_x: ArrayLike = 1.0, sigma_y: ArrayLike = 1.0, rho: ArrayLike = 0.0
) -> LineFit:
    """The line of least χ² over all directions.

    `sigma_x` and `sigma_y` are standard deviations and `rho` is the correlation of the two errors;
    each is one number, or one a point. Raises NoAnswer ("not_unique") if no one direction is best.
    """
    x, y, errors, unit_x, unit_y, unit_error = _checked(x, y, sigma_x, sigma_y, rho)
    m = len(x)
    (dx, x0), (dy, y0) = _centred(x), _centred(y)
    sxx, syy = float(dx.dot(dx)), float(dy.dot(dy))
    if sxx == 0 and syy == 0:
        raise NoAnswer(
            "The points are all in one place, so every line through it fits. Add a point somewhere else.",
            "not_unique",
        )
    if errors.shared:
        p, q = _shared_normal(sxx, float(dx @ dy), syy, errors)
    else:
        p, q = best_normal(dx, dy, errors, math.sqrt(sxx / m), math.sqrt(syy / m))
    length = math.hypot(p, q) * (1 if (q or p) > 0 else -1)
    p, q = p / length + 0.0, q / length + 0.0

    w = errors.weights(p, q)
    total = m * w if errors.shared else float(np.add.reduce(w))
    if not errors.shared:
        shares = w / total
        (dx, x0), (dy, y0) = _centred(x, shares), _centred(y, shares)
    miss = np.multiply(dy, q, out=dy)
    miss += p * dx
    chi2 = _weighted_square(w, miss) / unit_error / unit_error

    slope = intercept = slope_error = intercept_error = None
    if q:
        slope = -p / q * unit_y / unit_x + 0.0
        intercept = (y0 + p / q * x0) * unit_y
        miss *= errors.lean_x(p, q) * w
        dx -= miss  # now the corrected x, at which York evaluates the information
        centre = 0.0 if errors.shared else float(w.dot(dx)) / total
        information = q * q * _weighted_square(w, dx - centre if centre else dx)
        if information > 0:
            turn = 1 / math.sqrt(information)
            lift = math.hypot(1 / (q * math.sqrt(total)), (x0 + centre) * turn)
            slope_error, intercept_error = turn * (unit_error * unit_y) / unit_x, lift * (unit_error * unit_y)
    mswd = chi2 / (m - 2) if m > 2 else None
    normal, point = np.array([p * unit_y, q * unit_x]), np.array([x0 * unit_x, y0 * unit_y])
    normal /= np.hypot(*normal)
    offset = float(normal @ point)
    return LineFit(slope, intercept, normal, point, offset, chi2, mswd, slope_error, intercept_error)


@refusing_overflow
def line_cost(
    x: ArrayLike,
    y: ArrayLike,
    angles: ArrayLike,
    *,
    sigma_x: ArrayLike = 1.0,
    sigma_y: ArrayLike = 1.0,
    rho: ArrayLike = 0.0,
) -> Array:
    """χ² of the best line at each of `angles`, in radians from the x axis.

    It is finite, but huge, in a direction that the errors give the points no way to reach.
    """
    cloud = _checked(x, y, sigma_x, sigma_y, rho)
    angles = checks.finite("angles", angles)
    dx, dy, errors = _centred(cloud.x)[0], _centred(cloud.y)[0], cloud.errors
    p, q = cloud.normal(-np.sin(angles), np.cos(angles))
    if errors.shared:  # as a sum of two squares, the cost keeps its digits close to a perfect fit
        sxx = float(dx @ dx)
        slope = float(dx @ dy) / sxx if sxx else 0.0
        dy -= slope * dx
        costs = (sxx * (p + slope * q) ** 2 + float(dy @ dy) * q**2) * errors.weights(p, q)
    else:
        profile = Profile(dx, dy, errors, 1.0, 1.0)
        costs = profile.costs(direction_rows(p.ravel(), q.ravel())).reshape(angles.shape)
    return costs / cloud.unit_error / cloud.unit_error


def line_corrections(
    x: ArrayLike,
    y: ArrayLike,
    normal: ArrayLike,
    point: ArrayLike,
    *,
    sigma_x: ArrayLike = 1.0,
    sigma_y: ArrayLike = 1.0,
    rho: ArrayLike = 0.0,
) -> tuple[Array, Array]:
    """The cheapest moves (dx, dy) that put each point on the line through `point` with this normal.

    Raises NoAnswer ("unreachable") if a point off the line can only move parallel to it.
    """
    x, y, errors, unit_x, unit_y, _ = cloud = _checked(x, y, sigma_x, sigma_y, rho)
    normal, (x0, y0) = checks.vector("normal", normal, 2), checks.vector("point", point, 2)
    if not normal.any():
        raise InputError("normal must not be (0, 0).")
    p, q = cloud.normal(*normal / unit(normal))
    miss = p * (x - x0 / unit_x) + q * (y - y0 / unit_y)
    stuck = (errors.variance(p, q) == 0) & (miss != 0)
    if stuck.any():
        raise NoAnswer(
            f"Point {np.argmax(stuck)} can only move parallel to this line, so it cannot reach it. "
            "Turn the line, or give the point an error across it.",
            "unreachable",
        )
    miss *= -errors.weights(p, q)
    return errors.lean_x(p, q) * miss * unit_x, errors.lean_y(p, q) * miss * unit_y


def _shared_normal(sxx: float, sxy: float, syy: float, errors: Errors) -> tuple[float, float]:
    """The n that minimises nᵀSn/nᵀCn: the leading eigenvector of adj(S)·C, even if S or C is singular."""
    if abs(sxy) <= 4 * EPS * math.sqrt(sxx) * math.sqrt(syy):
        sxy = 0.0  # or rounding would give an upright cloud a slope of 1e16
    cxx, cxy, cyy = errors.sx**2, errors.rho * errors.sx * errors.sy, errors.sy**2
    a, b = syy * cxx - sxy * cxy, syy * cxy - sxy * cyy
    c, d = sxx * cxy - sxy * cxx, sxx * cyy - sxy * cxy
    size = syy * cxx + sxx * cyy or 1.0  # dividing by it keeps the squares below within range
    a, b, c, d = a / size, b / size, c / size, d / size
    half = (a - d) / 2
    gap = math.sqrt(max(half * half + b * c, 0.0))
    if gap <= TIE:
        raise no_direction(exact_x=not (sxx or cxx), exact_y=not (syy or cyy))
    return (half + gap, c) if half >= 0 else (b, gap - half)


def _centred(values: Array, shares: Array | None = None) -> tuple[Array, float]:
    """A centred copy and the mean. Shifting first keeps a timestamp's digits, and a constant exact."""
    origin = float(values[0 if shares is None else shares.argmax()])
    centred = values - origin
    shift = float(np.add.reduce(centred) / len(values) if shares is None else shares.dot(centred))
    centred -= shift
    return centred, origin + shift


def _weighted_square(w: Any, values: Array) -> float:
    return w * float(values @ values) if isinstance(w, float) else float((w * values).dot(values))


def _checked(x: ArrayLike, y: ArrayLike, sigma_x: ArrayLike, sigma_y: ArrayLike, rho: ArrayLike) -> _Cloud:
    x = checks.vector("x", x)
    y = checks.vector("y", y, len(x))
    sx, sy = _each("sigma_x", sigma_x, len(x)), _each("sigma_y", sigma_y, len(x))
    correlation = _each("rho", rho, len(x))
    checks.require("sigma_x", sx, sx >= 0, "zero or more")
    checks.require("sigma_y", sy, sy >= 0, "zero or more")
    checks.require("(sigma_x + sigma_y)", sx + sy, sx + sy > 0, "above zero")
    checks.require("rho", correlation, abs(correlation) <= 1, "between −1 and 1")
    shared = isinstance(sx, float) and isinstance(sy, float) and isinstance(correlation, float)
    unit_x, unit_y = unit(np.ptp(x) or np.max(sx) or np.ptp(y)), unit(np.ptp(y) or np.max(sy) or np.ptp(x))
    require_comparable("x and y", unit_x, unit_y)
    require_comparable("x and its errors", unit_x, float(np.max(sx)))
    require_comparable("y and its errors", unit_y, float(np.max(sy)))
    sx, sy = sx / unit_x, sy / unit_y
    unit_error = unit(sx + sy)
    errors = Errors(sx / unit_error, sy / unit_error, correlation, shared)
    return _Cloud(x / unit_x, y / unit_y, errors, unit_x, unit_y, unit_error)


def _each(name: str, value: ArrayLike, points: int) -> Any:
    """A float for all the points, or a vector with one value a point."""
    array = checks.real(name, value)
    return checks.vector(name, array, points) if array.ndim else checks.number(name, float(array))
