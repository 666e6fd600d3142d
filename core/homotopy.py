"""The lasso's exact path, followed from the λ at which every coefficient is zero down to λ = 0."""

import math
from dataclasses import dataclass

import numpy as np

from .checks import Array
from .errors import NoAnswer
from .linalg import rounding
from .problem import Problem
from .sizes import column_norms, length, require_squarable

TIE = 1e-12  # two λ that are this close, relatively, differ only by rounding


@dataclass(frozen=True, eq=False)
class Knots:
    """The corners of the path, which is straight between them."""

    lams: Array  # falling
    z: Array  # the reduced problem's answer, one row a knot

    def at(self, lams: Array) -> Array:
        """The answers, one row a λ. A coefficient that is zero at both ends of a piece is exactly zero."""
        below = np.minimum(np.searchsorted(-self.lams, -lams * (1 + TIE)), len(self.lams) - 1)
        above = np.maximum(below - 1, 0)
        past, width = lams - self.lams[below], self.lams[above] - self.lams[below]
        share = np.divide(past, width, out=np.zeros(len(lams)), where=(width > 0) & (past > TIE * lams))
        return self.z[below] + share[:, None] * (self.z[above] - self.z[below])


class ActiveSet:
    """The columns that are in the fit, as an orthonormal basis. No Gram matrix is ever formed.

    A basis vector's row holds the vector q; the mix t of the columns that makes it; q's products with the
    columns and with c; and t's product with the signed bounds. So one product updates them all.
    """

    def __init__(self, columns: Array, c: Array, floor: Array, noise: float) -> None:
        """`floor` and `noise` are the sizes of the rounding error in each column and in c."""
        n, p = columns.shape
        self.targets, self.floor, self.noise = np.vstack([columns, c]), floor, noise
        self.q, self.t, self.products = slice(p), slice(p, p + n), slice(p + n, -1)
        self.space = np.zeros((min(n, p) + 1, p + 2 * n + 2))
        self.rows, self.pulls = self.space[:0], np.zeros(n)

    def add(self, j: int, pull: float) -> bool:
        """Add column j with this signed bound, unless it adds only rounding error to the set or the fit."""
        rows, new = self.rows, self.space[len(self.rows)]
        new.fill(0)
        q, t = new[self.q], new[self.t]
        q[:], t[j], new[-1] = self.targets[j], 1, pull
        new -= rows[:, self.t.stop + j] @ rows
        size = math.sqrt(q @ q)
        if size < 0.3:  # much has cancelled, so a second pass removes what rounding left
            new -= (rows[:, self.q] @ q) @ rows
            size = math.sqrt(q @ q)
            if size <= self.floor @ np.abs(t):
                return False
        new /= size
        new[self.products] = self.targets @ q
        if abs(new[-2]) <= self.noise:
            return False
        self.rows, self.pulls[j] = self.space[: len(rows) + 1], pull
        return True

    def remove(self, j: int, end: float) -> bool:
        """Drop column j, unless its least-squares coefficient `end` is only rounding error."""
        rows, share = self.rows, self.rows[:, self.t.start + j]
        size = math.sqrt(share @ share)
        if abs(end) <= self.noise * size:
            return False
        mirror = share / size  # a reflection, after which only the last row draws on column j
        mirror[-1] += math.copysign(1, mirror[-1])
        rows -= (mirror / abs(mirror[-1]))[:, None] * (mirror @ rows)
        share[:] = self.pulls[j] = 0
        rows[:, -1] = rows[:, self.t] @ self.pulls
        self.rows = rows[:-1]
        return True


def follow(problem: Problem, until: float = 0.0) -> Knots:
    """The knots of min ‖Rz − c‖² + λ‖z‖₁, as far as the first that is at or below `until`."""
    norms, size = column_norms(problem.R), length(problem.c)
    n, longest = len(norms), float(norms.max())
    if not (size and longest):
        return Knots(np.zeros(1), np.zeros((1, n)))
    require_squarable("The length of b", size)
    require_squarable("The length of a column of A", longest, float(norms[norms > 0].min()))

    # With the columns and c scaled to length 1, the units survive only in each column's share of the penalty.
    norms = np.where(norms > 0, norms, longest)
    columns, c, floor = (problem.R / norms).T, problem.c / size, problem.floor / norms
    noise = rounding(len(problem.data), n) + rounding(1, 0) * abs(problem.means[-1]) / size
    with np.errstate(all="ignore"):
        knots = _knots(
            ActiveSet(columns, c, floor, noise),
            0.5 / size / norms,
            len(problem.data) - problem.intercept,
            until,
        )
    return Knots(knots.lams, knots.z * (size / norms))


def _knots(active: ActiveSet, bounds: Array, most: int, until: float) -> Knots:
    """A column is in the fit while its product with the residual is ±λ·bound, and out while it is less.

    No more than `most` columns can be independent.
    """
    n, signs = len(bounds), np.zeros(len(bounds))
    start = active.targets[:-1] @ active.targets[-1]
    lams, answers, lam = [], [], math.inf
    for _ in range(100 * (n + 10)):
        # Until the next knot, z = end − λ·slope, and the products with the residual are left + λ·rise.
        line = active.rows[:, -2:].T @ active.rows[:, active.t.start :]
        end, slope, left, rise = line[0, :n], line[1, :n], start - line[0, n:-2], line[1, n:-2]

        # A column enters with the sign of `left`, and leaves only if it would end with the wrong sign.
        side = np.sign(left)
        if len(active.rows) >= most:
            left[:] = 0
        events = np.abs(left / np.maximum(bounds - side * rise, TIE * bounds))
        np.putmask(events, signs, np.maximum(end * -signs, 0) / np.abs(slope))
        while (first := min(float(np.fmax.reduce(events, initial=0)), lam)) > 0:
            j = int((events >= first * (1 - TIE)).argmax())  # the lowest index first, so ties cannot cycle
            if active.remove(j, end[j]) if signs[j] else active.add(j, side[j] * bounds[j]):
                break
            events[j] = 0

        if first < lam * (1 - TIE):
            lam = first
            lams.append(lam)
            answers.append(end - lam * slope)
        if first:
            answers[-1][j], signs[j] = 0, 0 if signs[j] else side[j]
        else:
            answers[-1][np.abs(end) <= active.noise * column_norms(active.rows[:, active.t])] = 0
        if lam <= until:
            z = np.array(answers)
            return Knots(np.array(lams), np.where(np.abs(z) > active.noise, z, 0.0))
    raise NoAnswer(
        "The lasso's path could not be followed, as some columns are too nearly alike. Drop one of them.",
        "not_converged",
    )
