"""A line through points, with a penalty on its slope."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.viz.lessons.kit.controls import Points, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import Sample
from lsqlab.viz.lessons.kit.shapes import boxes, straight, xy
from lsqlab.viz.lessons.kit.text import MISSING, fixed, short
from lsqlab.viz.lessons.line.addends import addends
from lsqlab.viz.lessons.shared.ridge_line import Line, Problem, RidgeLineLesson

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

HALF_BAR = 0.32


class Model(RidgeLineLesson):
    weight = Slider(1, bounds=(0, 100), softbounds=(0, 3), step=0.25, label="Last point's weight")
    guess = Points(((0.5, 5.5), (6.5, 3.0)), fixed=2, label="Your line, end")

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        x, height = data.x[:, 0], data.y.mean()
        return super().data_values(data) | {"guess": ((x.min(), height), (x.max(), height))}

    def weighed(self, sample: Sample) -> Array:
        """Where the example's last point is in the sample. Adding or removing points picks no other."""
        if not sample.slots:
            return np.arange(len(sample.x))[-1:]
        own = len(self.preset_values(self.preset)["points"])
        return np.flatnonzero(sample.rows == min(own, sample.slots) - 1)

    def weights(self, sample: Sample) -> Array:
        w = super().weights(sample)
        w[self.weighed(sample)] *= self.weight
        return w

    @kept("points", "noise", "draw", "weight")
    def problem(self) -> Problem:
        sample = self.noisy(0, self.noise)
        return Problem.of(sample, self.weights(sample))

    def scene(self) -> Scene:
        problem, fit = self.problem(), self.fit_pane()
        flat = Line(0.0, 0.0 if self.penalise_intercept else problem.y_mean, 0.0)
        bars = Axis(-0.6, 1.6, ticks={0: "ridge", 1: "LS"})
        panes = {
            "fit": Pane(fit.x, fit.y, 1.5 * fit.y.span / fit.x.span),
            "cost": Pane(
                bars,
                Axis(0, (1.15 if self.penalise_intercept else 1.8) * problem.misfit(flat) or 1.0, ticks={}),
            ),
        }
        return Scene(panes, self.stops())

    def fill(self, frame: Frame) -> None:
        line, plain = self.draw_fit(frame)
        self._your_line(frame)
        if line is None:
            return
        problem, pane = self.problem(), self.stage().panes["fit"]
        x, y = problem.sample.spread(problem.sample.x), problem.sample.spread(problem.sample.y)
        side = (y - line.at(x)) / pane.aspect * (-1 if line.slope >= 0 else 1)
        if pane.x.low <= 0 <= pane.x.high:
            frame.marks["intercept"] = xy(0, line.intercept)
        frame.marks["squares"] = boxes(x, x + side, y, line.at(x))
        self._bars(frame, [line, plain] if plain else [line])
        self._equations(frame, line)

    def _cost_text(self, cost: float) -> str:
        return fixed(cost, 2, self.stage().panes["cost"].y.high / 10)

    def _bars(self, frame: Frame, lines: list[Line]) -> None:
        misfit = np.array([self.problem().misfit(line) for line in lines])
        total = misfit + [self.penalty(line) for line in lines]
        place, roof = np.arange(len(lines)), 2 * self.stage().panes["cost"].y.high
        top = np.minimum(total, roof)
        frame.marks["misfits"] = boxes(place - HALF_BAR, place + HALF_BAR, 0, np.minimum(misfit, roof))
        frame.marks["penalties"] = boxes(place - HALF_BAR, place + HALF_BAR, np.minimum(misfit, roof), top)
        for i, name in enumerate(["total", "plain_total"][: len(lines)]):
            frame.marks[name], frame.readouts[name] = xy(i, top[i]), self._cost_text(total[i])
        frame.readouts["misfit"], frame.readouts["penalty"] = addends(
            misfit[0], self.penalty(lines[0]), frame.readouts["total"]
        )

    def _your_line(self, frame: Frame) -> None:
        (x0, y0), (x1, y1) = self.guess
        frame.marks["guess"] = xy([x0, x1], [y0, y1])
        frame.readouts["your_total"] = MISSING
        if x0 != x1:
            yours = Line(x0, y0, (y1 - y0) / (x1 - x0))
            frame.marks["yours"] = straight(self.stage().panes["fit"], (x0, y0), (1, yours.slope))
            frame.readouts["your_total"] = self._cost_text(self.problem().misfit(yours) + self.penalty(yours))

    def _equations(self, frame: Frame, line: Line) -> None:
        problem = self.problem()
        x, y, wx = problem.sample.x, problem.sample.y, problem.w * problem.sample.x
        sums = {"sw": problem.total, "swx": wx.sum(), "swxx": wx @ x, "swy": problem.w @ y, "swxy": wx @ y}
        frame.readouts |= {name: short(value) for name, value in sums.items()}
        frame.readouts["root_lam"] = short(np.sqrt(self.lam), 3)
        frame.readouts["sign"] = "−" if line.slope < 0 else "+"
        frame.readouts["size"] = frame.readouts["slope"].lstrip("-")
