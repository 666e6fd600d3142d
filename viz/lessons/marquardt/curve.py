"""The curve y = a(1 − e^(−bt)), its cost, and the two plain methods that Levenberg–Marquardt blends."""

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz.kit import Array, Mark, xy

TIMES = np.linspace(0.4, 4, 10)
TRUTH = np.array([2.5, 0.7])
_RATES = np.geomspace(0.01, 12, 400)
_HALVINGS = 2.0 ** np.arange(30)[:, None]
_EASED = (1 - np.cos(np.linspace(0, np.pi, 70))) / 2


def value(x: Array, t: Array = TIMES) -> Array:
    return -x[0] * np.expm1(-x[1] * t)


def jacobian(x: Array) -> Array:
    return np.column_stack([-np.expm1(-x[1] * TIMES), x[0] * TIMES * np.exp(-x[1] * TIMES)])


def cost(x: Array, y: Array) -> float:
    return float(np.sum((value(x) - y) ** 2))


def costs(path: Array, y: Array) -> Array:
    """The cost at each row of `path`."""
    return ((value(path.T[..., None]) - y) ** 2).sum(axis=1)


def _profile(rates: Array, y: Array) -> tuple[Array, Array, Array]:
    """At each rate the cost is a parabola in a: its lowest point, its height there and its curvature."""
    shapes = -np.expm1(-rates[:, None] * TIMES)
    curvature = (shapes**2).sum(axis=1)
    best = shapes @ y / curvature
    return best, y @ y - curvature * best**2, curvature


def cost_bands(y: Array, rises: Array) -> Mark:
    """The exact regions that lie within each of these heights of the minimum, the lowest first."""
    floor = _profile(_RATES, y)[1]
    xs, ys = [], []
    for height in floor.min() + rises:
        below = np.flatnonzero(floor < height)
        low, high = _RATES[np.clip([below[0] - 1, below[-1] + 1], 0, len(_RATES) - 1)]
        rates = low * (high / low) ** _EASED
        best, least, curvature = _profile(rates, y)
        half = np.sqrt(np.maximum(height - least, 0) / curvature)
        xs += [best - half, (best + half)[::-1], [np.nan]]
        ys += [rates, rates[::-1], [np.nan]]
    shade = np.linspace(1, 0, len(rises) + 1)[:-1] ** 1.25
    return xy(np.concatenate(xs), np.concatenate(ys)) | {"shade": shade}


def gauss_newton(x: Array, y: Array, count: int) -> Array:
    """Undamped steps. The path ends early if it leaves for somewhere absurd."""
    path = [x]
    while len(path) <= count and abs(path[-1][0]) < 20 and -1 < path[-1][1] < 20:
        path.append(path[-1] + ridge(jacobian(path[-1]), y - value(path[-1]), 0).x)
    return np.array(path)


def gradient_descent(x: Array, y: Array, count: int) -> Array:
    """Steps straight downhill, each as long as the linear model says is best, halved until it helps."""
    path = [x]
    for _ in range(count):
        J = jacobian(x)
        downhill = (y - value(x)) @ J
        step = downhill * (downhill @ downhill) / (np.sum((J @ downhill) ** 2) or 1.0)
        tried = np.vstack([x, x + step / _HALVINGS])
        found = costs(tried, y)
        x = tried[np.argmax(found < found[0])]
        path.append(x)
    return np.array(path)
