"""Choosing λ by GCV, leave-one-out, k-fold cross-validation, the L-curve or the discrepancy principle."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .curves import FLAT, Scores
from .errors import InputError, NoAnswer
from .kfold import KFold
from .problem import prepare

RULES = ("gcv", "loo", "kfold", "lcurve", "discrepancy")
NAMES = {"gcv": "GCV", "loo": "leave-one-out", "kfold": "k-fold"}
SHALLOW = 1e-6  # a dip this small, relatively, is measured from the score at λ = 0 to keep its digits
DECADE = math.log(10)


@dataclass(frozen=True, eq=False)
class LambdaChoice:
    """A rule's pick. The score is GCV, the held-out mean square, the curvature or the residual norm."""

    lam: float
    score: float
    lams: Array  # the values that were scanned
    scores: Array


@dataclass(frozen=True, eq=False)
class LambdaCurves:
    """What each rule looks at, one value a λ."""

    lams: Array
    gcv: Array
    loo: Array
    curvature: Array
    residual_norm: Array
    solution_norm: Array
    dof: Array


class LambdaSearch:
    """One factorisation of a ridge problem, to share among rules. `choose_lambda` explains the options."""

    def __init__(
        self,
        A: ArrayLike,
        b: ArrayLike,
        *,
        weights: ArrayLike | None = None,
        penalty: ArrayLike | None = None,
        intercept: bool = False,
        standardize: bool = False,
        count_intercept: bool = True,
    ) -> None:
        self._scores = Scores(prepare(A, b, weights, penalty, intercept, standardize), count_intercept)
        problem = self._scores.problem
        used = np.ones(len(problem.data), bool) if weights is None else checks.real("weights", weights) > 0
        self._folded = partial(KFold, problem, used, standardize)

    def curves(self, lams: ArrayLike) -> LambdaCurves:
        """Every rule's curve over `lams`, whether or not the rule has an answer."""
        lams, s = checks.lambdas(lams).copy(), self._scores
        curves = (s.gcv, s.loo, s.curvature, s.residual_norm, s.solution_norm, s.dof)
        return LambdaCurves(lams, *(curve(lams) for curve in curves))

    def kfold(self, lams: ArrayLike, *, folds: ArrayLike | None = None, method: str = "ridge") -> Array:
        """The k-fold curve over `lams`, whether or not it has a minimum."""
        return self._folded(folds, method).score(checks.lambdas(lams))

    def choose(
        self,
        rule: str,
        *,
        noise: float | None = None,
        lams: ArrayLike | None = None,
        folds: ArrayLike | None = None,
        method: str = "ridge",
    ) -> LambdaChoice:
        """The λ that `rule` picks; see `choose_lambda`."""
        checks.one_of("rule", rule, RULES)
        if rule != "kfold" and (folds is not None or method != "ridge"):
            given_for = "folds" if method == "ridge" else f"method={method!r}"
            raise InputError(f"rule must be 'kfold' with {given_for}, but it is {rule!r}.")
        if noise is not None:
            noise = checks.number("noise", noise, least=0)
        elif rule == "discrepancy":
            raise InputError("noise must be given for the discrepancy rule: the standard deviation of one b.")
        given = None if lams is None else checks.lambdas(lams).copy()
        s = self._scores
        if not len(s.beta):
            raise NoAnswer(
                "λ changes nothing here, as no penalised column affects the fit. Add a column that varies.",
                "flat_score",
            )
        if rule == "kfold":
            return _by_kfold(self._folded(folds, method), given, s.least_lam)
        grid = _scan(s.sigma2) if given is None else given

        if rule == "discrepancy" and noise is not None:
            target = noise * math.sqrt(s.rows)
            lam, norms = _discrepancy_root(s, target), s.residual_norm(grid)
            if given is None:
                return LambdaChoice(lam, target, grid, norms)
            best = np.abs(norms - target).argmin()
            return LambdaChoice(float(grid[best]), float(norms[best]), grid, norms)

        curve, sign = {"gcv": (s.gcv, 1), "loo": (s.loo, 1), "lcurve": (s.curvature, -1)}[rule]
        costs = sign * curve(grid)
        best = costs.argmin()
        _refuse_if_featureless(rule, costs, float(costs[best]), grid)
        if given is not None:
            lam = float(grid[best])
        elif rule in NAMES and costs[0] - costs[best] <= SHALLOW * costs[best]:
            rise = s.gcv_rise if rule == "gcv" else s.loo_rise
            lam = _lowest_valley(rule, rise, grid, rise(grid)) or s.least_lam
        else:
            lam = _lowest_valley(rule, lambda lams: sign * curve(lams), grid, costs)
        return LambdaChoice(lam, float(curve(np.array([lam]))[0]), grid, sign * costs)


