"""A line through points, with a penalty on its slope."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.viz.lessons.kit.controls import Points, Slider
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Mark, Pane, Scene
from lsqlab.viz.lessons.kit.later import later
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.sample import Sample
from lsqlab.viz.lessons.kit.shapes import straight, xy
from lsqlab.viz.lessons.kit.text import MISSING, fixed, short
from lsqlab.viz.lessons.line.addends import addends
from lsqlab.viz.lessons.line.shapes import bars, repeats, squares, swing
from lsqlab.viz.lessons.shared.line_map import MappedLineLesson
from lsqlab.viz.lessons.shared.ridge_line import Line, Problem

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

ENDS = (("first", 0), ("last", -1))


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

    @kept("points", "weight")
    def point_weights(self) -> Array:
        w = self.weights(self.sample())
        w[self.weighed(self.sample())] *= self.weight
        return w

    @kept("points", "noise", "draw", "weight")
    def problem(self) -> Problem:
        return Problem.of(self.noisy(0, self.noise), self.point_weights())

    def scene(self) -> Scene:
        problem, fit = self.problem(), self.fit_pane()
        flat = Line(0.0, 0.0 if self.penalise_intercept else problem.y_mean, 0.0)
        tallest = (1.15 if self.penalise_intercept else 1.8) * problem.misfit(flat) or 1.0
        squared = Pane(fit.x, fit.y, 1.3 * fit.y.span / fit.x.span)
        ignoring = (
            type(self)(self.slug, preset="outlier", weight=0).solve(0) if self.preset == "outlier" else None
        )
        panes = {
            "fit": squared,
            "plain": squared,
            "cost": self.map_pane(fit, [ignoring] if ignoring else []),
            "bars": Pane(Axis(-0.6, 1.6, ticks={0: "ridge", 1: "least squares"}), Axis(0, tallest, ticks={})),
        }
        return Scene(panes, self.stops())

    def fill(self, frame: Frame) -> None:
        line, plain = self.draw_fit(frame)
        problem, panes = self.problem(), self.cached_scene().panes
        pane, tallest = panes["fit"], panes["bars"].y.high
        self._your_line(frame, problem, pane, tallest)
        if line is None:
            return
        marks, readouts = self.memoize(
            "steady", (problem, self.penalise_intercept), lambda: self._steady(problem, pane, plain)
        )
        frame.marks |= marks
        frame.readouts |= readouts
        frame.marks["squares"] = later(squares, problem, pane, line)
        if pane.x.low <= 0 <= pane.x.high:
            frame.marks["intercept"] = xy(0, line.intercept)
        if plain and not self.penalise_intercept:
            frame.marks |= swing("push", pane, pane.x.high - 0.05 * pane.x.span, plain, line)
        if plain and "push" in frame.marks:
            frame.marks |= swing("lift", pane, 0.0, plain, line)
        self.draw_map(frame, line, plain)
        misfits = [problem.misfit(each) for each in (line, plain) if each]
        self._bars(frame, misfits, [self.penalty(each) for each in (line, plain) if each], tallest)
        if plain:
            self._repeats(frame, problem, pane, line, plain)
        frame.readouts["corner"] = short(problem.total + self.penalise_intercept * self.lam)
        frame.readouts["root_lam"] = short(np.sqrt(self.lam), 3)
        frame.readouts["sign"] = "−" if line.slope < 0 else "+"
        frame.readouts["size"] = fixed(abs(line.slope), 4, pane.y.span / pane.x.span)

    @kept("points", "weight")
    def matrix_entries(self) -> dict[str, str]:
        """The left-hand sides of the normal equations and the stacked system, which noise does not move."""
        x, w = self.sample().x, self.point_weights()
        entries = {"sw": w.sum(), "swx": w @ x, "swxx": w * x @ x}
        for end, i in ENDS:
            entries |= {f"{end}_one": w[i] ** 0.5, f"{end}_x": w[i] ** 0.5 * x[i]}
        return {name: short(value) for name, value in entries.items()}

    def _steady(
        self, problem: Problem, pane: Pane, plain: Line | None
    ) -> tuple[dict[str, Mark], dict[str, str]]:
        """The marks and readouts that λ does not move."""
        sample, w = problem.sample, problem.w
        x, y = sample.x, sample.y
        entries = {"swy": w @ y, "swxy": w * x @ y} | {f"{end}_y": w[i] ** 0.5 * y[i] for end, i in ENDS}
        readouts = self.matrix_entries() | {name: short(value) for name, value in entries.items()}
        readouts["input"], readouts["output"] = ("input", "output") if self.own_data else self.titles()
        marks = {
            "zero": self.memoize("zero", pane, lambda: straight(pane, (0, pane.y.middle), (0, 1))),
            "centre": xy(problem.x_mean, problem.y_mean),
        }
        if self.weight != 1 or self.preset == "outlier":
            marks["weighed"] = xy(x[self.weighed(sample)], y[self.weighed(sample)])
        if plain:
            marks["plain_residuals"] = later(problem.residuals, plain)
            marks["plain_squares"] = later(squares, problem, pane, plain)
        return marks, readouts

    def _repeats(self, frame: Frame, problem: Problem, pane: Pane, line: Line, plain: Line) -> None:
        """What fresh noise, as large as the least-squares misses, would do to each line and its slope."""
        noise = np.sqrt(problem.misfit(plain) / max(int(np.count_nonzero(problem.w)) - 2, 1))
        both, sigma = self.penalise_intercept, np.sqrt(problem.sxx)
        for mark, readout, each, lam in (
            ("repeats", "scatter", line, self.lam),
            ("plain_repeats", "ols_scatter", plain, 0.0),
        ):
            frame.marks[mark] = later(repeats, problem, pane, each, lam, both, noise)
            if not (both and lam):
                scatter = noise * sigma / (problem.sxx + lam)
                frame.readouts[readout] = fixed(scatter, 2, pane.y.span / pane.x.span)

    def _bars(self, frame: Frame, misfits: list[float], penalties: list[float], tallest: float) -> None:
        totals = [misfit + penalty for misfit, penalty in zip(misfits, penalties, strict=True)]
        frame.marks["misfits"] = later(bars, [0.0], misfits, 2 * tallest)
        frame.marks["penalties"] = later(bars, misfits, totals, 2 * tallest)
        for place, (name, total) in enumerate(zip(("total", "plain_total"), totals, strict=False)):
            frame.marks[name] = later(xy, place, min(total, 2 * tallest))
            frame.readouts[name] = fixed(total, 2, tallest / 10)
        frame.readouts["misfit"], frame.readouts["penalty"] = addends(
            misfits[0], penalties[0], frame.readouts["total"]
        )

    def _your_line(self, frame: Frame, problem: Problem, pane: Pane, tallest: float) -> None:
        (x0, y0), (x1, y1) = self.guess
        frame.marks["guess"] = later(xy, [x0, x1], [y0, y1])
        frame.readouts["your_total"] = MISSING
        if x0 != x1:
            yours = Line(x0, y0, (y1 - y0) / (x1 - x0))
            frame.marks["yours"] = later(straight, pane, (x0, y0), (1, yours.slope))
            frame.marks["your_place"] = later(xy, yours.at(self.origin(pane.x)), yours.slope)
            frame.readouts["your_total"] = fixed(problem.misfit(yours) + self.penalty(yours), 2, tallest / 10)

    def working(self) -> tuple[list[str], dict[str, str]]:
        lines, prints = super().working()
        lines += [
            "misfit = w @ (y - intercept - slope * x) ** 2",
            f"penalty = lam * {'(intercept**2 + slope**2)' if self.penalise_intercept else 'slope**2'}",
        ]
        return lines, prints | {"misfit": "misfit", "penalty": "penalty", "total": "misfit + penalty"}
