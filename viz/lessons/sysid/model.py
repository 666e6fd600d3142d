"""Identifying a dynamic system from a noisy input and a noisy output."""

from functools import lru_cache

import numpy as np

from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Pane, Scene

from .experiment import (
    LONGEST,
    METHODS,
    REPEATS,
    RESPONSE_LENGTH,
    SYSTEMS,
    estimates,
    records,
    response,
)

FIRST_ROW, ROWS, RECORD_SHOWN, RESPONSES = 16, 10, 60, 6
LANES = dict(zip(METHODS, (2.0, 1.0, 0.0), strict=True))
"""Each method has a strip of its own, centred at this height."""
SOME_FAILED = "{count} of the fits had no answer and are left out. Lower the noise, or take a longer record."
RECIPE = """\
from lsqlab.core import NoAnswer
from lsqlab.viz.lessons.sysid.experiment import records

experiments = records(order, signal, noise, length, draw)  # a noisy (u, y) for each repeat
a1 = {"ls": [], "tls": [], "structured": []}
for method, found in a1.items():
    for u, y in experiments:
        try:
            found.append(identify_arx(u, y, len(true_a), 1, method=method).a[0])
        except NoAnswer:  # this record has no answer
            pass"""


@lru_cache(maxsize=128)
def _comparison(order: str, signal: str, noise: float, length: int, draw: int) -> Frame:
    """The three methods side by side. It is shared between visitors, so nothing may change it."""
    frame, truth = Frame(), np.concatenate(SYSTEMS[order])
    time, true_response = np.arange(RESPONSE_LENGTH), response(truth)
    frame.marks |= {"truth": kit.xy(*truth[:2]), "true_a1": kit.upright(truth[0])}
    frame.marks |= {
        f"{name}_truth": kit.xy(time, _in_lane(true_response, lane)) for name, lane in LANES.items()
    }
    frame.readouts["true_a1"] = kit.fixed(truth[0], 2)
    failures, unstable = 0, len(METHODS) * RESPONSES
    for method, rows in estimates(order, signal, noise, length, draw).items():
        good = rows[np.isfinite(rows[:, 0])]
        failures += REPEATS - len(good)
        if len(good):
            responses = np.array([response(row) for row in good[:RESPONSES]])
            unstable -= np.isfinite(responses[:, 0]).sum()
            frame.marks[f"{method}_responses"] = kit.curves(time, _in_lane(responses, LANES[method]))
            _estimates(frame, method, good, truth[0])
    frame.readouts["unstable"] = f": {unstable} unstable" if unstable else ""
    frame.status = SOME_FAILED.format(count=failures) if failures else ""
    return frame


def _in_lane(output: Array, lane: float) -> Array:
    return lane - 0.42 + 0.55 * output


def _estimates(frame: Frame, method: str, rows: Array, truth: float) -> None:
    a1, lane = rows[:, 0], LANES[method]
    mean, spread = kit.fixed(a1.mean(), 2), kit.fixed(a1.std(), 3)
    frame.marks |= {
        method: kit.xy(*rows[:, :2].T),
        f"{method}_strip": kit.xy(a1, lane + np.linspace(-0.27, 0.15, len(a1))),
        f"{method}_name": kit.xy(a1.min(), lane + 0.21),
    }
    frame.readouts |= {
        f"{method}_mean": mean,
        f"{method}_spread": spread,
        f"{method}_a1": f"{mean} ± {spread}",
    }
    if method == "ls":
        frame.readouts["ls_bias"] = kit.fixed(abs(truth - a1.mean()), 2)
        if truth - a1.mean() > 2 * a1.std() + 1e-6:
            frame.marks["bias"] = kit.arrows((truth, lane - 0.42), (a1.mean(), lane - 0.42))
            frame.marks["bias_name"] = kit.xy((truth + a1.mean()) / 2, lane - 0.38)


