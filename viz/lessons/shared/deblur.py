"""A blurred, noisy signal to recover: the problem of `filters` and `choose`."""

import numpy as np

from lsqlab.core import gains
from lsqlab.viz.lessons.kit.controls import Draw, noise_level, strength
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.saving import python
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
SIGNAL_PANE = Pane(Axis(0, 1, ticks={}), Axis(-0.25, 1.25))
_TYPICAL_SEED = 154
_THIRD_PEAK = 24


def relative_error(x: Array, truth: Array = TRUTH) -> float:
    """Rounded, so that an exact answer reads 0 on every machine."""
    return round(float(np.linalg.norm(x - truth) / np.linalg.norm(truth)), 10)


def recover(b: Array, lam: Array | float) -> Array:
    """The ridge answer, a direction at a time. Rows of `b`, or a column of λ, give rows of answers."""
    return (gains(SIGMA, lam) * (b @ U)) @ VT


class DeblurLesson(Lesson):
    lam = strength(0.09, 1e-7, 10)
    noise = noise_level(0.05, 0.1)
    draw = Draw()

    def unit_noise(self, *shape: int) -> Array:
        """This draw, at a standard deviation of 1. A larger shape begins with the same values."""
        return normal(_TYPICAL_SEED + int(self.draw), *shape)

    def measured(self) -> Array:
        return A @ TRUTH + self.noise * self.unit_noise(SAMPLES)

    @kept("noise", "draw")
    def _unpenalised(self) -> tuple[dict[str, Mark], str]:
        b = self.measured()
        plain = recover(b, 0)
        marks = {"truth": xy(PLACES, TRUTH), "measured": xy(SENSORS, b), "plain": xy(PLACES, plain)}
        return marks, digits(relative_error(plain))

    def draw_signal(self, frame: Frame, lam: float | None, best: float) -> None:
        """An answer that is far too flat has the one at the `best` λ drawn beside it."""
        marks, frame.readouts["ols_error"] = self._unpenalised()
        frame.marks |= marks
        if lam is not None:
            x, noiseless = recover(np.array([marks["measured"]["y"], A @ TRUTH]), lam)
            frame.marks["ridge"] = xy(PLACES, x)
            frame.readouts["error"] = digits(error := relative_error(x))
            if lam > best and error > 3 * relative_error(ideal := recover(marks["measured"]["y"], best)):
                frame.marks["ideal"] = xy(PLACES, ideal)
                frame.marks["ideal_top"] = xy(PLACES[_THIRD_PEAK], ideal[_THIRD_PEAK])
            frame.readouts["bias"] = digits(relative_error(noiseless))

    def columns(self) -> dict[str, Array]:
        marks = self.frame().marks
        curves = {"truth": "truth", "ridge": "ridge", "least squares": "plain"}
        return {
            "position of reading": SENSORS,
            "reading": self.measured(),
            "position": PLACES,
            **{title: marks[mark]["y"] for title, mark in curves.items() if mark in marks},
        }

    def signal_recipe(self, lam: float | None, lines: list[str], prints: dict[str, str]) -> str:
        """A script that sets up `A`, `b`, `truth`, `noise`, `lam` and `error(x)` for these further lines."""
        setting = [
            f"b = np.array({self.measured().tolist()})",
            f"sensors = (np.arange({SAMPLES}) + 0.5) / {SAMPLES}",
            f"places = (np.arange({UNKNOWNS}) + 0.5) / {UNKNOWNS}",
            f"A = np.exp(-0.5 * ((sensors[:, None] - places) / {BLUR}) ** 2)",
            f"A /= {UNKNOWNS} * {BLUR} * np.sqrt(2 * np.pi)",
            "",
            "def error(x):",
            "    return np.linalg.norm(x - truth, axis=-1) / np.linalg.norm(truth)",
            "",
        ]
        errors = {
            "error": "error(ridge(A, b, lam).x)",
            "ols_error": "error(ridge(A, b, 0).x)",
            "bias": "error(ridge(A, A @ truth, lam).x)",
        }
        return python(
            self, {"truth": TRUTH, "noise": self.noise, "lam": lam}, setting + lines, errors | prints
        )
