"""All of `choose` that does not depend on the present λ: the curves, and each rule's pick."""

from dataclasses import dataclass

import numpy as np

from lsqlab.core import LambdaSearch, NoAnswer
from lsqlab.viz.kit import Array, Mark, level, xy
from lsqlab.viz.lessons.shared.deblur import SAMPLES, TRUTH, A, best_lam, errors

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
_ALONG = LAMS[DRAWN]


@dataclass(frozen=True)
class Comparison:
    marks: dict[str, Mark]
    picks: dict[str, float]
    failures: dict[str, str]


def error_curve(b: Array) -> Mark:
    return xy(_ALONG, errors(b, _ALONG))


def least_error(b: Array) -> tuple[float, Mark]:
    """The best λ, and its point on the error curve."""
    lam, error = best_lam(b, FINE_LAMS)
    lam = _three_digits(lam)
    return lam, xy(lam, error)


def _three_digits(lam: float) -> float:
    return float(f"{lam:.2e}")


def _under(heights: Array) -> Mark:
    outline = np.append(np.maximum(heights, _FLOOR), [_FLOOR, _FLOOR])
    return xy(np.append(_ALONG, _ALONG[[-1, 0]]), outline)


_LOST = _under(errors(A @ TRUTH, _ALONG))


def _picks(search: LambdaSearch, stated: float) -> tuple[dict[str, float], dict[str, str]]:
    picks, failures = {}, {}
    for rule, title in RULES.items():
        try:
            picks[rule] = _three_digits(search.choose(rule, noise=stated).lam)
        except NoAnswer as reason:
            failures[rule] = f"{title} has no answer. {reason}"
    return picks, failures


def compare(b: Array, noise: float, stated: float) -> Comparison:
    """`stated` is the noise that the discrepancy rule is told."""
    search = LambdaSearch(A, b)
    picks, failures = _picks(search, stated) if noise else ({}, dict.fromkeys(RULES, NO_NOISE))
    curves, count = search.curves([*LAMS, *picks.values()]), len(LAMS)
    misses, sizes = curves.residual_norm, curves.solution_norm
    marks = {
        "lost": _LOST,
        "let_through": _under(errors(b - A @ TRUTH, _ALONG, 0 * TRUTH)),
        "actual": error_curve(b),
        "lcurve": xy(misses[:count], sizes[:count]),
        "discrepancy": xy(_ALONG, misses[:count][DRAWN]),
    }
    for rule, scores in (("gcv", curves.gcv[:count]), ("loo", curves.loo[:count])):
        marks[rule] = xy(_ALONG, np.minimum(scores[DRAWN] / scores.min(), 50))
    if not noise:
        return Comparison(marks, {"best": 0.0}, failures)

    for k, (rule, lam) in enumerate(picks.items(), count):
        own = {"lcurve": (misses[k], sizes[k]), "discrepancy": (lam, misses[k])}.get(rule, (lam, 1))
        marks |= {f"{rule}_pick": xy(lam, ROWS[rule]), f"{rule}_own": xy(*own)}
    best, marks["best_own"] = least_error(b)
    marks["best_pick"] = xy(best, ROWS["best"])
    marks["target"] = level(stated * np.sqrt(SAMPLES))
    return Comparison(marks, {"best": best} | picks, failures)