def choose_lambda(
    A: ArrayLike,
    b: ArrayLike,
    rule: str,
    *,
    noise: float | None = None,
    weights: ArrayLike | None = None,
    penalty: ArrayLike | None = None,
    intercept: bool = False,
    standardize: bool = False,
    lams: ArrayLike | None = None,
    count_intercept: bool = True,
    folds: ArrayLike | None = None,
    method: str = "ridge",
) -> LambdaChoice:
    """The λ for `ridge` that `rule` picks: "gcv", "loo", "kfold", "lcurve" or "discrepancy".

    The search is global, unless `lams` lists the candidates; then the best of them is returned, even the
    first or last. `noise` is the standard deviation of one b of weight 1, which "discrepancy" needs.
    "gcv", "loo" and "kfold" return λ = 0 where the data ask for no penalty.
    "kfold" takes `folds`: a count, 5 by default, or a label for each row. With `method="lasso"` it picks
    the λ for `lasso`.
    `count_intercept=False` leaves the intercept out of GCV's trace, as R's MASS does.

    Raises NoAnswer with the reason "flat_score", "no_minimum", "no_corner" or "no_discrepancy_root".
    """
    search = LambdaSearch(
        A,
        b,
        weights=weights,
        penalty=penalty,
        intercept=intercept,
        standardize=standardize,
        count_intercept=count_intercept,
    )
    return search.choose(rule, noise=noise, lams=lams, folds=folds, method=method)


def _by_kfold(folds: KFold, given: Array | None, least_lam: float) -> LambdaChoice:
    bends = np.sort(np.concatenate(folds.bends))[::-1]
    grid = _scan(bends if len(bends) else np.ones(1)) if given is None else given
    scores = folds.score(grid)
    best = scores.argmin()
    _refuse_if_featureless("kfold", scores, float(scores[best]), grid)
    if given is not None:
        return LambdaChoice(float(grid[best]), float(scores[best]), grid, scores)
    exact = scores[0] <= FLAT**2 * scores[-1]  # so any dip is rounding error
    lam = (0.0 if exact else _lowest_valley("kfold", folds.score, grid, scores)) or least_lam
    return LambdaChoice(lam, float(folds.score(np.array([lam]))[0]), grid, scores)


def _scan(sigma2: Array) -> Array:
    """Eight λ a decade across the spectrum, and one a decade far beyond it, where scores barely bend."""
    low, high = math.log(sigma2[-1]) - 2 * DECADE, math.log(sigma2[0]) + 2 * DECADE
    middle = np.linspace(low, high, math.ceil(8 * (high - low) / DECADE) + 1)
    tail = DECADE * np.arange(1, 13)
    return np.exp(np.concatenate([low - tail[::-1], middle, high + tail[:8]]))


def _no_corner() -> NoAnswer:
    return NoAnswer(
        "The L-curve has no corner: no range of λ shrinks the answer sharply while sparing the fit. "
        "Use another rule.",
        "no_corner",
    )


