"""Jacobians by central differences, with a step that adapts to each parameter."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .checks import EPS, Array

RELATIVE_STEP = EPS ** (1 / 3)


class _Difference(NamedTuple):
    column: Array
    step: float
    change: float  # ‖r(x + h) − r(x − h)‖
    bend: float  # ‖r(x + h) − 2r(x) + r(x − h)‖; infinite if either side is undefined


class Differences:
    """Differentiates `residual` along a path of points.

    A step in proportion to |x| fails for a parameter that tends to zero, and for one with a large offset.
    So each step is remembered, widened while rounding hides its effect, and narrowed while it spans a bend.
    """

    def __init__(self, residual: Callable[[Array], Array], parameters: int) -> None:
        self.residual = residual
        self.steps = [0.0] * parameters

    def __call__(self, x: Array, r: Array, rounding: float) -> Array:
        """The Jacobian at x, where the residual is r and has a rounding error of length `rounding`."""
        return np.array([self._column(x, r, j, rounding) for j in range(len(x))]).T

    def _column(self, x: Array, r: Array, j: int, rounding: float) -> Array:
        size = abs(float(x[j]))
        best = self._difference(x, r, j, max(RELATIVE_STEP * size, self.steps[j]) or RELATIVE_STEP)
        widest = 0.1 * max(size, 1) if size else 1e20
        while best.change < 1e7 * rounding and best.bend <= 10 * rounding and best.step < widest / 2:
            wider = self._difference(x, r, j, min(100 * best.step, widest))
            if not wider.bend <= 1e-2 * wider.change + 10 * rounding:
                break
            best = wider
        for _ in range(20):
            if best.bend <= 2e-4 * best.change + 1e3 * rounding or best.step < 1e3 * EPS * size:
                break
            finer = self._difference(x, r, j, best.step / 30)
            noisy = finer.change < best.change / 10 and not best.bend / 1e6 < finer.bend < best.bend / 100
            if noisy and best.bend < 0.9 * best.change:  # a true bend falls as the square of the step
                break
            best = finer
        if math.isinf(best.bend):  # on the edge of the domain: a one-sided difference
            return self._difference(x, r, j, math.sqrt(EPS) * (size or 1)).column
        self.steps[j] = best.step if best.change else 0.0
        return best.column

    def _difference(self, x: Array, r: Array, j: int, step: float) -> _Difference:
        above, below = x.copy(), x.copy()
        above[j] += step
        exact = above[j] - x[j]  # the step that rounding really allowed
        below[j] -= exact
        up, down = self.residual(above) - r, r - self.residual(below)
        change, bend = up + down, up - down
        size = math.sqrt(change @ change)
        if math.isfinite(size):
            return _Difference(change / (2 * exact), step, size, math.sqrt(bend @ bend))
        return _Difference((up if np.isfinite(up).all() else down) / exact, step, 0.0, math.inf)
