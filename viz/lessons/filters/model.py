"""Ridge, one singular direction at a time."""

import numpy as np

from lsqlab.core import filter_factors, gains
from lsqlab.viz.lessons.kit.controls import Slider
from lsqlab.viz.lessons.kit.frame import Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.shapes import decades, level, upright, xy
from lsqlab.viz.lessons.kit.stops import log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed
from lsqlab.viz.lessons.shared.deblur import PLACES, SIGMA, SIGNAL_PANE, VT, DeblurLesson, U, relative_error

SIGMA_AXIS = Axis(2e-4, 5, "singular value σ", log=True)
SWEEP = np.geomspace(SIGMA_AXIS.low, SIGMA_AXIS.high, 90)
ORDER = np.arange(1, len(SIGMA) + 1)


class Model(DeblurLesson):
    probe = Slider(
        0.03, bounds=(1e-12, 1e12), softbounds=(3e-4, 4), log=True, label="Probe", doc="reads any σ"
    )

    def scene(self) -> Scene:
        panes = {
            "filter": Pane(SIGMA_AXIS, Axis(-0.06, 1.12, "share kept, φ")),
            "gain": Pane(SIGMA_AXIS, Axis(1e-3, 1e4, "gain", log=True)),
            "picard": Pane(Axis(0, 33, "direction i, strongest first"), Axis(3e-5, 1e3, "size", log=True)),
            "signal": SIGNAL_PANE,
        }
        probing = self.preset == "probe"
        return Scene(
            panes,
            {"lam": log_stops(1e-7, 10, 30 if probing else 60), "probe": log_stops(3e-4, 4, 22, zero=False)},
        )

    def fill(self, frame: Frame) -> None:
        self.draw_signal(frame, self.lam)
        self._curves(frame)
        self._picard(frame)
        frame.landmarks["lam"] = {"0": 0, "σ₃₂²": SIGMA[-1] ** 2, "σ₁²": SIGMA[0] ** 2}

    def _curves(self, frame: Frame) -> None:
        lam, probe, knee = self.lam, self.probe, np.sqrt(self.lam)
        for name, sigma in (("", SWEEP), ("_dots", SIGMA), ("_probe", probe)):
            frame.marks[f"filter{name}"] = xy(decades(sigma), filter_factors(sigma, lam))
            frame.marks[f"gain{name}"] = xy(decades(sigma), decades(gains(sigma, lam)))
        cut = decades(knee, 1e-9).item()
        frame.marks["inverse"] = xy(decades(SWEEP[[0, -1]]), decades(1 / SWEEP[[0, -1]]))
        frame.marks["step"] = xy([-10, cut, cut, 60], [0, 0, 1, 1])
        if lam > 0:
            frame.marks |= {"knee": upright(cut), "ceiling": level(-np.log10(2 * knee))}
        frame.readouts |= {
            "phi": fixed(float(filter_factors(probe, lam)), 4),
            "gain": digits(float(gains(probe, lam)), 4),
            "inverse": digits(1 / probe, 4),
            "ceiling": digits(0.5 / knee),
            "dof": fixed(filter_factors(SIGMA, lam).sum(), 1),
        }

    def _picard(self, frame: Frame) -> None:
        along = self.measured() @ U
        truncated = np.where(self.lam * (1 - 1e-5) <= SIGMA**2, along / SIGMA, 0) @ VT
        frame.marks |= {
            "sigmas": xy(ORDER, decades(SIGMA)),
            "along": xy(ORDER, decades(abs(along))),
            "amplified": xy(ORDER, decades(abs(along) / SIGMA)),
            "filtered": xy(ORDER, decades(abs(along) * gains(SIGMA, self.lam))),
            "truncated": xy(PLACES, truncated),
        }
        if self.noise > 0:
            frame.marks["noise_floor"] = level(np.log10(self.noise))
        frame.readouts["truncated_error"] = digits(round(relative_error(truncated), 8))
