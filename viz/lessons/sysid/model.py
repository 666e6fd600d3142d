"""Identifying a dynamic system from a noisy input and a noisy output."""

import numpy as np

from lsqlab.core import simulate_arx
from lsqlab.viz.lessons.kit.controls import Choice, Draw, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.shapes import curves, heat_map, strokes, xy
from lsqlab.viz.lessons.kit.text import fixed
from lsqlab.viz.lessons.sysid.experiment import LONGEST, REPEATS, SYSTEMS, estimates, records

STEP = np.ones(30)
FIRST_ROW, ROWS, RECORD_SHOWN, RESPONSES = 16, 10, 60, 6
SOME_FAILED = "{count} of the fits had no answer and are left out. Lower the noise, or take a longer record."


def _response(parameters: Array) -> Array:
    """An unstable model's response would only fill the plot with stripes, and is left out."""
    a, b = parameters[:-1], parameters[-1:]
    return simulate_arx(a, b, STEP) if np.abs(np.roots([1, *-a])).max() < 1 else np.nan * STEP


class Model(Lesson):
    noise = Slider(0.2, bounds=(0, 0.5), label="Noise", doc="on input and output")
    length = Slider(200, bounds=(40, LONGEST), step=1, label="Record length")
    sample = Slider(20, bounds=(FIRST_ROW - 2, FIRST_ROW + ROWS - 1), step=1, play=True, label="Lit sample")
    order = Choice(objects={"Second order": "second", "First order": "first"}, label="System")
    signal = Choice(objects={"Square wave": "square", "White": "white"}, label="Input")
    draw = Draw()

    scene_on = ("order",)

    def scene(self) -> Scene:
        second = self.order == "second"
        names = ["y[k]", "y[k−1]", *["y[k−2]"] * second, "u[k−1]"]
        rows = {-row: str(FIRST_ROW + row) for row in range(ROWS)}
        panes = {
            "clouds": Pane(Axis(0.3, 1.9, "a₁"), Axis(-1.1, 0.45, "a₂"))
            if second
            else Pane(Axis(0.5, 0.92, "a₁"), Axis(0.1, 0.42, "b")),
            "near": Pane(Axis(1.3, 1.72, "a₁"), Axis(-0.86, -0.55, "a₂"))
            if second
            else Pane(Axis(0.74, 0.86, "a₁"), Axis(0.16, 0.24, "b")),
            "responses": Pane(Axis(0, len(STEP) - 1, "time"), Axis(-0.05, 1.7, "output")),
            "record": Pane(Axis(0, RECORD_SHOWN - 1, "time k"), Axis(-2.3, 2.3)),
            "matrix": Pane(
                Axis(-0.5, len(names) - 0.5, ticks=dict(enumerate(names))),
                Axis(0.5 - ROWS, 0.5, "row k", ticks=rows),
            ),
        }
        return Scene(panes, {"noise": [0, 0.05, 0.1, 0.2, 0.3], "length": [50, 100, 200, 400]})

    def fill(self, frame: Frame) -> None:
        experiment = (self.order, self.signal, self.noise, int(self.length), int(self.draw))
        truth, found = np.concatenate(SYSTEMS[self.order]), estimates(*experiment)
        time = np.arange(len(STEP))
        frame.marks |= {"truth": xy(*truth[:2]), "true_response": xy(time, _response(truth))}
        frame.readouts["true_a1"] = fixed(truth[0], 2)
        failures = 0
        for method, rows in found.items():
            good = rows[np.isfinite(rows[:, 0])]
            failures += REPEATS - len(good)
            if len(good):
                frame.marks[method] = xy(*good[np.argsort(good[:, 0].round(9)), :2].T)
                frame.marks[f"{method}_responses"] = curves(
                    time, np.array([_response(row) for row in good[:RESPONSES]])
                )
                frame.readouts[f"{method}_a1"] = (
                    f"{fixed(good[:, 0].mean(), 2)} ± {fixed(good[:, 0].std(), 3)}"
                )
        drawn = sum(
            np.isfinite(frame.marks[name]["y"][:: len(STEP) + 1]).sum()
            for name in frame.marks
            if name.endswith("_responses")
        )
        unstable = len(found) * RESPONSES - drawn
        frame.readouts["unstable"] = f": {unstable} unstable" if unstable else ""
        if failures:
            frame.status = SOME_FAILED.format(count=failures)
        u, y = records(*experiment)[0]
        self._record(frame, u, y, len(truth) - 1)

    def _record(self, frame: Frame, u: Array, y: Array, na: int) -> None:
        time, lit = np.arange(min(len(u), RECORD_SHOWN)), int(self.sample)
        k, lags = FIRST_ROW + np.arange(ROWS), np.arange(na + 1)
        matrix = np.column_stack([y[k[:, None] - lags], u[k - 1]])
        row, column = np.nonzero(k[:, None] - lags == lit)
        frame.marks |= {
            "input": xy(time, u[time]),
            "output": xy(time, y[time]),
            "lit": xy(lit, y[lit]),
            "matrix": heat_map(np.clip(matrix / 2.2, -1, 1)),
            "lit_cells": strokes(
                [column + 0.46 * s for s in (-1, 1, 1, -1, -1)], [0.42 * s - row for s in (-1, -1, 1, 1, -1)]
            ),
        }
