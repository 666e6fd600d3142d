"""A line through points, with a penalty on its slope."""

from typing import Any

import numpy as np

from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared.line_map import draw_map, map_pane, origin_of
from lsqlab.viz.lessons.shared.lines import wedge
from lsqlab.viz.lessons.shared.points import Sample, sample_of
from lsqlab.viz.lessons.shared.ridge_line import SIX_POINTS, TITLES, Line, RidgeLine, opening_values

from .addends import addends
from .shapes import bars, change_arrow, repeats, right_end, squares

SEED = 11  # its first draw is a typical one
ENDS = (("first", 0), ("last", -1))


class Model(Lesson):
    points = kit.Points(SIX_POINTS, label="Point")
    draw = kit.Draw()
    lam = kit.strength(17.5, 0.1, 1e4)
    noise = kit.noise_level(0, 1, "Extra noise")
    penalise_intercept = kit.Switch(False, label="Penalise the intercept too")
    weight = kit.Slider(1, bounds=(0, 100), softbounds=(0, 3), step=0.25, label="Last point's weight")
    guess = kit.Points(((0.5, 5.5), (6.5, 3.0)), fixed=2, label="Your line, end")

    def data_values(self, data: Dataset) -> dict[str, Any]:
        x, height = data.x[:, 0], data.y.mean()
        return opening_values(data) | {"guess": ((x.min(), height), (x.max(), height))}

    def rows_fitted(self) -> int:
        return len(sample_of(self).x) if self.own_data else 0

    def remark(self) -> str:
        return sample_of(self).remark()

    def last_point(self, sample: Sample) -> Array:
        """Where the example's last point is in the sample. Adding or removing points picks no other."""
        if not sample.slots:
            return np.arange(len(sample.x))[-1:]
        return np.flatnonzero(sample.rows == min(sample.original, sample.slots) - 1)

    @kit.kept("points", "weight")
    def point_weights(self) -> Array:
        w = sample_of(self).weights()
        w[self.last_point(sample_of(self))] *= self.weight
        return w

    @kit.kept("points", "noise", "draw", "weight", "penalise_intercept")
    def problem(self) -> RidgeLine:
        sample = sample_of(self).noisy(0, self.noise, SEED + self.draw)
        return RidgeLine.of(sample, self.point_weights(), self.penalise_intercept)

    def penalty(self, line: Line) -> float:
        return self.lam * (np.square(line.slope) + self.penalise_intercept * np.square(line.intercept))

    def scene(self) -> Scene:
        problem, fit = self.problem(), self.problem().pane()
        flat = Line(0.0, 0.0 if self.penalise_intercept else problem.y_mean, 0.0)
        tallest = (1.15 if self.penalise_intercept else 1.8) * problem.misfit(flat) or 1.0
        squared = Pane(fit.x, fit.y, 1.3 * fit.y.span / fit.x.span)
        ignoring = (
            type(self)(self.slug, preset="outlier", weight=0).problem().plain
            if self.preset == "outlier"
            else None
        )
        panes = {
            "fit": squared,
            "plain": squared,
            "cost": map_pane(problem, [ignoring] if ignoring else []),
            "bars": Pane(Axis(-0.6, 1.6, ticks={0: "ridge", 1: "least squares"}), Axis(0, tallest, ticks={})),
        }
        return Scene(panes, problem.stops())

    def fill(self, frame: Frame) -> None:
        problem, panes = self.problem(), self.cached_scene().panes
        pane, tallest = panes["fit"], panes["bars"].y.high
        line = problem.draw(frame, pane, self.lam)
        self._your_line(frame, problem, pane, tallest)
        if line is None:
            return
        plain = problem.plain
        marks, readouts = self.memoize("static", problem, lambda: self._static_part(problem, pane, plain))
        frame.marks |= marks
        frame.readouts |= readouts
        frame.marks["squares"] = kit.later(squares, problem, pane, line)
        if pane.x.low <= 0 <= pane.x.high:
            frame.marks["intercept"] = kit.xy(0, line.intercept)
        if plain and not self.penalise_intercept:
            frame.marks |= change_arrow("push", pane, right_end(pane, plain), plain, line)
        if plain and "push" in frame.marks:
            frame.marks["turned"] = wedge(frame.marks["plain"], frame.marks["ridge"])
            frame.marks |= change_arrow("lift", pane, 0.0, plain, line)
        draw_map(self, frame, problem, self.lam, line)
        misfits = [problem.misfit(each) for each in (line, plain) if each]
        self._bars(frame, misfits, [self.penalty(each) for each in (line, plain) if each], tallest)
        if plain:
            self._repeats(frame, problem, pane, line, plain)
        frame.readouts["corner"] = kit.short(problem.total + self.penalise_intercept * self.lam)
        frame.readouts["root_lam"] = kit.short(np.sqrt(self.lam), 3)
        frame.readouts["sign"] = "−" if line.slope < 0 else "+"
        frame.readouts["size"] = problem.short(abs(line.slope), pane.y.span / pane.x.span)

    @kit.kept("points", "weight")
    def matrix_entries(self) -> dict[str, str]:
        """The left-hand sides of the normal equations and the stacked system, which noise does not move."""
        x, w = sample_of(self).x, self.point_weights()
        entries = {"sw": w.sum(), "swx": w @ x, "swxx": w * x @ x}
        for end, i in ENDS:
            entries |= {f"{end}_one": w[i] ** 0.5, f"{end}_x": w[i] ** 0.5 * x[i]}
        return {name: kit.short(value) for name, value in entries.items()}

    def _static_part(
        self, problem: RidgeLine, pane: Pane, plain: Line | None
    ) -> tuple[dict[str, Mark], dict[str, str]]:
        """The marks and readouts that λ does not move."""
        sample, w = problem.sample, problem.w
        x, y = sample.x, sample.y
        entries = {"swy": w @ y, "swxy": w * x @ y} | {f"{end}_y": w[i] ** 0.5 * y[i] for end, i in ENDS}
        readouts = self.matrix_entries() | {name: kit.short(value) for name, value in entries.items()}
        readouts["input"], readouts["output"] = ("input", "output") if self.own_data else TITLES
        marks = {
            "zero": self.memoize("zero", pane, lambda: kit.straight(pane, (0, pane.y.middle), (0, 1))),
            "centre": kit.xy(problem.x_mean, problem.y_mean),
        }
        if self.weight != 1 or self.preset == "outlier":
            marks["weighed"] = kit.xy(x[self.last_point(sample)], y[self.last_point(sample)])
        if plain:
            marks["plain_residuals"] = kit.later(problem.residuals, plain)
            marks["plain_squares"] = kit.later(squares, problem, pane, plain)
        return marks, readouts

    def _repeats(self, frame: Frame, problem: RidgeLine, pane: Pane, line: Line, plain: Line) -> None:
        """What fresh noise, as large as the least-squares misses, would do to each line and its slope."""
        noise = np.sqrt(problem.misfit(plain) / max(int(np.count_nonzero(problem.w)) - 2, 1))
        both, sigma = self.penalise_intercept, np.sqrt(problem.sxx)
        for mark, readout, each, lam in (
            ("repeats", "scatter", line, self.lam),
            ("plain_repeats", "ols_scatter", plain, 0.0),
        ):
            frame.marks[mark] = kit.later(repeats, problem, pane, each, lam, noise)
            if not (both and lam):
                scatter = noise * sigma / (problem.sxx + lam)
                frame.readouts[readout] = kit.fixed(scatter, 2, pane.y.span / pane.x.span)

    def _bars(self, frame: Frame, misfits: list[float], penalties: list[float], tallest: float) -> None:
        totals = [misfit + penalty for misfit, penalty in zip(misfits, penalties, strict=True)]
        frame.marks["misfits"] = kit.later(bars, [0.0], misfits, 2 * tallest)
        frame.marks["penalties"] = kit.later(bars, misfits, totals, 2 * tallest)
        for place, (name, total) in enumerate(zip(("total", "plain_total"), totals, strict=False)):
            frame.marks[name] = kit.later(kit.xy, place, min(total, 2 * tallest))
            frame.readouts[name] = kit.fixed(total, 2, tallest / 10)
        frame.readouts["misfit"], frame.readouts["penalty"] = addends(
            misfits[0], penalties[0], frame.readouts["total"]
        )

    def _your_line(self, frame: Frame, problem: RidgeLine, pane: Pane, tallest: float) -> None:
        (x0, y0), (x1, y1) = self.guess
        frame.marks["guess"] = kit.later(kit.xy, [x0, x1], [y0, y1])
        frame.readouts["your_total"] = kit.MISSING
        if x0 != x1:
            yours = Line(x0, y0, (y1 - y0) / (x1 - x0))
            frame.marks["yours"] = kit.later(kit.straight, pane, (x0, y0), (1, yours.slope))
            frame.marks["your_place"] = kit.later(kit.xy, yours.at(origin_of(pane.x)), yours.slope)
            frame.readouts["your_total"] = kit.fixed(
                problem.misfit(yours) + self.penalty(yours), 2, tallest / 10
            )

    def columns(self) -> dict[str, Array]:
        return self.problem().columns(self.lam)

    def recipe(self) -> str:
        lines = [
            "misfit = w @ (y - intercept - slope * x) ** 2",
            f"penalty = lam * {'(intercept**2 + slope**2)' if self.penalise_intercept else 'slope**2'}",
        ]
        prints = {"misfit": "misfit", "penalty": "penalty", "total": "misfit + penalty"}
        return self.problem().recipe(self, self.lam, lines, prints)
