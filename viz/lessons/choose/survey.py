"""All of `choose` that does not depend on the present λ: the curves, and each rule's pick."""

from dataclasses import dataclass

import numpy as np

from lsqlab.core import LambdaSearch, NoAnswer, gains
from lsqlab.viz.lessons.kit.frame import Array, Mark
from lsqlab.viz.lessons.kit.shapes import decades, level, xy
from lsqlab.viz.lessons.shared.deblur import SAMPLES, SIGMA, TRUTH, VT, A, U

RULES = {"gcv": "GCV", "loo": "Leave-one-out", "lcurve": "L-curve", "discrepancy": "Discrepancy"}
ROWS = {"loo": 4, "gcv": 3, "lcurve": 2, "discrepancy": 1, "best": 0}
"""The height of each pick in the plot that compares them."""
LEAST_DRAWN = 1e-4
LAMS = np.geomspace(1e-7, 100, 109)
DRAWN = slice(np.searchsorted(LAMS, 0.99 * LEAST_DRAWN), None)
"""The part of a curve that lies over the λ axis, whose left end is kept for λ = 0."""
FINE_LAMS = np.geomspace(1e-9, 100, 551)
NO_NOISE = "With no noise there is nothing to balance, and λ = 0 is exact."
_FLOOR = 1e-3
_GAINS, _FINE_GAINS = (gains(SIGMA, lams[:, None]) for lams in (LAMS[DRAWN], FINE_LAMS))
_ALONG = decades(LAMS[DRAWN])
_AMOUNTS, _SIZE = VT @ TRUTH, np.linalg.norm(TRUTH)


@dataclass(frozen=True)
class Survey:
    marks: dict[str, Mark]
    picks: dict[str, float]
    failures: dict[str, str]


def _errors(b: Array, rows_of_gains: Array, truth: Array | float = _AMOUNTS) -> Array:
    """How far each answer is from the truth, relative to its size. The waves are orthonormal."""
    return np.linalg.norm(rows_of_gains * (b @ U) - truth, axis=1) / _SIZE


def error_curve(b: Array) -> Mark:
    return xy(_ALONG, decades(_errors(b, _GAINS)))


def bottom(b: Array) -> tuple[float, Mark]:
    """The best λ, and its point on the error curve."""
    errors = _errors(b, _FINE_GAINS)
    lam = _three_digits(FINE_LAMS[errors.argmin()])
    return lam, xy(np.log10(lam), decades(errors.min()))


def _three_digits(lam: float) -> float:
    return float(f"{lam:.2e}")


def _under(heights: Array) -> Mark:
    outline = np.append(np.maximum(heights, _FLOOR), [_FLOOR, _FLOOR])
    return xy(np.append(_ALONG, _ALONG[[-1, 0]]), np.log10(outline))


_LOST = _under(_errors(A @ TRUTH, _GAINS))


def _picks(search: LambdaSearch, stated: float) -> tuple[dict[str, float], dict[str, str]]:
    picks, failures = {}, {}
    for rule, title in RULES.items():
        try:
            picks[rule] = _three_digits(search.choose(rule, noise=stated).lam)
        except NoAnswer as reason:
            failures[rule] = f"{title} has no answer. {reason}"
    return picks, failures


def survey(b: Array, noise: float, stated: float) -> Survey:
    """`stated` is the noise that the discrepancy rule is told."""
    search = LambdaSearch(A, b)
    picks, failures = _picks(search, stated) if noise else ({}, dict.fromkeys(RULES, NO_NOISE))
    curves, count = search.curves([*LAMS, *picks.values()]), len(LAMS)
    misses, sizes = decades(curves.residual_norm), decades(curves.solution_norm)
    marks = {
        "lost": _LOST,
        "let_through": _under(_errors(b - A @ TRUTH, _GAINS, 0)),
        "actual": error_curve(b),
        "lcurve": xy(misses[:count], sizes[:count]),
        "discrepancy": xy(_ALONG, misses[:count][DRAWN]),
    }
    for rule, scores in (("gcv", curves.gcv[:count]), ("loo", curves.loo[:count])):
        marks[rule] = xy(_ALONG, np.minimum(scores[DRAWN] / scores.min(), 50))
    if not noise:
        return Survey(marks, {"best": 0.0}, failures)

    for k, (rule, lam) in enumerate(picks.items(), count):
        place = decades(lam)
        own = {"lcurve": (misses[k], sizes[k]), "discrepancy": (place, misses[k])}.get(rule, (place, 1))
        marks |= {f"{rule}_pick": xy(place, ROWS[rule]), f"{rule}_own": xy(*own)}
    best, marks["best_own"] = bottom(b)
    marks["best_pick"] = xy(np.log10(best), ROWS["best"])
    marks["target"] = level(np.log10(stated * np.sqrt(SAMPLES)))
    return Survey(marks, {"best": best} | picks, failures)
