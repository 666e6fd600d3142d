"""Levenberg–Marquardt: nonlinear least squares in which every step is a ridge step.

λ is set so that the step just fills a trust region, which grows after a step that the linear model
predicted well and shrinks after one that it did not.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import EPS, Array
from .differences import Differences
from .errors import InputError
from .linalg import rank_above, triangle
from .ridge import stacked_solve
from .sizes import column_norms, require_squarable

Function = Callable[[Array], ArrayLike]


@dataclass(frozen=True, eq=False)
class MarquardtStep:
    """One step that was tried: ridge(J, −r, lam, penalty=diag(scale)), with J and r taken at `start`."""

    start: Array
    step: Array
    lam: float  # 0 for a Gauss–Newton step
    cost: float  # ‖r‖² at start + step; infinite where the residual is undefined
    accepted: bool
    scale: Array  # ones for "identity"; for "diagonal", the greatest length each column of J has had


@dataclass(frozen=True, eq=False)
class MarquardtFit:
    """The best point found. `status` says why the search stopped.

    "converged": x is a local minimum. "plateau": the cost is level in some direction, so x is not pinned
    down. "stalled": no step helps although the Jacobian says one should. "max_steps": it ran out of steps.
    """

    x: Array
    cost: float  # ‖r‖², with no factor of a half
    status: str
    steps: tuple[MarquardtStep, ...]  # all but a final polish of x, too small to change the cost

    @property
    def converged(self) -> bool:
        """Whether x is a local minimum."""
        return self.status == "converged"


def levenberg_marquardt(
    residual: Function,
    x0: ArrayLike,
    *,
    jacobian: Function | None = None,
    damping: str = "diagonal",
    lam0: float | None = None,
    tolerance: float = 1e-9,
    max_steps: int = 2000,
) -> MarquardtFit:
    """Minimise ‖residual(x)‖² from x0, by central differences if no `jacobian` is given.

    `damping` is "diagonal" for λ·diag(JᵀJ), which does not depend on the parameters' units, or "identity"
    for λI. `lam0` is the first step's λ. The search ends when the part of the residual that a step could
    still remove is `tolerance` times the whole, or at rounding error.
    """
    x0 = checks.vector("x0", x0).copy()
    checks.one_of("damping", damping, ("diagonal", "identity"))
    lam0 = None if lam0 is None else checks.number("lam0", lam0, least=0)
    tolerance = checks.number("tolerance", tolerance, least=0)
    max_steps = checks.whole("max_steps", max_steps, 0)
    with np.errstate(all="ignore"):  # a trial step may overflow; it is then rejected
        return _search(_Model(residual, jacobian, x0), damping == "diagonal", lam0, tolerance, max_steps)


class _Point:
    """The linear model at x: ‖r + Jp‖² = ‖Rp − c‖² + a constant."""

    def __init__(self, x: Array, r: Array, J: Array) -> None:
        self.x, self.J, self.cost = x, J, float(r @ r)
        n = len(x)
        Rc = np.zeros((n, n + 1))
        Rc[: len(r)] = triangle(np.column_stack([J, -r]))[:n]
        self.R, self.c = Rc[:, :n], Rc[:, n]
        self.norms = column_norms(self.R)
        self.removable = math.sqrt(self.c @ self.c)
        self.rounding = EPS * (math.sqrt(self.cost) + float(self.norms @ np.abs(x)))  # of r


class _Model:
    """The user's functions, with their results checked."""

    def __init__(self, residual: Function, jacobian: Function | None, x0: Array) -> None:
        for name, function in (("residual", residual), ("jacobian", jacobian)):
            if not callable(function) and not (name == "jacobian" and function is None):
                raise InputError(f"{name} must be a function of x, but it is a {type(function).__name__}.")
        self._residual, self._jacobian = residual, jacobian
        self._differences = Differences(self.residual, len(x0))
        r = checks.vector("residual(x0)", residual(x0.copy())).copy()
        self.rows = len(r)
        require_squarable("The residual at the start", np.abs(r).max())
        J = checks.finite("jacobian(x0)", self.jacobian(x0, r, EPS * math.sqrt(r @ r)))
        self.start = _Point(x0, r, J)

    def residual(self, x: Array) -> Array:
        try:
            r = checks.real("residual(x)", self._residual(x.copy()))
        except ArithmeticError:  # what the math module raises where NumPy returns infinity
            return np.full(self.rows, np.inf)
        if r.shape != (self.rows,):
            raise InputError(f"residual(x) must keep the shape {(self.rows,)}, but it became {r.shape}.")
        return r.copy()

    def cost(self, x: Array) -> tuple[Array, float]:
        r = self.residual(x)
        cost = float(r @ r)
        return r, cost if math.isfinite(cost) else math.inf

    def jacobian(self, x: Array, r: Array, rounding: float) -> Array:
        if self._jacobian is None:
            return self._differences(x, r, rounding)
        J = checks.real("jacobian(x)", self._jacobian(x.copy()))
        if J.shape != (self.rows, len(x)):
            raise InputError(f"jacobian(x) must have the shape {(self.rows, len(x))}, not {J.shape}.")
        return J


