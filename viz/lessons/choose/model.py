"""Four rules for λ, beside the λ that would have been best."""

import numpy as np

from lsqlab.core import gains
from lsqlab.viz.lessons.choose.survey import LEAST_DRAWN, ROWS, RULES, Survey, bottom, error_curve, survey
from lsqlab.viz.lessons.kit.controls import Choice, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.shapes import arrows, curves, decades, strokes, upright, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, short
from lsqlab.viz.lessons.shared.deblur import (
    PLACES,
    SAMPLES,
    SIGMA,
    SIGNAL_PANE,
    TRUTH,
    A,
    DeblurLesson,
    recover,
)

LANDMARKS = {"best": "best", "gcv": "GCV", "loo": "LOO", "lcurve": "L", "discrepancy": "Discr."}
ZERO = 2.5e-5
TICKS = {np.log10(ZERO).item(): "0", -4: "10⁻⁴", -3: "10⁻³", -2: "0.01", -1: "0.1", 0: "1"}
LAM_AXIS = Axis(ZERO, 16, "λ", log=True, ticks=TICKS)
OTHER_NOISES = {"less": 0.01, "more": 0.1}
ARROW_HEIGHT = np.log10(1.1)
REPEATS = 6


class Model(DeblurLesson):
    rule = Choice(
        objects={
            "By hand": "hand",
            **{title: rule for rule, title in RULES.items()},
            "Best in hindsight": "best",
        },
        label="λ from",
    )
    stated = Slider(
        1, bounds=(0.01, 100), softbounds=(0.25, 16), log=True, label="Stated noise", doc="× actual"
    )

    def _measured_at(self, noise: float) -> Array:
        return A @ TRUTH + noise * self.unit_noise(SAMPLES)

    def scene(self) -> Scene:
        misfit = Axis(0.03, 5, "size of the misses", log=True)
        panes = {
            "error": Pane(LAM_AXIS, Axis(0.012, 3, log=True)),
            "picks": Pane(LAM_AXIS, Axis(-0.6, 4.6, ticks=dict.fromkeys(ROWS.values(), " "))),
            "scores": Pane(LAM_AXIS, Axis(0.75, 2, "relative score")),
            "lcurve": Pane(misfit, Axis(0.3, 200, "size of the answer", log=True)),
            "discrepancy": Pane(LAM_AXIS, misfit),
            "signal": SIGNAL_PANE,
        }
        noises = even_stops(0, 0.1)
        bests = [bottom(self._measured_at(noise))[0] for noise in noises[1:]]
        stops = {
            "lam": sorted({*log_stops(LEAST_DRAWN, 10), *bests}),
            "noise": noises,
            "stated": log_stops(0.25, 16, 20, zero=False),
        }
        return Scene(panes, stops)

    @kept("noise", "draw", "stated")
    def survey(self) -> Survey:
        return survey(self.measured(), self.noise, self.noise * self.stated)

    @kept("draw")
    def other_noises(self) -> dict[str, Mark]:
        """Their error curves, and an arrow the way that the best λ goes as the noise grows."""
        marks: dict[str, Mark] = {}
        for name, noise in OTHER_NOISES.items():
            b = self._measured_at(noise)
            marks |= {name: error_curve(b), f"{name}_best": bottom(b)[1]}
        quiet, loud = (marks[f"{name}_best"]["x"][0] for name in OTHER_NOISES)
        marks["drift"] = arrows((quiet, ARROW_HEIGHT), (loud, ARROW_HEIGHT))
        marks["drift_words"] = xy((quiet + loud) / 2, ARROW_HEIGHT)
        tops = [marks[f"{name}_best"]["y"][0] for name in OTHER_NOISES]
        marks["drops"] = strokes([[quiet, loud]] * 2, [tops, ARROW_HEIGHT])
        return marks

    def used(self) -> float | None:
        """The λ in use, unless its rule has no answer."""
        return self.lam if self.rule == "hand" else self.survey().picks.get(self.rule)

    def fill(self, frame: Frame) -> None:
        found, lam = self.survey(), self.used()
        frame.marks |= found.marks | self.other_noises()
        self.draw_signal(frame, lam, found.picks.get("best", 0))
        frame.readouts |= {f"{rule}_lam": digits(pick, 2) for rule, pick in found.picks.items()}
        frame.readouts |= {f"{rule}_lam": "no answer" for rule in found.failures}
        told = self.noise * self.stated
        frame.readouts |= {
            "target": short(told * np.sqrt(SAMPLES), 3),
            "squared_target": short(told**2 * SAMPLES, 3),
            "summed_noise": short(told * SAMPLES, 3),
        }
        offered = ["best"] if self.preset == "by-hand" else LANDMARKS
        frame.landmarks["lam"] = {
            LANDMARKS[rule]: found.picks[rule] for rule in offered if rule in found.picks
        }
        frame.status = found.failures.get(self.rule) or next(iter(found.failures.values()), "")
        if lam is not None:
            self._here(frame, lam)
            if self.rule != "hand":
                frame.adopted["lam"] = lam

    def _here(self, frame: Frame, lam: float) -> None:
        again = A @ TRUTH + self.noise * self.unit_noise(1 + REPEATS, SAMPLES)[1:]
        x, shown, place = frame.marks["ridge"]["y"], frame.numbers, np.log10(max(lam, 1.1 * ZERO))
        frame.marks |= {
            "here": upright(place),
            "repeats": curves(PLACES, recover(again, lam)),
            "here_on_error": xy(place, decades(shown["error"])),
            "here_on_l": xy(*decades([np.linalg.norm(A @ x - self.measured()), np.linalg.norm(x)])),
        }
        frame.readouts["used"] = short(lam, 3)
        bias2 = shown["bias"] ** 2
        variance = self.noise**2 * np.sum(gains(SIGMA, lam) ** 2) / (TRUTH @ TRUTH)
        parts = {"bias2": bias2, "variance": variance, "expected": bias2 + variance}
        frame.readouts |= {name: digits(round(part, 12)) for name, part in parts.items()}

    def recipe(self) -> str:
        lines = [
            "def pick(rule):",
            f'    return float(f"{{choose_lambda(A, b, rule, noise=noise * {self.stated!r}).lam:.3g}}")',
            "",
            "lams = np.geomspace(1e-9, 100, 551)",
            'best = float(f"{lams[error(ridge_path(A, b, lams).x).argmin()]:.3g}") if noise else 0',
        ]
        prints = {"used": "lam", "best_lam": "best"} | {f"{rule}_lam": f'pick("{rule}")' for rule in RULES}
        for name, part in (("bias2", "bias2"), ("variance", "variance"), ("expected", "error")):
            prints[name] = f"bias_variance(A, truth, noise, [lam]).{part}[0] / (truth @ truth)"
        return self.signal_recipe(self.used(), lines, prints)
