"""All of `choose` that does not depend on the present λ: the curves, and each rule's pick."""

from dataclasses import dataclass

import numpy as np

from lsqlab.core import LambdaSearch, NoAnswer
from lsqlab.viz.lessons.kit.frame import Array, Mark
from lsqlab.viz.lessons.kit.shapes import decades, level, xy
from lsqlab.viz.lessons.shared.deblur import SAMPLES, TRUTH, A, recover

RULES = {"gcv": "GCV", "loo": "Leave-one-out", "lcurve": "L-curve", "discrepancy": "Discrepancy"}
ROWS = {"loo": 4, "gcv": 3, "lcurve": 2, "discrepancy": 1, "best": 0}
"""The height of each pick in the plot that compares them."""
LAMS = np.geomspace(1e-7, 100, 109)
FINE_LAMS = np.geomspace(1e-9, 100, 551)
NO_NOISE = "With no noise there is nothing to balance, and λ = 0 is exact."
_FLOOR = 1e-3


@dataclass(frozen=True)
class Survey:
    search: LambdaSearch
    marks: dict[str, Mark]
    picks: dict[str, float]
    failures: dict[str, str]


def errors(b: Array, lams: Array, truth: Array | float = TRUTH) -> Array:
    """How far each λ's answer is from `truth`, relative to the size of the signal."""
    return np.linalg.norm(recover(b, lams[:, None]) - truth, axis=1) / np.linalg.norm(TRUTH)


def best_lam(b: Array) -> float:
    return _three_digits(FINE_LAMS[errors(b, FINE_LAMS).argmin()])


def error_at(b: Array, lam: float) -> Mark:
    """A point on the error curve."""
    return xy(np.log10(lam), decades(errors(b, np.array([lam]))))


def _three_digits(lam: float) -> float:
    return float(f"{lam:.2e}")


def _under(heights: Array) -> Mark:
    return xy(decades([*LAMS, LAMS[-1], LAMS[0]]), np.log10([*np.maximum(heights, _FLOOR), _FLOOR, _FLOOR]))


def survey(b: Array, noise: float, stated: float) -> Survey:
    """`stated` is the noise that the discrepancy rule is told."""
    search, x = LambdaSearch(A, b), decades(LAMS)
    curves = search.curves(LAMS)
    marks = {
        "lost": _under(errors(A @ TRUTH, LAMS)),
        "let_through": _under(errors(b - A @ TRUTH, LAMS, 0)),
        "actual": xy(x, decades(errors(b, LAMS))),
        "gcv": xy(x, np.minimum(curves.gcv / curves.gcv.min(), 50)),
        "loo": xy(x, np.minimum(curves.loo / curves.loo.min(), 50)),
        "lcurve": xy(decades(curves.residual_norm), decades(curves.solution_norm)),
        "discrepancy": xy(x, decades(curves.residual_norm)),
    }
    if not noise:
        return Survey(search, marks, {"best": 0.0}, dict.fromkeys(RULES, NO_NOISE))

    picks, failures = {"best": best_lam(b)}, {}
    for rule, title in RULES.items():
        try:
            picks[rule] = _three_digits(search.choose(rule, noise=stated).lam)
        except NoAnswer as reason:
            failures[rule] = f"{title} has no answer. {reason}"
    for rule, lam in picks.items():
        at, place = search.curves([lam]), decades(lam)
        own = {
            "lcurve": xy(decades(at.residual_norm), decades(at.solution_norm)),
            "discrepancy": xy(place, decades(at.residual_norm)),
        }
        marks |= {f"{rule}_pick": xy(place, ROWS[rule]), f"{rule}_own": own.get(rule, xy(place, 1))}
    marks["best_own"] = error_at(b, picks["best"])
    marks["target"] = level(np.log10(stated * np.sqrt(SAMPLES)))
    return Survey(search, marks, picks, failures)