def _refuse_if_featureless(rule: str, costs: Array, least: float, grid: Array) -> None:
    if rule == "lcurve":
        if least >= 0:
            raise _no_corner()
    elif math.isinf(least):
        raise NoAnswer(
            f"The {NAMES[rule]} score is undefined, since the unpenalised terms need every row. Add rows.",
            "flat_score",
        )
    elif costs.max() - least <= FLAT * least and grid.max() > grid.min():
        raise NoAnswer(
            f"The {NAMES[rule]} score is the same at every λ, so it cannot choose. "
            "Add rows, or use the discrepancy rule with a known noise.",
            "flat_score",
        )


def _lowest_valley(rule: str, cost: Callable[[Array], Array], grid: Array, costs: Array) -> float:
    """The λ of the lowest interior minimum, or 0 if the cost is lowest at the small end of the scan."""
    least, inner = costs.min(), costs[1:-1]
    if min(costs[0], costs[-1]) - least <= FLAT * abs(least):
        if rule == "lcurve":
            raise _no_corner()
        if costs[0] <= costs[-1]:
            return 0.0
        raise NoAnswer(
            f"The {NAMES[rule]} score has no minimum: it is lowest as λ grows, so it finds no signal in "
            "these data. Add rows, or use another rule.",
            "no_minimum",
        )
    rise = np.maximum(costs[:-2], costs[2:]) - inner
    valleys = (inner < costs[:-2]) & (inner <= costs[2:]) & (inner - rise <= least)
    found = [_zoom(cost, math.log(grid[i]), math.log(grid[i + 2])) for i in np.flatnonzero(valleys)]
    return min(found, key=lambda pair: pair[1])[0]


def _zoom(cost: Callable[[Array], Array], low: float, high: float) -> tuple[float, float]:
    """λ and the cost at the minimum between two values of log λ: two finer scans, then a parabola."""
    for _ in range(2):
        width = (high - low) / 24
        logs = low + width * np.arange(25)
        costs = cost(np.exp(logs))
        i = 1 + int(costs[1:-1].argmin())
        low, high = logs[i - 1], logs[i + 1]
    left, middle, right = costs[i - 1 : i + 2].tolist()
    bend = left - 2 * middle + right
    shift = min(max((left - right) / (2 * bend), -1), 1) if bend > 0 else 0.0
    return math.exp(logs[i] + shift * width), middle + shift * (right - left + shift * bend) / 2


def _discrepancy_root(s: Scores, target: float) -> float:
    """The λ at which the residual norm, which only grows with λ, equals `target`."""
    excess, room = target * target - s.least_rss, float(s.beta2.sum())
    if not 0 <= excess < room:
        side, limit, fix = (
            ("small", f"even λ = 0 leaves {math.sqrt(s.least_rss):.4g}", "larger")
            if excess < 0
            else ("large", f"no λ leaves more than {math.sqrt(s.least_rss + room):.4g}", "smaller")
        )
        raise NoAnswer(
            f"The stated noise is too {side}: it asks for a residual of {target:.4g}, but {limit}. "
            f"State a {fix} noise, or use another rule.",
            "no_discrepancy_root",
        )
    if excess == 0:
        return 0.0
    # Σ(ψβ)² = excess, and every ψ lies between those of the largest and the smallest σ.
    psi = math.sqrt(excess / room)
    odds = psi * (1 + psi) * room / (room - excess)
    low, high = math.log(odds * s.sigma2[-1]) - 1, math.log(odds * s.sigma2[0]) + 1
    while True:
        logs = low + (high - low) / 64 * np.arange(65)
        lam = np.exp(logs)[:, None]
        reached = (lam / (s.sigma2 + lam)) ** 2 @ s.beta2
        if high - low < 1e-4:
            return math.exp(np.interp(excess, reached, logs))
        i = min(max(int(np.searchsorted(reached, excess)), 1), 64)
        low, high = logs[i - 1], logs[i]