class Model(Lesson):
    noise = kit.Slider(0.2, bounds=(0, 0.5), label="Noise", doc="on input and output")
    length = kit.Slider(200, bounds=(40, LONGEST), step=1, label="Record length")
    sample = kit.Slider(20, bounds=(FIRST_ROW - 2, FIRST_ROW + ROWS - 1), step=1, play=True, label="Sample")
    order = kit.Choice(objects={"Second order": "second", "First order": "first"}, label="System")
    signal = kit.Choice(objects={"Square wave": "square", "White": "white"}, label="Input")
    draw = kit.Draw()

    scene_on = ("order", "signal")

    def experiment(self) -> tuple[str, str, float, int, int]:
        return self.order, self.signal, self.noise, int(self.length), int(self.draw)

    def scene(self) -> Scene:
        second = self.order == "second"
        names = ["out[𝑘]", "out[𝑘−1]", *["out[𝑘−2]"] * second, "in[𝑘−1]"]
        rows = {-row: str(FIRST_ROW + row) for row in range(ROWS)}
        a1 = Axis(*((0.2, 1.9) if second else (0.45, 0.92)), "𝑥₁, the coefficient of the last output")
        lanes = Axis(-0.5, 2.7, ticks={})
        panes = {
            "strips": Pane(a1, lanes),
            "responses": Pane(Axis(0, RESPONSE_LENGTH - 1, "time"), lanes),
            "clouds": Pane(a1, Axis(-1.1, 0.45, "𝑥₂") if second else Axis(0.1, 0.42, "𝑥₂")),
            "near": Pane(Axis(1.3, 1.76, "𝑥₁"), Axis(-0.92, -0.52, "𝑥₂"))
            if second
            else Pane(Axis(0.72, 0.88, "𝑥₁"), Axis(0.14, 0.26, "𝑥₂")),
            "record": Pane(Axis(0, RECORD_SHOWN - 1, "time 𝑘"), Axis(-2.3, 2.3)),
            "matrix": Pane(
                Axis(-0.5, len(names) - 0.5, ticks=dict(enumerate(names))),
                Axis(0.5 - ROWS, 0.5, "row 𝑘", ticks=rows),
            ),
        }
        return Scene(panes, {"noise": [0, 0.05, 0.1, 0.2, 0.3], "length": [50, 100, 200, 400]})

    def fill(self, frame: Frame) -> None:
        comparison = _comparison(*self.experiment())
        frame.marks |= comparison.marks
        frame.readouts |= comparison.readouts
        frame.status = comparison.status
        self._record(frame, *records(*self.experiment())[0])

    def _record(self, frame: Frame, u: Array, y: Array) -> None:
        a, b = SYSTEMS[self.order]
        time, lit = np.arange(min(len(u), RECORD_SHOWN)), int(self.sample)
        k, lags = FIRST_ROW + np.arange(ROWS), np.arange(len(a) + 1)
        matrix = np.column_stack([y[k[:, None] - lags], u[k - 1]])
        row, column = np.nonzero(k[:, None] - lags == lit)
        frame.marks |= {
            "input": kit.xy(time, u[time]),
            "output": kit.xy(time, y[time]),
            "lit": kit.xy(lit, y[lit]),
            "matrix": kit.heat_map(np.clip(matrix / 6, -1, 1)),
            "entries": kit.xy(np.arange(len(lags) + 1), FIRST_ROW - k[:, None], value=matrix.round(2)),
            "lit_cells": kit.strokes(
                [column + 0.46 * s for s in (-1, 1, 1, -1, -1)], [0.42 * s - row for s in (-1, -1, 1, 1, -1)]
            ),
        }
        # The true model's equation at the lit sample, taken alone.
        entries = np.concatenate([[-1], a, b])
        miss = entries @ np.append(y[lit - lags], u[lit - 1])
        frame.readouts |= {
            "row_miss": kit.fixed(miss, 3),
            "row_square": kit.fixed(miss**2, 3),
            "row_cost": kit.fixed(miss**2 / (entries @ entries), 3),
            "row_cost_of_inputs": kit.fixed(miss**2 / (entries[1:] @ entries[1:]), 3),
        }

    def recipe(self) -> str:
        names = ("order", "signal", "noise", "length", "draw")
        given = dict(zip(names, self.experiment(), strict=True), true_a=SYSTEMS[self.order][0])
        prints = {"true_a1": "true_a[0]", "ls_bias": 'abs(true_a[0] - np.mean(a1["ls"]))'}
        for method in METHODS:
            prints[f"{method}_mean"] = f'np.mean(a1["{method}"])'
            prints[f"{method}_spread"] = f'np.std(a1["{method}"])'
        return kit.python_script(self, given, [RECIPE], prints)
