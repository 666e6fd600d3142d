"""Four rules for λ, beside the λ that would have been best."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lsqlab.core import LambdaSearch, NoAnswer, bias_variance, gains
from lsqlab.viz.lessons.kit.controls import Choice, Slider
from lsqlab.viz.lessons.kit.frame import Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.shapes import decades, level, upright, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, short
from lsqlab.viz.lessons.shared.deblur import SAMPLES, SIGMA, SIGNAL_PANE, TRUTH, VT, A, DeblurLesson, U

RULES = {"GCV": "gcv", "Leave-one-out": "loo", "L-curve": "lcurve", "Discrepancy": "discrepancy"}
SHORT_NAMES = {"gcv": "GCV", "loo": "LOO", "lcurve": "L", "discrepancy": "Discr.", "best": "Best"}
LAM_AXIS = Axis(1e-4, 10, "λ", log=True)
LAMS = np.geomspace(1e-7, 100, 109)
FINE_LAMS = np.geomspace(1e-9, 100, 551)
SIZE = TRUTH @ TRUTH


@dataclass(frozen=True)
class Survey:
    """All that does not depend on the present λ."""

    search: LambdaSearch
    marks: dict[str, Mark]
    picks: dict[str, float]
    failures: dict[str, str]


class Model(DeblurLesson):
    rule = Choice(objects={"By hand": "hand", **RULES, "Best in hindsight": "best"}, label="λ from")
    stated = Slider(
        1, bounds=(0.01, 100), softbounds=(0.25, 16), log=True, label="Stated noise", doc="× actual"
    )

    def scene(self) -> Scene:
        panes = {
            "error": Pane(LAM_AXIS, Axis(1e-3, 3, "relative squared error", log=True)),
            "scores": Pane(LAM_AXIS, Axis(0.85, 2.2, "÷ its least value")),
            "lcurve": Pane(Axis(0.02, 10, "‖residual‖", log=True), Axis(0.3, 200, "‖x‖", log=True)),
            "discrepancy": Pane(LAM_AXIS, Axis(0.02, 10, "‖residual‖", log=True)),
            "signal": SIGNAL_PANE,
        }
        stops = {
            "lam": log_stops(1e-4, 10),
            "noise": even_stops(0, 0.1),
            "stated": log_stops(0.25, 16, 20, zero=False),
        }
        return Scene(panes, stops)

    def _squared_errors(self, lams: np.ndarray) -> np.ndarray:
        """For this draw. The directions are orthonormal, so the error can be summed over them."""
        answers = gains(SIGMA, lams[:, None]) * (self.measured() @ U)
        return ((answers - VT @ TRUTH) ** 2).sum(axis=1) / SIZE

    @kept("noise", "draw", "stated")
    def survey(self) -> Survey:
        search = LambdaSearch(A, self.measured())
        curves, expected = search.curves(LAMS), bias_variance(A, TRUTH, self.noise, LAMS)
        x = decades(LAMS)
        marks = {
            "bias2": xy(x, decades(expected.bias2 / SIZE)),
            "variance": xy(x, decades(expected.variance / SIZE)),
            "expected": xy(x, decades(expected.error / SIZE)),
            "actual": xy(x, decades(self._squared_errors(LAMS))),
            "gcv": xy(x, np.minimum(curves.gcv / curves.gcv.min(), 50)),
            "loo": xy(x, np.minimum(curves.loo / curves.loo.min(), 50)),
            "lcurve": xy(decades(curves.residual_norm), decades(curves.solution_norm)),
            "discrepancy": xy(x, decades(curves.residual_norm)),
        }
        best = FINE_LAMS[self._squared_errors(FINE_LAMS).argmin()] if self.noise else 0.0
        picks, failures = {}, {}
        for rule in RULES.values():
            try:
                if not self.noise:
                    raise NoAnswer(
                        "With no noise there is nothing to balance, and λ = 0 is exact.", "no_noise"
                    )
                picks[rule] = search.choose(rule, noise=self.noise * self.stated).lam
            except NoAnswer as reason:
                failures[rule] = str(reason)
        picks = {rule: float(f"{lam:.2e}") for rule, lam in (picks | {"best": best}).items()}
        for rule, lam in picks.items():
            if lam:
                at, place = search.curves([lam]), np.log10(lam)
                marks[f"{rule}_pick"] = xy(place, decades(self._squared_errors(np.array([lam]))))
                residual = decades(at.residual_norm)
                own: dict[str, tuple[Any, Any]] = {
                    "gcv": (place, 1),
                    "loo": (place, 1),
                    "lcurve": (residual, decades(at.solution_norm)),
                }
                if rule != "best":
                    marks[f"{rule}_own"] = xy(*own.get(rule, (place, residual)))
        if self.noise:
            marks["target"] = level(np.log10(self.noise * self.stated * np.sqrt(SAMPLES)))
        return Survey(search, marks, picks, failures)

    def fill(self, frame: Frame) -> None:
        survey = self.survey()
        lam = self.lam if self.rule == "hand" else survey.picks.get(self.rule)
        frame.marks |= survey.marks
        self.draw_signal(frame, lam)
        frame.readouts |= {f"{rule}_lam": digits(pick, 2) for rule, pick in survey.picks.items()}
        frame.readouts |= {f"{rule}_lam": "no answer" for rule in survey.failures}
        frame.landmarks["lam"] = {SHORT_NAMES[rule]: pick for rule, pick in survey.picks.items()}
        failed = self.rule if self.rule in survey.failures else next(iter(survey.failures), None)
        if failed:
            title = next(title for title, rule in RULES.items() if rule == failed)
            frame.status = f"{title + ' has no answer. ' if self.noise else ''}{survey.failures[failed]}"
        if lam is not None:
            expected = bias_variance(A, TRUTH, self.noise, [lam])
            frame.marks["here"] = upright(decades(lam, 1e-9).item())
            if lam > 0:
                at = survey.search.curves([lam])
                frame.marks["here_on_l"] = xy(decades(at.residual_norm), decades(at.solution_norm))
            frame.readouts["used"] = short(lam, 3)
            for name, part in (
                ("bias2", expected.bias2),
                ("variance", expected.variance),
                ("expected", expected.error),
            ):
                frame.readouts[name] = digits(round(part[0] / SIZE, 12))
