"""A blurred, noisy signal to recover: the problem of `filters` and `choose`."""

import numpy as np

from lsqlab.core import gains
from lsqlab.viz.lessons.kit.controls import Draw, noise_level, strength
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.shapes import xy
from lsqlab.viz.lessons.kit.text import digits


def _bump(t: Array, centre: Array | float, width: float) -> Array:
    return np.exp(-0.5 * ((t - centre) / width) ** 2)


UNKNOWNS, SAMPLES, BLUR = 32, 64, 0.04
PLACES = (np.arange(UNKNOWNS) + 0.5) / UNKNOWNS
SENSORS = (np.arange(SAMPLES) + 0.5) / SAMPLES
A = _bump(SENSORS[:, None], PLACES, BLUR) / (UNKNOWNS * BLUR * np.sqrt(2 * np.pi))
TRUTH = _bump(PLACES, 0.22, 0.06) + 0.6 * _bump(PLACES, 0.5, 0.04) + 0.85 * _bump(PLACES, 0.77, 0.05)
U, SIGMA, VT = np.linalg.svd(A, full_matrices=False)
SIGNAL_PANE = Pane(Axis(0, 1, "position"), Axis(-0.45, 1.5, "signal"))
_TYPICAL_SEED = 154


def relative_error(x: Array) -> float:
    return float(np.linalg.norm(x - TRUTH) / np.linalg.norm(TRUTH))


class DeblurLesson(Lesson):
    lam = strength(0.09, 1e-7, 10)
    noise = noise_level(0.05, 0.1)
    draw = Draw()

    def measured(self) -> Array:
        return A @ TRUTH + self.noise * normal(_TYPICAL_SEED + int(self.draw), SAMPLES)

    def recover(self, b: Array, lam: float) -> Array:
        """The ridge answer, a direction at a time."""
        return (gains(SIGMA, lam) * (b @ U)) @ VT

    def draw_signal(self, frame: Frame, lam: float | None) -> None:
        b = self.measured()
        plain = self.recover(b, 0)
        frame.marks |= {"truth": xy(PLACES, TRUTH), "measured": xy(SENSORS, b), "plain": xy(PLACES, plain)}
        frame.readouts["ols_error"] = digits(round(relative_error(plain), 8))
        if lam is not None:
            x = self.recover(b, lam)
            frame.marks["ridge"] = xy(PLACES, x)
            frame.readouts["error"] = digits(round(relative_error(x), 8))
            frame.readouts["bias"] = digits(round(relative_error(self.recover(A @ TRUTH, lam)), 8))
