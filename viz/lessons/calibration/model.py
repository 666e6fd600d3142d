"""Coefficients of nearly redundant columns: their paths, how well they predict, and the prior behind λ."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lsqlab.core import Gaussian, NoAnswer, kalman
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Mark, Pane, Scene

from .belief import RANGES_AXIS, REACH, TWINS_PANE, draw_belief
from .fitting import Fitting, Sweep
from .problems import READINGS, SENSOR_TRUTH, Regression, longley, sensor
from .recipe import recipe

NAMED = 6
LONGEST_NAME = 28
SENSOR_LAMS = Axis(6.3e-5, 1e3, "λ", log=True)
MOST_ROWS_DRAWN = 60
FAR = 50  # well past the edge of any plot of the sensor's coefficients
NO_PRIOR = "A prior needs both λ and the noise above 0: its standard deviation is noise/√λ."
MANY = "Some columns repeat others, so least squares has many answers. The minimum-norm one is shown."


@dataclass(frozen=True, eq=False)
class LambdaScan:
    """All that does not depend on the present λ. `lams` starts with 0."""

    lams: Array
    sweep: Sweep
    picks: dict[str, float | NoAnswer]


def _own(data: Dataset) -> Regression:
    return Regression(data.x, data.y, data.x_names, data.y_name, data.weights)


@lru_cache(maxsize=1024)
def _bias(lam: float, unit: float, standardize: bool, free: bool) -> float:
    """How far from the truth the sensor's coefficients would be with no noise at all."""
    units = np.append(unit, np.ones(len(SENSOR_TRUTH) - 1))
    fit = Fitting(sensor(0, 0).in_units(units), standardize, free).fit(lam)
    return float(np.linalg.norm(fit.x * units - SENSOR_TRUTH))


@lru_cache(maxsize=32)
def _beliefs(lam: float, noise: float, draw: int) -> Gaussian:
    readings = sensor(noise, draw)
    return kalman(readings.X, readings.y, noise, noise / np.sqrt(lam))


