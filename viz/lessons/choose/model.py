"""Four rules for λ, beside the λ that would have been best."""

import numpy as np

from lsqlab.core import gains
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared import deblur
from lsqlab.viz.lessons.shared.deblur import PLACES, SAMPLES, SIGMA, SIGNAL_PANE, TRUTH, A

from .rules import LEAST_DRAWN, ROWS, RULES, Comparison, compare, error_curve, least_error

LANDMARKS = {"best": "best", "gcv": "GCV", "loo": "LOO", "lcurve": "L", "discrepancy": "Discr."}
ZERO = 2.5e-5
TICKS = {ZERO: "0", 1e-4: "10⁻⁴", 1e-3: "10⁻³", 0.01: "0.01", 0.1: "0.1", 1: "1"}
LAM_AXIS = Axis(ZERO, 16, "λ", log=True, ticks=TICKS)
OTHER_NOISES = {"less": 0.01, "more": 0.1}
REPEATS = 6


class Model(Lesson):
    lam = kit.strength(0.09, 1e-7, 10)
    noise = kit.noise_level(0.05, 0.1)
    draw = kit.Draw()
    rule = kit.Choice(
        objects={
            "By hand": "hand",
            **{title: rule for rule, title in RULES.items()},
            "Best in hindsight": "best",
        },
        label="λ from",
    )
    stated = kit.Slider(
        1, bounds=(0.01, 100), softbounds=(0.25, 16), log=True, label="Stated noise", doc="× actual"
    )

    @kit.kept("noise", "draw")
    def measured(self) -> Array:
        return deblur.measure(self.noise, self.draw)

    def scene(self) -> Scene:
        misfit = Axis(0.03, 5, "residual norm", log=True)
        panes = {
            "error": Pane(LAM_AXIS, Axis(0.012, 3, log=True)),
            "picks": Pane(LAM_AXIS, Axis(-0.6, 4.6, ticks=dict.fromkeys(ROWS.values(), " "))),
            "scores": Pane(LAM_AXIS, Axis(0.75, 2, "relative score")),
            "lcurve": Pane(misfit, Axis(0.3, 200, "solution norm", log=True)),
            "discrepancy": Pane(LAM_AXIS, misfit),
            "signal": SIGNAL_PANE,
        }
        noises = kit.even_stops(0, 0.1)
        bests = [least_error(deblur.measure(noise, self.draw))[0] for noise in noises[1:]]
        stops = {
            "lam": sorted({*kit.log_stops(LEAST_DRAWN, 10), *bests}),
            "noise": noises,
            "stated": kit.log_stops(0.25, 16, 20, zero=False),
        }
        return Scene(panes, stops)

    @kit.kept("noise", "draw", "stated")
    def comparison(self) -> Comparison:
        return compare(self.measured(), self.noise, self.noise * self.stated)

    @kit.kept("draw")
    def other_noises(self) -> dict[str, Mark]:
        """Their error curves, each with its lowest point."""
        marks: dict[str, Mark] = {}
        for name, noise in OTHER_NOISES.items():
            b = deblur.measure(noise, self.draw)
            marks |= {name: error_curve(b), f"{name}_best": least_error(b)[1]}
        return marks

    def used(self) -> float | None:
        """The λ in use, unless its rule has no answer."""
        return self.lam if self.rule == "hand" else self.comparison().picks.get(self.rule)

    def fill(self, frame: Frame) -> None:
        found, lam = self.comparison(), self.used()
        frame.marks |= found.marks | self.other_noises()
        deblur.draw_signal(frame, self.measured(), lam, found.picks.get("best", 0))
        frame.readouts |= {f"{rule}_lam": kit.digits(pick, 2) for rule, pick in found.picks.items()}
        frame.readouts |= {f"{rule}_lam": "no answer" for rule in found.failures}
        told = self.noise * self.stated
        frame.readouts |= {
            "target": kit.short(told * np.sqrt(SAMPLES), 3),
            "squared_target": kit.short(told**2 * SAMPLES, 3),
            "summed_noise": kit.short(told * SAMPLES, 3),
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
        again = A @ TRUTH + self.noise * deblur.unit_noise(self.draw, 1 + REPEATS, SAMPLES)[1:]
        x, shown, place = frame.marks["ridge"]["y"], frame.numbers, max(lam, 1.1 * ZERO)
        frame.marks |= {
            "here": kit.upright(place),
            "repeats": kit.curves(PLACES, deblur.recover(again, lam)),
            "here_on_error": kit.xy(place, shown["error"]),
            "here_on_l": kit.xy(np.linalg.norm(A @ x - self.measured()), np.linalg.norm(x)),
        }
        frame.readouts["used"] = kit.short(lam, 3)
        bias2 = shown["bias"] ** 2
        variance = self.noise**2 * np.sum(gains(SIGMA, lam) ** 2) / (TRUTH @ TRUTH)
        parts = {"bias2": bias2, "variance": variance, "expected": bias2 + variance}
        frame.readouts |= {name: kit.digits(round(part, 12)) for name, part in parts.items()}

    def columns(self) -> dict[str, Array]:
        return deblur.columns(self.frame())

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
        return deblur.recipe(self, self.measured(), {"noise": self.noise, "lam": self.used()}, lines, prints)
