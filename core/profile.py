"""Points' errors, and the χ² of the best line through them as a function of its direction."""

import math
from typing import Any, NamedTuple

import numpy as np

from .checks import EPS, Array

CHUNK = 16384  # entries of the angles × points table that are held at once


class Errors(NamedTuple):
    """The error covariance C of the points. Each field is a float, or a vector with one value a point."""

    sx: Any
    sy: Any
    rho: Any
    shared: bool  # all three are floats

    def variance(self, p: Any, q: Any) -> Any:
        """nᵀCn for n = (p, q), as a sum of squares so that it cannot round below zero."""
        up = q * self.sy
        return (p * self.sx + self.rho * up) ** 2 + (1 - self.rho**2) * up**2

    def weights(self, p: Any, q: Any) -> Any:
        """1/nᵀCn. A point that cannot move along n gets a huge weight, which pins the line to it."""
        variance = self.variance(p, q)
        return 1 / (variance + (variance == 0) * (EPS * (self.sx + self.sy)) ** 2)

    def lean_x(self, p: float, q: float) -> Any:
        """The x part of Cn, the direction in which a point reaches the line most cheaply."""
        return self.sx * (p * self.sx + (q * self.rho) * self.sy)

    def lean_y(self, p: float, q: float) -> Any:
        """The y part of Cn."""
        return self.sy * (q * self.sy + (p * self.rho) * self.sx)


class Profile:
    """χ² against a line's direction, with its position optimised out, in units of the cloud's spread."""

    def __init__(self, dx: Array, dy: Array, errors: Errors, unit_x: float, unit_y: float) -> None:
        self.table = table = np.empty((6, len(dx)))  # rows: x, y, 1, then C's entries xx, xy and yy
        sx, sy = errors.sx / unit_x, errors.sy / unit_y
        cxx, cyy = sx * sx, sy * sy
        size = cxx + cyy
        origin = 0 if isinstance(size, float) else size.argmin()  # a huge weight then multiplies exact zeros
        np.divide(dx - dx[origin], unit_x, table[0])
        np.divide(dy - dy[origin], unit_y, table[1])
        table[2].fill(1)
        # Two nudges, too small to move a line, keep every variance above zero.
        floor = 1e-22 * size
        np.add(cxx, floor, table[3])
        table[4] = (1 - 16 * EPS) * errors.rho * sx * sy
        np.add(cyy, floor, table[5])

    def costs(self, directions: Array) -> Array:
        """χ² for each row of `directions`, as made by `direction_rows`."""
        table = self.table
        step = max(1, CHUNK // table.shape[1])
        if len(directions) > step:
            return np.concatenate(
                [self.costs(directions[i : i + step]) for i in range(0, len(directions), step)]
            )
        miss, w = directions[:, :2].dot(table[:2]), directions[:, 2:].dot(table[3:])
        np.reciprocal(w, w)
        miss -= (np.vecdot(w, miss) / w.dot(table[2]))[:, None]
        w *= miss
        return np.vecdot(w, miss)

    def derivatives(self, angle: float) -> tuple[float, float, float]:
        """χ² and its first two derivatives. Below, r is the miss, v its variance, and ′ is d/d(angle)."""
        p, q = -math.sin(angle), math.cos(angle)
        w = np.reciprocal(np.array((p * p, 2 * p * q, q * q)).dot(self.table[3:]))
        sum_x, sum_y, total = self.table[:3].dot(w).tolist()
        mix = np.zeros((5, 6))
        mix[0, 0], mix[0, 1], mix[0, 2] = p, q, -(p * sum_x + q * sum_y) / total  # r
        mix[1, 0], mix[1, 1], mix[1, 2], mix[2, 2] = -q, p, (q * sum_x - p * sum_y) / total, 1  # r′ and 1
        mix[3, 3], mix[3, 4], mix[3, 5] = -p * q, p * p - q * q, p * q  # v′/2
        mix[4, 3], mix[4, 4], mix[4, 5] = q * q, -2 * p * q, p * p  # v″/2 + v
        terms = mix @ self.table
        terms[3:] *= terms[0] * w
        S = ((terms * w) @ terms.T).tolist()
        curvature = S[1][1] - 4 * S[1][3] + 4 * S[3][3] - S[0][4] - 4 * S[2][3] ** 2 / total
        return S[0][0], 2 * (S[0][1] - S[0][3]), 2 * curvature


def direction_rows(p: Array, q: Array) -> Array:
    """For each normal (p, q), the coefficients of the miss and then of its variance."""
    return np.array([p, q, p * p, 2 * p * q, q * q]).T
