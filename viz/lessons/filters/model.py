"""Ridge, one singular direction at a time."""

import numpy as np

from lsqlab.core import filter_factors, gains
from lsqlab.viz.lessons.filters import picture, strip
from lsqlab.viz.lessons.kit.controls import Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.shapes import decades, faded, level, upright, xy
from lsqlab.viz.lessons.kit.stops import log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed, short
from lsqlab.viz.lessons.shared.deblur import (
    PLACES,
    SIGMA,
    SIGNAL_PANE,
    TRUTH,
    VT,
    DeblurLesson,
    U,
    recover,
    relative_error,
)

SIGMA_AXIS = Axis(2e-4, 5, "strength σ, weak to strong", log=True)
SWEEP = np.geomspace(SIGMA_AXIS.low, SIGMA_AXIS.high, 90)
ORDER = np.arange(1, len(SIGMA) + 1)
SAMPLED = [1, 4, 8, 12, 15, 19, 24, 31]
_WAVES = strip.rising(VT[SAMPLED])
_AT_THE_CUT = 1 - 1e-5
"""A λ that is some σ² to six digits still keeps that direction."""


def waves(heights: Array) -> Mark:
    """The sampled directions, side by side, at these fractions of their full height."""
    y = (strip.TOP + strip.BOTTOM + (strip.TOP - strip.BOTTOM) * heights[:, None] * _WAVES) / 2
    x = strip.LEFT[:, None] + strip.WIDTH * PLACES
    return xy(*(np.column_stack([part, np.full(len(part), np.nan)]) for part in (x, y)))


class Model(DeblurLesson):
    probe = Slider(
        0.03, bounds=(1e-12, 1e12), softbounds=(3e-4, 4), log=True, label="σ", doc="strength of one wave"
    )

    def scene(self) -> Scene:
        panes = {
            "signal": SIGNAL_PANE,
            "seen": Pane(SIGNAL_PANE.x, Axis(-0.15, 1.1)),
            "exact": Pane(SIGNAL_PANE.x, Axis(-30, 30)),
            "waves": strip.PANE,
            "ripples": strip.SQUARE_PANE,
            "blurring": Pane(Axis(0, 4), Axis(-0.3, 2.5), 1.0),
            "filter": Pane(SIGMA_AXIS, Axis(-0.06, 1.12, ticks={0: "0%", 0.5: "50%", 1: "100%"})),
            "gain": Pane(SIGMA_AXIS, Axis(1e-3, 1e4, log=True)),
            "picard": Pane(Axis(0, 33, "the waves, strong to weak"), Axis(3e-5, 1e3, log=True)),
            **dict.fromkeys(("photo", "static", "sharp"), picture.PANE),
        }
        stops = {
            "blur": {"lam": log_stops(1e-7, 10)},
            "probe": {"lam": log_stops(1e-7, 10, 30)},
            "picture": {"lam": log_stops(1e-9, 0.1, 25), "noise": [0, 0.001, 0.003, 0.01]},
        }
        return Scene(panes, {"probe": log_stops(3e-4, 4, 22, zero=False)} | stops[self.preset])

    def fill(self, frame: Frame) -> None:
        frame.landmarks["lam"] = {"0": 0}
        if self.preset == "picture":
            picture.draw_picture(frame, self.noise * self.unit_noise(*picture.CHART.shape), self.lam)
            return
        self.draw_signal(frame, self.lam, best := self.best())
        frame.landmarks["lam"] |= {"best": best} if best else {}
        overshoot = max(abs(frame.marks["ridge"]["y"]).max() / SIGNAL_PANE.y.high, 1)
        frame.marks["ridge"] = faded(frame.marks["ridge"], max(1 / overshoot, 0.2))
        if overshoot > 2:
            frame.marks["wild"] = xy(SIGNAL_PANE.x.middle, 0.9 * SIGNAL_PANE.y.high)
        shares = strip.draw_shares(frame, SIGMA[SAMPLED], self.lam)
        frame.marks["waves"] = faded(waves(shares), 0.25 + 0.75 * shares)
        self._curves(frame)
        self._picard(frame)

    @kept("noise", "draw")
    def best(self) -> float:
        """The stop with the least error."""
        lams = self.cached_scene().stops["lam"]
        errors = np.linalg.norm(recover(self.measured(), np.array(lams)[:, None]) - TRUTH, axis=1)
        return lams[errors.argmin()]

    def _curves(self, frame: Frame) -> None:
        lam, probe, knee = self.lam, self.probe, np.sqrt(self.lam)
        for name, sigma in (("", SWEEP), ("_probe", probe)):
            frame.marks[f"filter{name}"] = xy(decades(sigma), filter_factors(sigma, lam))
            frame.marks[f"gain{name}"] = xy(decades(sigma), decades(gains(sigma, lam)))
        cut, ends = decades(knee, 1e-9).item(), decades(SWEEP[[-1, 0]])
        frame.marks |= {
            "under_filter": xy([*decades(SWEEP), *ends], [*frame.marks["filter"]["y"], 0, 0]),
            "inverse": xy(ends, -ends),
            "step": xy([-10, cut, cut, 60], [0, 0, 1, 1]),
        }
        if lam > 0:
            frame.marks |= {"knee": upright(cut), "ceiling": level(-np.log10(2 * knee))}
        frame.readouts |= {
            "phi": fixed(float(filter_factors(probe, lam)), 4),
            "gain": digits(float(gains(probe, lam)), 4),
            "inverse": digits(1 / probe, 4),
            "square": short(probe**2, 5),
            "denominator": short(probe**2 + lam, 5),
            "knee": short(knee, 3),
            "ceiling": digits(0.5 / knee),
            "dof": fixed(filter_factors(SIGMA, lam).sum(), 1),
        }

    def _picard(self, frame: Frame) -> None:
        along = self.measured() @ U
        whole = self.lam * _AT_THE_CUT <= SIGMA**2
        truncated = np.where(whole, along / SIGMA, 0) @ VT
        frame.marks |= {
            "cut": xy(whole[SAMPLED].sum(), [0, 1]),
            "along": xy(ORDER, decades(abs(along))),
            "amplified": xy(ORDER, decades(abs(along) / SIGMA)),
            "filtered": xy(ORDER, decades(abs(along) * gains(SIGMA, self.lam))),
            "truncated": xy(PLACES, truncated),
        }
        if self.noise > 0:
            frame.marks["noise_floor"] = level(np.log10(self.noise))
        frame.readouts["truncated_error"] = digits(relative_error(truncated))

    def columns(self) -> dict[str, Array]:
        return {} if self.preset == "picture" else super().columns()

    def recipe(self) -> str:
        if self.preset == "picture":
            return super().recipe()
        lines = [
            "U, sigma, Vt = np.linalg.svd(A, full_matrices=False)",
            f"truncated = np.where(sigma**2 >= {_AT_THE_CUT} * lam, b @ U / sigma, 0) @ Vt",
            f"probe = {self.probe!r}",
        ]
        prints = {
            "truncated_error": "error(truncated)",
            "dof": "filter_factors(sigma, lam).sum()",
            "phi": "filter_factors(probe, lam)",
            "gain": "gains(probe, lam)",
            "inverse": "1 / probe",
        }
        return self.signal_recipe(self.lam, lines, prints)
