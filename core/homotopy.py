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
    """The columns that are in the fit. The rows of Q are an orthonormal basis of them, and Q = T·columns.

    T has a column for every unknown, which is zero outside the set. No Gram matrix is ever formed.
    """

    def __init__(self, columns: Array, c: Array) -> None:
        n, p = columns.shape
        self.columns, self.c, self.count = columns, c, 0
        self._rows = np.zeros((min(n, p) + 1, p + n))  # [Q T], so that one product updates both

    def add(self, j: int, floor: Array, noise: float) -> bool:
        """Add column j, unless all that it would add to the set, or to the fit, is rounding error."""
        p, rows, new = len(self.c), self._rows[: self.count], self._rows[self.count]
        new[:p], new[p:] = self.columns[j], 0
        new[p + j] = 1
        for _ in range(2):  # the second pass removes what rounding left
            new -= (rows[:, :p] @ new[:p]) @ rows
        size = math.sqrt(new[:p] @ new[:p])
        if size <= floor @ np.abs(new[p:]) or abs(new[:p] @ self.c) <= noise * size:
            return False
        new /= size
        self.count += 1
        return True

    def remove(self, j: int) -> None:
        """Reflect the basis so that only its last row draws on column j, and drop that row."""
        rows, at = self._rows[: self.count], len(self.c) + j
        mirror = rows[:, at] / length(rows[:, at])
        mirror[-1] += math.copysign(1, mirror[-1])
        rows -= np.outer(mirror / abs(mirror[-1]), mirror @ rows)
        rows[:, at] = 0
        self.count -= 1

    def factors(self) -> tuple[Array, Array]:
        """Q and T."""
        return self._rows[: self.count, : len(self.c)], self._rows[: self.count, len(self.c) :]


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
        lams, z = _knots(ActiveSet(columns, c), 0.5 / size / norms, floor, noise, until)
    return Knots(np.array(lams), np.array(z) * (size / norms) + 0.0)


def _knots(
    active: ActiveSet, bounds: Array, floor: Array, noise: float, until: float
) -> tuple[list[float], list[Array]]:
    """A column is in the fit while its product with the residual is ±λ·bound, and out while it is less."""
    columns, c = active.columns, active.c
    signs = np.zeros(len(bounds))
    lams, answers, lam = [], [], math.inf
    for _ in range(100 * (len(bounds) + 10)):
        # Until the next knot, z = end − λ·slope, and the products with the residual are left + λ·rise.
        Q, T = active.factors()
        along = np.array([Q @ c, T @ (signs * bounds)])
        (end, slope), parts = along @ T, along @ Q
        parts[0] = c - parts[0]
        left, rise = parts @ columns.T
        error = noise * np.sqrt(np.einsum("ij,ij->j", T, T))  # of each entry of z

        # A column enters with the sign of `left`, and leaves only if it would end with the wrong sign.
        side = np.sign(left)
        enters = np.fmax(np.abs(left) / np.maximum(bounds - side * rise, 0), 0)  # fmax turns 0/0 into 0
        leaves = np.where(end * signs < -error, np.abs(end / slope), 0)
        events = np.minimum(np.where(signs, leaves, enters), lam)
        while (first := float(events.max())) > 0:
            j = int((events >= first * (1 - TIE)).argmax())  # the lowest index first, so ties cannot cycle
            if signs[j] or active.add(j, floor, noise):
                break
            events[j] = 0

        if first < lam * (1 - TIE):
            lam, z = first, end - first * slope
            lams.append(lam)
            answers.append(np.where(z * signs > error, z, 0.0))
        if not first or lam <= until:
            return lams, answers
        if signs[j]:
            active.remove(j)
            signs[j] = answers[-1][j] = 0
        else:
            signs[j] = side[j]
    raise NoAnswer(
        "The lasso's path could not be followed, as some columns are too nearly alike. Drop one of them.",
        "not_converged",
    )