def _brief(name: str) -> str:
    """A long name loses its middle, since twins often differ only at the end."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


class Model(Lesson):
    lam = kit.strength(0.3, 1e-5, 1e3)
    noise = kit.noise_level(0.3, 0.6)
    standardize = kit.Switch(False, label="Standardise the columns")
    unit = kit.Slider(
        1, bounds=(1e-6, 1e6), softbounds=(0.1, 10), log=True, label="First column ×", doc="units"
    )
    free = kit.Switch(False, label="No penalty on the first column")
    rows = kit.Slider(READINGS, bounds=(0, READINGS), step=1, play=True, label="Readings")
    draw = kit.Draw()

    scene_on = ("standardize",)

    def data_values(self, data: Dataset) -> dict[str, Any]:
        pick = Fitting(_own(data), standardize=True).pick("gcv")
        return {"lam": 0.0 if isinstance(pick, NoAnswer) else pick}

    def remark(self) -> str:
        pick = self.scan().picks["gcv"]
        scaling = "standardised columns" if self.standardize else "the columns in their own units"
        if isinstance(pick, NoAnswer):
            advice = str(pick)
        elif pick == 0:
            advice = "By cross-validation (GCV), these data ask for no penalty."
        else:
            advice = f"Cross-validation (GCV) picks λ = {kit.digits(pick)}."
        more = f" The first {NAMED} columns are named." if len(self.source().names) > NAMED else ""
        return f" λ is for {scaling}. {advice}{more}"

    @property
    def simulated(self) -> bool:
        return self.preset not in ("longley", "data")

    @property
    def has_prior(self) -> bool:
        return self.simulated and self.lam > 0 and self.noise > 0

    @kit.kept("noise", "draw")
    def source(self) -> Regression:
        if data := self.own_data:
            return _own(data)
        return sensor(self.noise, int(self.draw)) if self.simulated else longley()

    @property
    def units(self) -> Array:
        return np.append(self.unit, np.ones(len(self.source().names) - 1))

    @kit.kept("noise", "draw", "unit", "standardize", "free")
    def fitting(self) -> Fitting:
        return Fitting(self.source().in_units(self.units), self.standardize, self.free)

    @kit.kept("unit")
    def to_common_units(self) -> Array:
        """Undoes the change of units. Real columns differ in size, so each is then taken per its spread."""
        return self.units * (1.0 if self.simulated else self.source().spread)

    @kit.kept()
    def twins_first(self) -> list[int]:
        """The named columns, starting with the two that are most alike."""
        centred, spread = self.source().centred[:, :NAMED], self.source().spread[:NAMED]
        scaled = centred / np.where(spread > 0, spread, 1)
        pair = np.unravel_index(abs(np.triu(scaled.T @ scaled, 1)).argmax(), (len(spread),) * 2)
        return list(dict.fromkeys([*map(int, pair), *range(len(spread))]))

    @kit.kept()
    def inputs(self) -> Array:
        """The two columns most alike, each per its spread, as two rows of a few readings."""
        source, pair = self.source(), self.twins_first()[:2]
        rows = np.linspace(0, len(source.y) - 1, min(len(source.y), MOST_ROWS_DRAWN)).astype(int)
        return (source.centred[rows][:, pair] / np.where(source.spread > 0, source.spread, 1)[pair]).T

    def _lam_axis(self) -> Axis:
        if self.simulated:
            return replace(SENSOR_LAMS, high=1e4) if self.preset == "units" else SENSOR_LAMS
        squares, pick = self.fitting().squares(), self.fitting().pick("gcv")
        around = [] if isinstance(pick, NoAnswer) or not pick else [pick / 30, pick * 30]
        ends = [squares[-1] / 100, squares[0] * 30, *around]
        return Axis(min(ends), max(ends), "λ", log=True)

    @kit.kept("noise", "draw", "unit", "standardize", "free")
    def scan(self) -> LambdaScan:
        axis, fitting = self.cached_scene().panes["paths"].x, self.fitting()
        if not self.simulated:
            lams = np.append(0, np.geomspace(axis.low, axis.high, 60))
            return LambdaScan(
                lams, fitting.sweep(lams), {"best": fitting.pick("loo"), "gcv": fitting.pick("gcv")}
            )
        lams = np.array(kit.log_stops(axis.low, axis.high, 45))
        sweep = fitting.sweep(lams)
        return LambdaScan(lams, sweep, {"best": lams[sweep.left_out_miss.argmin()]})

    def scene(self) -> Scene:
        lams, count = self._lam_axis(), min(len(self.source().names), NAMED)
        if self.simulated:
            values, misses = Axis(-5.5, 6.5, "coefficient"), Axis(0, 2.4)
        else:
            sweep = self.fitting().sweep(np.append(0, np.geomspace(lams.low, lams.high, 20)))
            title = "coefficient, standardised" if self.standardize else "coefficient, in its own units"
            values = Axis.around(np.append(sweep.x * self.fitting().scale, 0), title)
            ceiling = 1.5 * np.fmin.reduce(sweep.left_out_miss)
            both = np.fmin([sweep.fitted_miss, sweep.left_out_miss], ceiling)
            misses = Axis.around(both)
        panes = {
            "inputs": Pane(
                Axis(0, self.inputs().shape[1] + 1, "reading", ticks={}),
                replace(Axis.around(self.inputs(), margin=0.2), ticks={}),
            ),
            "paths": Pane(lams, replace(values, title="")),
            "bars": Pane(values, Axis(0.3 - count, 1.05, ticks={})),
            "held": Pane(lams, misses),
            "belief": TWINS_PANE,
            "widths": Pane(RANGES_AXIS, Axis(-3.45, 0.8, ticks={})),
        }
        stops = {
            "lam": kit.log_stops(lams.low, lams.high, 45),
            "noise": kit.even_stops(0, 0.6, 0.1),
            "unit": kit.log_stops(0.1, 10, 12, zero=False),
        }
        if self.preset == "prior":
            stops["lam"] = kit.log_stops(0.01, 10, 16, zero=False)
        return Scene(panes, stops)

    def fill(self, frame: Frame) -> None:
        fitting, static, place = self.fitting(), self.static_by_unit()(self.unit), self._place()
        frame.marks |= static.marks
        frame.readouts |= static.readouts
        frame.landmarks |= static.landmarks
        fit = fitting.fit(self.lam)
        self._coefficients(frame, fit.x, place)
        fitted, left_out = fitting.misses(np.array([self.lam]), fit.x[None], np.array([fit.intercept]))
        exact = self.simulated and not (self.noise or self.lam)
        frame.marks |= {"miss_here": kit.xy(place, left_out), "miss_guide": self._guide("held", place)}
        frame.readouts["rms"] = kit.digits(0 if exact else fitted[0])
        frame.readouts["held_out"] = kit.digits(0 if exact else left_out[0])
        if self.simulated:
            self._truth(frame)
        elif not fit.unique:
            frame.status = MANY
        if self.preset == "prior":
            self._belief(frame, fit.x * self.units)

    def _place(self) -> float:
        """Where the present λ lies along its axis. Zero stands at the left end."""
        return self.lam or self.scan().lams[1]

    def _guide(self, plot: str, place: float) -> Mark:
        """An upright line at the present λ, in any units."""
        axis = self.cached_scene().panes[plot].y
        return kit.xy(place, axis.middle + axis.span * np.array([-20, 20]))

    @kit.kept("noise", "draw", "standardize", "free")
    def static_by_unit(self) -> Callable[[float], Frame]:
        """Keeps `_static_part` for each of the units last used, as that slider moves to and fro."""
        return lru_cache(maxsize=16)(lambda unit: self._static_part())

    def _static_part(self) -> Frame:
        """The part of the frame that λ does not move."""
        frame = Frame(readouts={"target": _brief(self.source().y_name)})
        for rank, values in enumerate(self.inputs()):
            frame.marks[f"input{rank}"] = kit.xy(np.arange(len(values)) + 1, values)
        self._paths(frame)
        self._misses(frame)
        if self.simulated:
            truth = SENSOR_TRUTH / self.units * self.fitting().scale
            frame.marks["truth"] = kit.xy(truth, -np.arange(len(truth)))
        return frame

    def _text(self, coefficient: float) -> str:
        return kit.fixed(coefficient, 2) if self.simulated else kit.digits(coefficient)

    def _paths(self, frame: Frame) -> None:
        scan, scale, names = self.scan(), self.fitting().scale, self.source().names
        plain, paths = scan.sweep.x[0] * scale, (scan.sweep.x[1:] * scale).T
        along, places = scan.lams[1:], -np.arange(len(plain))[:NAMED]
        twins = self.twins_first()[:2]
        frame.marks["others"] = kit.curves(along, np.delete(paths, twins, axis=0))
        frame.marks["plain"] = kit.boxes(0, plain[:NAMED], places - 0.04, places + 0.04)
        left, common = self.cached_scene().panes["bars"].x.low, scan.sweep.x[0] * self.to_common_units()
        for rank, j in enumerate(twins):
            frame.marks[f"path{rank}"] = kit.xy(along, paths[j])
            frame.readouts[f"path_name{rank}"] = _brief(names[j])
        for j in self.twins_first():
            frame.marks[f"row{j}"] = kit.xy(left, 0.42 - j)
            frame.readouts[f"name{j}"] = _brief(names[j])
            frame.readouts[f"ols{j}"] = self._text(common[j])
        frame.readouts["ols_size"] = kit.digits(np.linalg.norm(plain[int(self.free) :]))

    def _coefficients(self, frame: Frame, x: Array, place: float) -> None:
        """Coefficients are drawn in the units that λ penalises. `size` leaves out a free one."""
        drawn, common, order = x * self.fitting().scale, x * self.to_common_units(), self.twins_first()
        places, sizes = -np.arange(len(x)), np.full(len(x), 5)
        sizes[order[:2]] = 11
        for mark, rows in (("twin_bars", order[:2]), ("bars", order[2:])):
            frame.marks[mark] = kit.boxes(0, drawn[rows], places[rows] - 0.2, places[rows] + 0.2)
        frame.marks |= {"here": self._guide("paths", place), "crossings": kit.xy(place, drawn, size=sizes)}
        if self.lam:
            plain = self.scan().sweep.x[0] * self.fitting().scale
            longest = max(order, key=lambda j: abs(plain[j]))
            frame.marks["plain_key"] = kit.xy(plain[longest], -0.04 - longest)
        for j in order:
            frame.readouts |= {f"bar{j}": self._text(drawn[j]), f"x{j}": self._text(common[j])}
        frame.readouts["size"] = kit.digits(np.linalg.norm(drawn[int(self.free) :]))

    def _misses(self, frame: Frame) -> None:
        scan = self.scan()
        along, sweep = scan.lams[1:], scan.sweep
        frame.marks["fitted_miss"] = kit.xy(along, sweep.fitted_miss[1:])
        frame.marks["left_out_miss"] = kit.xy(along, sweep.left_out_miss[1:])
        exact = self.simulated and not self.noise
        frame.readouts["ols_held_out"] = kit.digits(0 if exact else sweep.left_out_miss[0])
        landmarks = {"0": 0.0}
        for rule, pick in scan.picks.items():
            if isinstance(pick, NoAnswer):
                frame.readouts[f"{rule}_lam"] = "no answer"
                continue
            frame.readouts[f"{rule}_lam"] = kit.short(pick, 2) if self.simulated else kit.digits(pick)
            if rule == "best":
                place = pick or scan.lams[1]
                on_curve = np.interp(np.log(place), np.log(along), sweep.left_out_miss[1:])
                frame.marks["least_miss"] = kit.xy(place, on_curve)
            if pick and (rule == "best" or self.own_data):
                landmarks["best" if rule == "best" else "GCV"] = pick
        if self.preset != "prior":
            frame.landmarks["lam"] = landmarks

    def _truth(self, frame: Frame) -> None:
        frame.readouts["bias"] = kit.fixed(_bias(self.lam, self.unit, self.standardize, self.free), 2)
        if self.noise:
            width = self.noise / np.sqrt(self.lam)
            reach = min(REACH * width, FAR)
            if self.lam:
                frame.marks["band_name"] = kit.xy(0, 0.85)
                frame.marks["band"] = kit.boxes(-reach, reach, -9, -0.7 if self.free else 9)
                frame.readouts |= {"prior_sd": kit.fixed(width, 2), "prior_variance": kit.digits(width**2)}

    def _belief(self, frame: Frame, answer: Array) -> None:
        if not self.has_prior:
            frame.status = NO_PRIOR
            return
        X, width = self.source().X, self.noise / np.sqrt(self.lam)
        draw_belief(frame, _beliefs(self.lam, self.noise, int(self.draw)), int(self.rows), width)
        plain = self.scan().sweep.x[0] * self.units
        frame.marks |= {
            "likelihood": kit.contours(TWINS_PANE, plain[:2], X[:, :2], REACH * self.noise),
            "answer": kit.xy(*answer[:2]),
        }

    def columns(self) -> dict[str, Array]:
        problem, fit = self.fitting().problem, self.fitting().fit(self.lam)
        fitted = fit.intercept + problem.X @ fit.x
        weights = np.ones(len(fitted)) if problem.weights is None else problem.weights
        given = zip(problem.names, problem.X.T, strict=True)
        return kit.named_columns(
            *given,
            (problem.y_name, problem.y),
            ("weight", weights),
            ("fit", fitted),
            ("residual", problem.y - fitted),
        )

    def recipe(self) -> str:
        return recipe(self)
