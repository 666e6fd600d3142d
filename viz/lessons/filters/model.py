"""Ridge, one singular direction at a time."""

import numpy as np

from lsqlab.core import filter_factors, gains
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared import deblur
from lsqlab.viz.lessons.shared.deblur import PLACES, SIGMA, SIGNAL_PANE, VT, U

from . import picture, strip

SIGMA_AXIS = Axis(2e-4, 5, "singular value σ", log=True)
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
    return kit.xy(*(np.column_stack([part, np.full(len(part), np.nan)]) for part in (x, y)))


class Model(Lesson):
    lam = kit.strength(0.09, 1e-7, 10)
    noise = kit.noise_level(0.05, 0.1)
    draw = kit.Draw()
    probe = kit.Slider(
        0.03, bounds=(1e-12, 1e12), softbounds=(3e-4, 4), log=True, label="σ", doc="one singular value"
    )

    @kit.kept("noise", "draw")
    def measured(self) -> Array:
        return deblur.measure(self.noise, self.draw)

    def scene(self) -> Scene:
        panes = {
            "signal": SIGNAL_PANE,
            "seen": Pane(SIGNAL_PANE.x, Axis(-0.15, 1.1)),
            "exact": Pane(SIGNAL_PANE.x, Axis(-30, 30)),
            "waves": strip.PANE,
            "ripples": strip.SQUARE_PANE,
            "blurring": Pane(Axis(0, 4), Axis(-0.3, 2.5), 1.0),
            "filter": Pane(SIGMA_AXIS, Axis(-0.06, 1.12, ticks={0: "0", 0.5: "0.5", 1: "1"})),
            "gain": Pane(SIGMA_AXIS, Axis(1e-3, 1e4, log=True)),
            "picard": Pane(Axis(0, 33, "number of the wave, broad to fine"), Axis(3e-5, 1e3, log=True)),
            **dict.fromkeys(("photo", "static", "sharp"), picture.PANE),
        }
        stops = {
            "blur": {"lam": kit.log_stops(1e-7, 10)},
            "probe": {"lam": kit.log_stops(1e-7, 10, 30)},
            "picture": {"lam": kit.log_stops(1e-9, 0.1, 25), "noise": [0, 0.001, 0.003, 0.01]},
            "harbour": {
                "lam": [0, *(float(f"1e{power}") for power in range(-12, 0))],
                "noise": [0, 1e-5, 1e-4, 1e-3],
            },
        }
        return Scene(panes, {"probe": kit.log_stops(3e-4, 4, 22, zero=False)} | stops[self.preset])

    def fill(self, frame: Frame) -> None:
        frame.landmarks["lam"] = {"0": 0}
        if self.preset in picture.PRESETS:
            picture.draw_picture(frame, self.preset, self.noise, self.draw, self.lam)
            return
        deblur.draw_signal(frame, self.measured(), self.lam, best := self.best())
        frame.landmarks["lam"] |= {"best": best} if best else {}
        overshoot = max(abs(frame.marks["ridge"]["y"]).max() / SIGNAL_PANE.y.high, 1)
        frame.marks["ridge"] = kit.faded(frame.marks["ridge"], max(1 / overshoot, 0.2))
        shares = strip.draw_shares(frame, SIGMA[SAMPLED], self.lam)
        frame.marks["waves"] = kit.faded(waves(shares), 0.25 + 0.75 * shares)
        self._curves(frame)
        self._picard(frame)

    @kit.kept("noise", "draw")
    def best(self) -> float:
        """The stop with the least error."""
        return deblur.best_lam(self.measured(), self.cached_scene().stops["lam"])[0]

    def _curves(self, frame: Frame) -> None:
        lam, probe, knee = self.lam, self.probe, np.sqrt(self.lam)
        for name, sigma in (("", SWEEP), ("_probe", probe)):
            frame.marks[f"filter{name}"] = kit.xy(sigma, filter_factors(sigma, lam))
            frame.marks[f"gain{name}"] = kit.xy(sigma, gains(sigma, lam))
        cut, ends = knee or 1e-9, SWEEP[[-1, 0]]
        frame.marks |= {
            "under_filter": kit.xy([*SWEEP, *ends], [*frame.marks["filter"]["y"], 0, 0]),
            "all_factors": kit.xy(SIGMA, filter_factors(SIGMA, lam)),
            "sampled_factors": kit.xy(SIGMA[SAMPLED], filter_factors(SIGMA[SAMPLED], lam)),
            "inverse": kit.xy(ends, 1 / ends),
            "step": kit.xy([1e-10, cut, cut, 1e60], [0, 0, 1, 1]),
        }
        if lam > 0:
            frame.marks |= {"knee": kit.upright(cut), "ceiling": kit.level(0.5 / knee)}
        frame.readouts |= {
            "phi": kit.fixed(float(filter_factors(probe, lam)), 4),
            "gain": kit.digits(float(gains(probe, lam)), 4),
            "inverse": kit.digits(1 / probe, 4),
            "square": kit.short(probe**2, 5),
            "denominator": kit.short(probe**2 + lam, 5),
            "knee": kit.short(knee, 3),
            "ceiling": kit.digits(0.5 / knee),
            "dof": kit.fixed(filter_factors(SIGMA, lam).sum(), 1),
        }

    def _picard(self, frame: Frame) -> None:
        along = self.measured() @ U
        whole = self.lam * _AT_THE_CUT <= SIGMA**2
        truncated = np.where(whole, along / SIGMA, 0) @ VT
        frame.marks |= {
            "cut": kit.xy(strip.COUNT - whole[SAMPLED].sum(), [0, 1]),
            "along": kit.xy(ORDER, abs(along)),
            "amplified": kit.xy(ORDER, abs(along) / SIGMA),
            "filtered": kit.xy(ORDER, abs(along) * gains(SIGMA, self.lam)),
            "truncated": kit.xy(PLACES, truncated),
        }
        if self.noise > 0:
            frame.marks["noise_floor"] = kit.level(self.noise)
        frame.readouts["truncated_error"] = kit.digits(deblur.relative_error(truncated))

    def columns(self) -> dict[str, Array]:
        return {} if self.preset in picture.PRESETS else deblur.columns(self.frame())

    def recipe(self) -> str:
        if self.preset in picture.PRESETS:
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
        return deblur.recipe(self, self.measured(), {"noise": self.noise, "lam": self.lam}, lines, prints)
