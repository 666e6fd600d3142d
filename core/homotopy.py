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
STEADY = 1e3  # a unit column that needs a mix longer than this is nearly dependent on the others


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
        self.rows, self.pulls, self.steady = self.space[:0], np.zeros(n), True

    def can_add(self, j: int, pull: float) -> bool:
        """Try column j, with this signed bound. It must add more than rounding error to the fit."""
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
        return abs(new[-2]) > self.noise

    def add(self, j: int, pull: float) -> None:
        """Keep the column that was tried last."""
        self.rows, self.pulls[j] = self.space[: len(self.rows) + 1], pull
        t = self.rows[-1, self.t]
        if not self.steady or t @ t > STEADY**2:
            self._factor_again()

    def remove(self, j: int) -> None:
        """Reflect the basis so that only its last row draws on column j, and drop that row."""
        rows, share = self.rows, self.rows[:, self.t.start + j]
        mirror = share / math.sqrt(share @ share)
        mirror[-1] += math.copysign(1, mirror[-1])
        rows -= (mirror / abs(mirror[-1]))[:, None] * (mirror @ rows)
        share[:] = self.pulls[j] = 0
        rows[:, -1] = rows[:, self.t] @ self.pulls
        self.rows = rows[:-1]
        if not self.steady:
            self._factor_again()

    def _factor_again(self) -> None:
        """While the columns are nearly dependent, an update loses digits that a fresh QR keeps."""
        rows, used = self.rows, np.flatnonzero(self.pulls)
        Q, R = np.linalg.qr(self.targets[used].T)
        rows.fill(0)
        rows[:, self.q], rows[:, self.products] = Q.T, (self.targets @ Q).T
        rows[:, self.t.start + used] = mixes = np.linalg.inv(R).T
        rows[:, -1] = mixes @ self.pulls[used]
        self.steady = np.abs(mixes).max(initial=0) <= STEADY

    def error(self, j: int | slice) -> Array:
        """The size of the rounding error in these coefficients."""
        mixes = self.rows[:, self.t][:, j]
        return self.noise * np.minimum(np.sqrt(np.vecdot(mixes.T, mixes.T)), STEADY)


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
        lams, z = _knots(
            ActiveSet(columns, c, floor, noise),
            0.5 / size / norms,
            len(problem.data) - problem.intercept,
            until,
        )
    if not np.any(z):  # b is orthogonal to every column
        lams, z = [0.0], z[:1]
    return Knots(np.array(lams), np.array(z) * (size / norms))


def _knots(active: ActiveSet, bounds: Array, most: int, until: float) -> tuple[list[float], list[Array]]:
    """A column is in the fit while its product with the residual is ±λ·bound, and out while it is less.

    No more than `most` columns can be independent.
    """
    n, noise = len(bounds), active.noise
    signs, z, products = np.zeros(n), np.zeros(n), active.targets[:-1] @ active.targets[-1]
    lam = float((np.abs(products) / bounds).max())
    lams = [lam]
    answers: list[Array] = [z]
    removed: list[int] = []  # the columns that have left at this λ, as often as they have
    for _ in range(100 * (n + 10)):
        # As λ drops by 1, z grows by `slope` and the products drop by `fall`. At λ = 0 they would be `final`.
        line = active.rows[:, -1] @ active.rows[:, active.t.start :]
        slope, fall = line[:n], line[n:-2]
        final = products - lam * fall

        # A column enters with the sign of `final`. A coefficient leaves if it would end with the wrong sign.
        side, used = np.sign(final), signs != 0
        speeds, excess = bounds - side * fall, np.abs(final)
        gaps = lam * bounds - side * products
        np.putmask(gaps, gaps < noise * lam * bounds, 0)
        np.putmask(gaps, used, signs * z)
        np.putmask(speeds, used, -signs * slope)
        np.putmask(excess, used, lam * speeds - gaps)

        # An event is known both by its drop in λ and by the λ that it leaves: the smaller has more digits.
        drops = np.fmin(np.abs(gaps / speeds), lam)
        np.putmask(drops, (excess if len(active.rows) < most else excess * used) <= noise, np.inf)
        for j in removed:
            if not signs[j] and not drops[j] and removed.count(j) > 2:  # rounding keeps bringing it back
                drops[j] = math.inf
        while (drop := float(drops[drops.argmin()])) < math.inf:
            soon = drops <= drop * (1 + TIE)
            if drop > 0.99 * lam:
                nexts = np.where(drops < math.inf, excess / speeds, 0)
                soon = nexts >= nexts.max() * (1 - TIE)
            j = int(soon.argmax())  # the lowest index first, so that ties cannot cycle
            if excess[j] > active.error(j) if signs[j] else active.can_add(j, side[j] * bounds[j]):
                break
            drops[j] = math.inf
        else:
            z, end = z + lam * slope, active.rows[:, -2] @ active.rows[:, active.t]
            error = active.error(slice(None))
            z = (
                end if (end * signs >= -error).all() else z
            )  # the same, but with no rounding from earlier steps
            return [*lams, 0.0], [*answers, np.where(np.abs(z) > error, z, 0.0)]

        if drop:
            z, products = z + drops[j] * slope, products - drops[j] * fall
            np.putmask(z, z * signs <= noise, 0)
            lam = min(nexts[j] if drop > 0.99 * lam else lam - drops[j], math.nextafter(lam, 0))
            removed.clear()
            lams.append(lam)
            answers.append(z)
        if signs[j]:
            active.remove(j)
            removed.append(j)
            z[j] = signs[j] = 0
        else:
            active.add(j, side[j] * bounds[j])
            signs[j] = side[j]
        if lam <= until:
            return lams, answers
    raise NoAnswer(
        "The lasso's path could not be followed, as some columns are too nearly alike. Drop one of them.",
        "not_converged",
    )
