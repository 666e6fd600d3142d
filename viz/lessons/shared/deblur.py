"""A blurred, noisy signal to recover: the problem of `filters` and `choose`."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsqlab.core import gains
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Pane, digits, normal, python_script, xy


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


def errors(b: Array, lams: ArrayLike, truth: Array = TRUTH) -> Array:
    """The answer's distance from `truth` at each λ, as a share of the true signal's size."""
    amounts = gains(SIGMA, np.reshape(lams, (-1, 1))) * (b @ U)  # the waves are orthonormal
    return np.linalg.norm(amounts - VT @ truth, axis=1) / np.linalg.norm(TRUTH)


def best_lam(b: Array, lams: ArrayLike) -> tuple[float, float]:
    """The λ among these with the least error, and that error."""
    each = errors(b, lams)
    return float(np.ravel(lams)[each.argmin()]), each.min()


def unit_noise(draw: int, *shape: int) -> Array:
    """This draw, at a standard deviation of 1. A larger shape begins with the same values."""
    return normal(_TYPICAL_SEED + int(draw), *shape)


def measure(noise: float, draw: int) -> Array:
    return A @ TRUTH + noise * unit_noise(draw, SAMPLES)


def draw_signal(frame: Frame, b: Array, lam: float | None, best: float) -> None:
    """An answer that is far too flat has the one at the `best` λ drawn beside it."""
    plain = recover(b, 0)
    frame.marks |= {"truth": xy(PLACES, TRUTH), "measured": xy(SENSORS, b), "plain": xy(PLACES, plain)}
    frame.readouts["ols_error"] = digits(relative_error(plain))
    if lam is not None:
        x, noiseless = recover(np.array([b, A @ TRUTH]), lam)
        frame.marks["ridge"] = xy(PLACES, x)
        frame.readouts["error"] = digits(error := relative_error(x))
        if lam > best and error > 3 * relative_error(ideal := recover(b, best)):
            frame.marks["ideal"] = xy(PLACES, ideal)
            frame.marks["ideal_top"] = xy(PLACES[_THIRD_PEAK], ideal[_THIRD_PEAK])
        frame.readouts["bias"] = digits(relative_error(noiseless))


def columns(frame: Frame) -> dict[str, Array]:
    """The readings and the curves that `draw_signal` drew."""
    marks, titles = frame.marks, {"truth": "truth", "ridge": "ridge", "plain": "least squares"}
    places = {"position of reading": SENSORS, "reading": marks["measured"]["y"], "position": PLACES}
    return places | {title: marks[mark]["y"] for mark, title in titles.items() if mark in marks}


def recipe(lesson: Lesson, b: Array, given: dict[str, Any], lines: list[str], prints: dict[str, str]) -> str:
    """A script that sets up `A`, `b`, `truth` and `error(x)` for these lines. `given` must hold `lam`."""
    setting = [
        f"b = np.array({b.tolist()})",
        f"sensors = (np.arange({SAMPLES}) + 0.5) / {SAMPLES}",
        f"places = (np.arange({UNKNOWNS}) + 0.5) / {UNKNOWNS}",
        f"A = np.exp(-0.5 * ((sensors[:, None] - places) / {BLUR}) ** 2)",
        f"A /= {UNKNOWNS} * {BLUR} * np.sqrt(2 * np.pi)",
        "",
        "def error(x):",
        "    return np.linalg.norm(x - truth, axis=-1) / np.linalg.norm(truth)",
        "",
    ]
    usual = {
        "error": "error(ridge(A, b, lam).x)",
        "ols_error": "error(ridge(A, b, 0).x)",
        "bias": "error(ridge(A, A @ truth, lam).x)",
    }
    return python_script(lesson, {"truth": TRUTH} | given, setting + lines, usual | prints)