def _search(
    model: _Model, diagonal: bool, lam: float | None, tolerance: float, max_steps: int
) -> MarquardtFit:
    here = model.start
    steps: list[MarquardtStep] = []
    longest = here.norms
    if not diagonal:
        require_squarable("The Jacobian at the start", longest.max())
    scale = _scale(longest, diagonal)
    radius = _length(scale * here.x) or math.inf
    while not (settled := _settled(here, model.start, tolerance)):
        if len(steps) == max_steps:
            return MarquardtFit(here.x, here.cost, "max_steps", tuple(steps))
        R = here.R / scale
        lam = _lam_for_radius(R, here.c, radius, lam)
        scaled = stacked_solve(R, here.c, math.sqrt(lam) * np.eye(len(scale)))
        step, length = scaled / scale, _length(scaled)
        descent = _length(R @ scaled) ** 2 + lam * length**2  # minus half the cost's slope along the step
        predicted = descent + lam * length**2
        if not predicted > EPS * here.cost / 4 or (here.x + step == here.x).all():
            if steps or math.isinf(radius) or not here.norms.any():
                break
            radius, lam = math.inf, None  # a start close to zero says nothing about the size of a step
            continue

        r, cost = model.cost(here.x + step)
        there = _advance(model, here, step, r) if cost < here.cost else None
        steps.append(MarquardtStep(here.x, step, lam, cost, there is not None, scale))
        gain = (here.cost - cost) / predicted
        if there is None or gain < 0.25:  # go to the lowest point of the parabola along the step
            fraction = descent / (cost - here.cost + 2 * descent) if gain < 0.25 else 0.25
            radius = length * min(max(fraction, 0.1), 0.5)
        else:
            radius = 2 * length if gain > 0.75 or lam == 0 else length
        if there is not None:
            here, longest = there, np.maximum(longest, there.norms)
            scale = _scale(longest, diagonal)
        lam = None
    status = _verdict(model, here, settled)
    if status == "converged" and not settled:
        here = _polish(model, here, tolerance)
    return MarquardtFit(here.x, here.cost, status, tuple(steps))


def _polish(model: _Model, here: _Point, tolerance: float) -> _Point:
    """Gauss–Newton steps too small for the cost to judge, taken while they shrink the gradient.

    The cost is level at a minimum, so comparing costs finds only half of the digits of x.
    """
    ceiling = here.cost + 10 * here.rounding * math.sqrt(here.cost)
    for _ in range(20):
        if _settled(here, model.start, tolerance) or not here.R.diagonal().all():
            break
        x = here.x + np.linalg.solve(here.R, here.c)
        if not _length(here.norms * (x - here.x)) <= 1e-5 * _length(here.norms * x):
            break
        r, cost = model.cost(x)
        if cost > ceiling:
            break
        there = _Point(x, r, model.jacobian(x, r, here.rounding))
        if not there.removable < 0.95 * here.removable:
            break
        here = there
    return here


def _length(v: Array) -> float:
    return math.sqrt(v @ v)


def _scale(longest: Array, diagonal: bool) -> Array:
    return np.where(longest > 0, longest, 1.0) if diagonal else np.ones(len(longest))


