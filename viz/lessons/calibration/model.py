"""Coefficient paths for nearly redundant columns, and the same answer as prior × likelihood."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab.core import kalman, ridge, ridge_path
from lsqlab.viz.lessons.calibration.problems import READINGS, SENSOR_TRUTH, Regression, longley, sensor
from lsqlab.viz.lessons.kit.controls import Draw, Slider, Switch, noise_level, strength
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import Lesson, kept
from lsqlab.viz.lessons.kit.saving import named, snippet
from lsqlab.viz.lessons.kit.shapes import boxes, contours, curves, decades, ellipses, strokes, upright, xy
from lsqlab.viz.lessons.kit.stops import even_stops, log_stops
from lsqlab.viz.lessons.kit.text import digits, fixed

if TYPE_CHECKING:
    from lsqlab.viz.data import Dataset

NAMED = 6
NO_PRIOR = "A prior needs both λ and the noise above 0: its width is noise/√λ."
MANY = "Some columns repeat others, so least squares has many answers. The shortest is shown."


class Model(Lesson):
    lam = strength(0.3, 1e-5, 1e3)
    noise = noise_level(0.3, 0.6)
    standardize = Switch(False, label="Standardise the columns")
    unit = Slider(1, bounds=(1e-6, 1e6), softbounds=(0.1, 10), log=True, label="First column ×", doc="units")
    free = Switch(False, label="Leave the first unpenalised")
    rows = Slider(READINGS, bounds=(0, READINGS), step=1, play=True, label="Readings")
    draw = Draw()

    scene_on = ("standardize",)

    def data_values(self, data: "Dataset") -> dict[str, Any]:
        total = len(data.y) if data.weights is None else data.weights.sum()
        return {"lam": float(f"{total / 100:.0e}")}

    def remark(self) -> str:
        return f" The first {NAMED} columns are named." if len(self.source().names) > NAMED else ""

    @property
    def simulated(self) -> bool:
        return self.preset not in ("longley", "data")

    @kept("noise", "draw")
    def source(self) -> Regression:
        if data := self.own_data:
            return Regression(data.x, data.y, data.x_names, data.y_name, data.weights)
        return sensor(self.noise, int(self.draw)) if self.simulated else longley()

    @property
    def units(self) -> Array:
        return np.append(self.unit, np.ones(len(self.source().names) - 1))

    @kept("noise", "draw", "unit")
    def problem(self) -> Regression:
        return replace(self.source(), X=self.source().X * self.units)

    def options(self) -> dict[str, Any]:
        penalty = np.diag(np.append(0.0, self.units[1:])) if self.free else None
        return {
            "weights": self.source().weights,
            "penalty": penalty,
            "intercept": True,
            "standardize": self.standardize,
        }

    @kept("unit")
    def to_plotted(self) -> Array:
        """Undoes the change of units. Real columns differ in size, so each is shown per its spread."""
        return self.units * (1.0 if self.simulated else self.source().X.std(axis=0))

    def _paths(self, lams: Array) -> Array:
        return (
            ridge_path(self.problem().X, self.problem().y, lams, **self.options()).x * self.to_plotted()
        ).T

    @kept("noise", "draw", "unit", "standardize", "free")
    def paths(self) -> tuple[Array, Array]:
        """The λ along the axis, and a row of coefficients a column, starting with the one at λ = 0."""
        axis = self.stage().panes["paths"].x
        lams = np.geomspace(axis.low, axis.high, 70)
        return lams, self._paths(np.append(0, lams))

    @kept("unit", "standardize")
    def squares(self) -> Array:
        """The σ² of the centred columns, without those that are only rounding error."""
        X, w = self.problem().X, self.problem().weights
        centred = X - np.average(X, axis=0, weights=w)
        spread = np.sqrt(np.average(centred**2, axis=0, weights=w))
        centred = centred / (np.where(spread > 0, spread, 1) if self.standardize else 1)
        squares = np.linalg.svd(centred * np.sqrt(1 if w is None else w[:, None]), compute_uv=False) ** 2
        return squares[squares > 1e-24 * squares[0]] if squares[0] else np.ones(1)

    def scene(self) -> Scene:
        problem = self.source()
        lams = Axis(self.squares()[-1] / 100, self.squares()[0] * 30, "λ", log=True)
        title = "coefficient" if self.simulated else "effect of one sd"
        reach = self._paths(np.geomspace(lams.low, lams.high, 20))
        values = Axis(-7, 8, title) if self.simulated else Axis.around(np.append(reach, 0), title)
        places = Axis(0.3 - min(len(problem.names), NAMED), 0.8, ticks={})
        panes = {
            "paths": Pane(lams, values),
            "bars": Pane(replace(values, title="coefficient" if self.simulated else "per sd"), places),
            "belief": Pane(Axis(-3, 4, "case heat"), Axis(-3, 4, "board heat"), 1.0),
            "widths": Pane(Axis(-3, 3, "mean ± 2 sd"), places),
        }
        stops = {
            "lam": log_stops(lams.low, lams.high, 45),
            "noise": even_stops(0, 0.6, 0.1),
            "unit": log_stops(0.1, 10, 12, zero=False),
        }
        if self.preset == "prior":
            stops["lam"] = log_stops(0.01, 10, 16, zero=False)
        return Scene(panes, stops)

    def fill(self, frame: Frame) -> None:
        problem, (lams, paths) = self.problem(), self.paths()
        fit = ridge(problem.X, problem.y, self.lam, **self.options())
        x, plain, count = fit.x * self.to_plotted(), paths[:, 0], len(problem.names)
        places, here = -np.arange(count), decades(self.lam, lams[0]).item()
        frame.marks |= {
            "others": curves(decades(lams), paths[NAMED:, 1:]),
            "here": upright(here),
            "crossings": xy(here, x),
            "bars": boxes(0, x, places - 0.22, places + 0.22),
            "plain": xy(plain, places),
        }
        left = self.stage().panes["bars"].x.low
        for j, name in enumerate(problem.names[:NAMED]):
            frame.marks |= {f"path{j}": xy(decades(lams), paths[j, 1:]), f"row{j}": xy(left, 0.45 - j)}
            frame.readouts[f"name{j}"] = name[:18]
            frame.readouts[f"x{j}"] = fixed(x[j], 2) if self.simulated else digits(x[j])
            frame.readouts[f"ols{j}"] = fixed(plain[j], 2) if self.simulated else digits(plain[j])
        residual = problem.y - fit.intercept - problem.X @ fit.x
        frame.readouts["rms"] = digits(
            np.sqrt(np.average(residual**2, weights=problem.weights))
            if self.noise or self.lam or not self.simulated
            else 0
        )
        frame.readouts |= {"size": digits(np.linalg.norm(x)), "ols_size": digits(np.linalg.norm(plain))}
        if self.preset != "prior":
            squares = self.squares()
            frame.landmarks["lam"] = {"0": 0, "least σ²": squares[-1], "greatest σ²": squares[0]}
        if self.simulated:
            frame.marks |= {"truth": xy(SENSOR_TRUTH, places), "twins_truth": xy(*SENSOR_TRUTH[:2])}
            clean = ridge(problem.X, self.source().X @ SENSOR_TRUTH, self.lam, **self.options())
            frame.readouts["bias"] = fixed(np.linalg.norm(clean.x * self.units - SENSOR_TRUTH), 2)
        elif not fit.unique:
            frame.status = MANY
        if self.preset == "prior":
            self._belief(frame, x)

    def _belief(self, frame: Frame, answer: Array) -> None:
        if not (self.lam > 0 and self.noise > 0):
            frame.status = NO_PRIOR
            return
        X, y, rows = self.source().X, self.source().y, int(self.rows)
        prior = self.noise / np.sqrt(self.lam)
        beliefs = self.recall(
            "kalman", (self.lam, self.noise, self.draw), lambda: kalman(X, y, self.noise, prior)
        )
        mean, covariance = beliefs.mean[rows], beliefs.covariance[rows]
        sd, places = np.sqrt(covariance.diagonal()), -np.arange(len(mean))
        frame.marks |= {
            "prior": ellipses((0, 0), np.eye(2), 2 * prior),
            "posterior": ellipses(mean[:2], np.linalg.cholesky(covariance[:2, :2]), 2),
            "likelihood": contours(
                self.stage().panes["belief"], self.paths()[1][:2, 0], X[:, :2], 2 * self.noise
            ),
            "track": xy(*beliefs.mean[: rows + 1, :2].T),
            "estimate": xy(*mean[:2]),
            "answer": xy(*answer[:2]),
            "prior_widths": boxes(-2 * prior, 2 * prior, places - 0.22, places + 0.22),
            "widths": strokes([mean - 2 * sd, mean + 2 * sd], [places, places]),
            "means": xy(mean, places),
        }
        frame.marks |= {f"row{j}": xy(-3, 0.45 - j) for j in range(len(mean))}
        frame.readouts |= {"prior_sd": fixed(prior, 2), "idle_sd": fixed(sd[3], 2)}
        frame.readouts |= {f"mean{j}": fixed(mean[j], 2) for j in range(2)}

    def columns(self) -> dict[str, Array]:
        problem = self.problem()
        fit = ridge(problem.X, problem.y, self.lam, **self.options())
        fitted = fit.intercept + problem.X @ fit.x
        weights = np.ones(len(fitted)) if problem.weights is None else problem.weights
        given = zip(problem.names, problem.X.T, strict=True)
        return named(
            *given,
            (problem.y_name, problem.y),
            ("weight", weights),
            ("fit", fitted),
            ("residual", problem.y - fitted),
        )

    def recipe(self) -> str:
        names = [f"x{j + 1}" for j in range(len(self.source().names))]
        variables = dict(zip([*names, "y", "w"], self.columns().values(), strict=False))
        penalty = f", penalty=np.diag({[0] + [1] * (len(names) - 1)})" if self.free else ""
        options = f"standardize={self.standardize}{penalty}"
        scale = f"np.array({self.units.tolist()})" if self.simulated else "X.std(axis=0)"
        return snippet(
            self.slug,
            "ridge",
            variables,
            f"X = np.column_stack([{', '.join(names)}])",
            f"fit = ridge(X, y, {self.lam!r}, weights=w, intercept=True, {options})",
            f'print("as plotted", fit.x * {scale}, "coefficients", fit.x, "intercept", fit.intercept)',
        )
