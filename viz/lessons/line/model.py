"""A line through points, with a penalty on its slope."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.viz.lessons.kit.controls import Points, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.sample import Sample
from lsqlab.viz.lessons.kit.shapes import boxes, straight, strokes, xy
from lsqlab.viz.lessons.kit.text import MISSING, fixed, short
from lsqlab.viz.lessons.line.addends import addends
from lsqlab.viz.lessons.shared.line_map import MappedLineLesson
from lsqlab.viz.lessons.shared.ridge_line import Line, Problem

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

HALF_BAR = 0.32
REPEATS = 20
REPEATS_SEED = 16  # a draw whose scatter is typical


class Model(MappedLineLesson):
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
        tallest = (1.15 if self.penalise_intercept else 1.8) * problem.misfit(flat) or 1.0
        squared = Pane(fit.x, fit.y, 1.3 * fit.y.span / fit.x.span)
        panes = {
            "fit": squared,
            "plain": squared,
            "cost": self.map_pane(fit),
            "bars": Pane(Axis(-0.6, 1.6, ticks={0: "ridge", 1: "least squares"}), Axis(0, tallest, ticks={})),
        }
        return Scene(panes, self.stops())

    def fill(self, frame: Frame) -> None:
        line, plain = self.draw_fit(frame)
        self._your_line(frame)
        if line is None:
            return
        problem, pane = self.problem(), self.stage().panes["fit"]
        marks, readouts = self.recall(
            "steady", (problem, self.penalise_intercept), lambda: self._steady(plain)
        )
        frame.marks |= marks
        frame.readouts |= readouts
        frame.marks["squares"] = self._squares(line)
        if pane.x.low <= 0 <= pane.x.high:
            frame.marks["intercept"] = xy(0, line.intercept)
        if plain:
            frame.marks["repeats"], frame.readouts["scatter"] = self._repeats(line, self.lam, plain)
        self.draw_map(frame, line, plain)
        self._bars(frame, [line, plain] if plain else [line])
        frame.readouts["corner"] = short(problem.total + self.penalise_intercept * self.lam)
        frame.readouts["root_lam"] = short(np.sqrt(self.lam), 3)
        frame.readouts["sign"] = "−" if line.slope < 0 else "+"
        frame.readouts["size"] = fixed(abs(line.slope), 4, pane.y.span / pane.x.span)

    def _steady(self, plain: Line | None) -> tuple[dict[str, Mark], dict[str, str]]:
        """The marks and readouts that λ does not move."""
        problem, pane = self.problem(), self.stage().panes["fit"]
        sample, w = problem.sample, problem.w
        x, y, wx, root = sample.x, sample.y, w * sample.x, np.sqrt(w)
        entries = {"sw": problem.total, "swx": wx.sum(), "swxx": wx @ x, "swy": w @ y, "swxy": wx @ y}
        for end, i in (("first", 0), ("last", -1)):
            entries |= {f"{end}_one": root[i], f"{end}_x": root[i] * x[i], f"{end}_y": root[i] * y[i]}
        readouts = {name: short(value) for name, value in entries.items()}
        readouts["input"], readouts["output"] = ("x", "y") if self.own_data else self.titles()
        marks = {
            "zero": straight(pane, (0, pane.y.middle), (0, 1)),
            "centre": xy(problem.x_mean, problem.y_mean),
        }
        if self.weight != 1 or self.preset == "outlier":
            marks["weighed"] = xy(x[self.weighed(sample)], y[self.weighed(sample)])
        if plain:
            marks |= {"plain_residuals": self.residuals(plain), "plain_squares": self._squares(plain)}
            marks["plain_repeats"], readouts["ols_scatter"] = self._repeats(plain, 0, plain)
        return marks, readouts

    def _squares(self, line: Line) -> Mark:
        sample, aspect = self.problem().sample, self.stage().panes["fit"].aspect
        x, y = sample.spread(sample.x), sample.spread(sample.y)
        side = (y - line.at(x)) / aspect * (-1 if line.slope >= 0 else 1)
        return boxes(x, x + side, y, line.at(x))

    def _repeats(self, line: Line, lam: float, plain: Line) -> tuple[Mark, str]:
        """The lines that fresh noise as large as the least-squares misses gives, and their slopes' deviation."""
        problem, pane = self.problem(), self.stage().panes["fit"]
        spare = np.count_nonzero(problem.w) - 2
        noise = self.recall("noise", problem, lambda: np.sqrt(problem.misfit(plain) / max(spare, 1)))
        # Columns of `response`: how a unit of noise in each of the two rows moves the height and the slope.
        rows = self.stacked_rows(pane.x.middle, lam) / [1, pane.x.span]
        response = noise * np.linalg.lstsq(rows, np.eye(4, 2), rcond=0)[0] / [[1], [pane.x.span]]
        lifts, tilts = response @ normal(REPEATS_SEED, 2, REPEATS)
        ends = pane.x.middle + pane.x.span * np.array([-2, 2])
        fan = strokes([*ends], [line.at(x) + lifts + tilts * (x - pane.x.middle) for x in ends])
        return fan, fixed(np.hypot(*response[1]), 2, pane.y.span / pane.x.span)

    def _cost_text(self, cost: float) -> str:
        return fixed(cost, 2, self.stage().panes["bars"].y.high / 10)

    def _bars(self, frame: Frame, lines: list[Line]) -> None:
        misfit = np.array([self.problem().misfit(line) for line in lines])
        total = misfit + [self.penalty(line) for line in lines]
        place, roof = np.arange(len(lines)), 2 * self.stage().panes["bars"].y.high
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
            yours, pane = Line(x0, y0, (y1 - y0) / (x1 - x0)), self.stage().panes["fit"]
            frame.marks["yours"] = straight(pane, (x0, y0), (1, yours.slope))
            frame.marks["your_place"] = xy(yours.at(self.origin(pane.x)), yours.slope)
            frame.readouts["your_total"] = self._cost_text(self.problem().misfit(yours) + self.penalty(yours))

    def working(self) -> tuple[list[str], dict[str, str]]:
        lines, prints = super().working()
        lines += [
            "misfit = w @ (y - intercept - slope * x) ** 2",
            f"penalty = lam * {'(intercept**2 + slope**2)' if self.penalise_intercept else 'slope**2'}",
        ]
        return lines, prints | {"misfit": "misfit", "penalty": "penalty", "total": "misfit + penalty"}