def _lam_for_radius(R: Array, c: Array, radius: float, wanted: float | None) -> float:
    """The least λ whose step is no longer than about `radius`, unless one is `wanted` already."""
    U, sigma, _ = np.linalg.svd(R)
    lam = 0.0
    if sigma[-1] <= EPS * sigma[0] or not R.diagonal().all():  # the stack needs λ > 0 for full rank
        lam = (EPS * float(sigma[0])) ** 2 or 1.0
    if wanted is not None:
        return max(lam, wanted)
    pull, sigma2 = sigma * (c @ U), sigma**2
    for _ in range(50):  # Newton's method on 1/length, which is nearly linear in λ
        step = pull / (sigma2 + lam)
        length = _length(step)
        if not length > 1.05 * radius:
            break
        lam += float((np.float64(length) / radius - 1) / ((step / length) ** 2 @ (1 / (sigma2 + lam))))
    return lam


def _advance(model: _Model, here: _Point, step: Array, r: Array) -> _Point | None:
    """The point after a step that lowered the cost, or None if it leaps onto a plateau.

    A parameter whose effect all but vanishes in one step, as a rate does inside exp(−rate·t), cannot return.
    """
    x = here.x + step
    J = model.jacobian(x, r, EPS * (_length(r) + float(here.norms @ np.abs(x))))
    norms = column_norms(J)
    if not math.isfinite(norms.sum()):
        return None
    shrink = _length(r) / math.sqrt(here.cost)  # a column may vanish along with the residual itself
    lost = (norms < 1e-4 * shrink * here.norms) & (np.abs(step) > np.abs(here.x))
    return None if lost.any() else _Point(x, r, J)


def _settled(here: _Point, start: _Point, tolerance: float) -> bool:
    """Whether a Gauss–Newton step has nothing left to remove."""
    return here.removable <= tolerance * math.sqrt(here.cost) or _exact(here, start)


def _exact(here: _Point, start: _Point) -> bool:
    """Whether the residual is zero to rounding error, or has vanished together with x."""
    if math.sqrt(here.cost) <= here.rounding / 4:
        return True
    return here.cost <= 1e-52 * start.cost and bool(np.abs(here.x).max() <= 1e-13 * np.abs(start.x).max())


def _verdict(model: _Model, here: _Point, settled: bool) -> str:
    """The status of a point from which no step helps."""
    start, length = model.start, math.sqrt(here.cost)
    size = np.maximum(np.abs(here.x), np.abs(start.x))
    if _exact(here, start) or length <= 100 * here.rounding:
        return "converged"
    if not settled:
        if length <= 1e-12 * float(np.minimum(here.norms, start.norms) @ size):
            return "converged"  # an exact fit, whose rounding error comes from terms that x does not scale
        blur = max(1e-5 * length, 30 * math.sqrt(here.rounding * length))  # what the cost cannot resolve
        steep = np.abs(here.c @ here.R) > blur * np.maximum(here.norms, 1e-2 * start.norms)
        if steep.any():
            return "stalled"

    # Where the Jacobian is nearly blind, only the cost itself can tell a minimum from level ground.
    size = np.where(size > 0, size, 1.0)
    _, sigma, Vt = np.linalg.svd(here.R * size)
    weak = sigma <= max(1e-4 * length, 1e-7 * sigma[0])
    blind = Vt[weak] * size
    if not len(blind):
        return "converged"
    seen = np.linalg.qr(here.J @ (Vt[~weak] * size).T).Q

    def rise(move: Array) -> float:
        """The change in cost along a valley's floor: after the move, the other directions adjust."""
        r, cost = model.cost(here.x + move)
        return cost if math.isinf(cost) else _length(r - seen @ (r @ seen)) ** 2 - here.cost

    level = 1e-11 * here.cost + 10 * here.rounding * length
    if all(rise(0.1 * v) > level and rise(1e-3 * v) > -level for v in (*blind, *-blind)):
        return "converged"
    ranks = [rank_above(point.R, 1e-8 * point.norms) for point in (start, here)]
    redundant = ranks[0] == ranks[1] == len(size) - len(blind) and (here.norms > 1e-4 * start.norms).all()
    return "converged" if redundant else "plateau"
