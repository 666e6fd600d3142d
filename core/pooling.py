"""A small cloud that has nearly the same χ² as a large one, in every direction.

Points whose error ellipses have one shape differ only in weight, whichever way the line points. So three
points with their total weight, mean and scatter can stand for them all.
"""

import math
from typing import NamedTuple

import numpy as np

from .checks import Array
from .profile import Errors

FEWEST = 4000  # below this many points, pooling costs more than it saves
STEP = 0.1  # a point's variance changes by at most this, in the logarithm, for each of σy/σx and ρ
_TRIANGLE = math.sqrt(2) * np.exp(2j * np.pi * np.arange(3) / 3)[:, None]  # mean 0, unit covariance


class Pool(NamedTuple):
    x: Array
    y: Array
    errors: Errors
    slack: float  # the true χ² is within this factor, rounding apart, and usually within a thousandth


def pool(x: Array, y: Array, errors: Errors) -> Pool | None:
    """None if the points are too few, or their ellipses too varied, for pooling to help."""
    if len(x) < FEWEST or not (spread_x := np.ptp(x)) or not (spread_y := np.ptp(y)):
        return None
    most = np.abs(errors.rho).max()
    if most > 0.999:
        return None
    sx, sy = (np.broadcast_to(s, x.shape) for s in (errors.sx / spread_x, errors.sy / spread_y))
    sx, sy = np.maximum(sx, 1e-11 * sy), np.maximum(sy, 1e-11 * sx)
    shapes = [(np.log(sy / sx), STEP * math.sqrt(1 - most**2))]
    if np.ndim(errors.rho):
        shapes.append((np.arctanh(errors.rho), STEP / 2))
    group, count = np.zeros(len(x), np.intp), 1
    for shape, step in shapes:
        cell = ((shape - shape.min()) / step).astype(np.intp)
        group += count * cell
        count *= int(cell.max()) + 1
    if count > 4 * len(x):
        return None
    members = np.bincount(group)
    used = np.flatnonzero(members)
    if len(used) > len(x) / 9:
        return None

    def total(values: Array) -> Array:
        return np.asarray(np.bincount(group, values), float)[used]

    w = np.reciprocal(sx * sy)
    origin = w.argmax()  # a huge weight then multiplies exact zeros
    dx, dy = (x - x[origin]) / spread_x, (y - y[origin]) / spread_y
    weight, wx, wy = total(w), w * dx, w * dy
    mean_x, mean_y = total(wx) / weight, total(wy) / weight
    xx, xy = total(wx * dx) / weight - mean_x**2, total(wx * dy) / weight - mean_x * mean_y
    along = np.sqrt(np.maximum(xx, 0))
    lean = np.divide(xy, along, out=np.zeros(len(used)), where=along > 1e-7 * np.abs(mean_x))
    across = np.sqrt(np.maximum(total(wy * dy) / weight - mean_y**2 - lean**2, 0))

    tilt, *correlation = (np.tile(total(shape) / members[used], 3) for shape, _ in shapes)
    size, root = np.tile(np.sqrt(3 / weight), 3), np.exp(tilt / 2)
    rho = np.tanh(correlation[0]) if correlation else errors.rho
    return Pool(
        x[origin] + spread_x * (mean_x + along * _TRIANGLE.real).ravel(),
        y[origin] + spread_y * (mean_y + lean * _TRIANGLE.real + across * _TRIANGLE.imag).ravel(),
        Errors(spread_x * size / root, spread_y * size * root, rho, False),
        math.exp(STEP * len(shapes)),
    )
