"""Moving points onto a line is lowering a matrix's rank."""

import numpy as np

from lsqlab.core import LineFit, line_cost, low_rank
from lsqlab.viz.lessons.kit.controls import Points, Slider, noise_level
from lsqlab.viz.lessons.kit.frame import Array, Axis, Frame, Pane, Scene
from lsqlab.viz.lessons.kit.lesson import kept
from lsqlab.viz.lessons.kit.noise import normal
from lsqlab.viz.lessons.kit.sample import NoisyPointsLesson, Sample
from lsqlab.viz.lessons.kit.shapes import boxes, heat_map, level, straight, strokes, xy
from lsqlab.viz.lessons.kit.stops import even_stops
from lsqlab.viz.lessons.kit.text import digits, fixed
from lsqlab.viz.lessons.shared import lines
from lsqlab.viz.lessons.shared.lines import EQUAL, Errors

POINTS = (
    (-3, -1.1),
    (-2.3, -2.3),
    (-1.6, -0.2),
    (-0.6, -1.3),
    (-0.3, 0.7),
    (0.7, -0.4),
    (1.1, 1.6),
    (2.3, 0.5),
    (2.5, 2.3),
    (3.3, 1.5),
)
TILTS = np.linspace(-30, 30, 61)
ROWS, COLUMNS = 8, 12
_DOWN, _ACROSS = (np.arange(ROWS)[:, None] + 0.5) / ROWS, (np.arange(COLUMNS) + 0.5) / COLUMNS
PATTERN = sum(
    size * np.cos(np.pi * k * _DOWN) * np.cos(np.pi * (k + 1) * _ACROSS)
    for k, size in enumerate([1.0, 0.9, 0.55])
)
"""A matrix of rank 3."""


class Model(NoisyPointsLesson):
    slide = Slider(0.6, bounds=(0, 1), step=0.05, play=True, label="Slide")
    tilt = Slider(0, bounds=(-90, 90), softbounds=(-30, 30), step=2.0, label="Tilt the line", doc="degrees")
    rank = Slider(2, bounds=(0, ROWS), step=1, play=True, label="Rank")
    noise = noise_level(0, 0.5)
    points = Points(POINTS, label="Point")

    @kept("points", "noise", "draw")
    def cloud(self) -> Sample:
        return self.noisy(self.noise, self.noise)

    @kept("points", "noise", "draw")
    def best(self) -> LineFit | str:
        return lines.attempt(self.cloud(), self.errors())

    @kept("points")
    def errors(self) -> Errors:
        return self.weighted(self.cloud(), EQUAL)

    def costs(self, fit: LineFit, tilts: Array) -> Array:
        dx, dy = lines.direction(fit)
        return line_cost(
            self.cloud().x, self.cloud().y, np.arctan2(dy, dx) + np.radians(tilts), **self.errors()
        )

    def scene(self) -> Scene:
        plane, fit = self.plane(self.cloud(), margin=0.15), self.best()
        top = 1.0 if isinstance(fit, str) else 3.5 * fit.chi2 or self.costs(fit, TILTS).max()
        cells = Pane(Axis(-0.5, COLUMNS - 0.5), Axis(0.5 - ROWS, 0.5), 1.0)
        panes = {
            "plane": plane,
            "moved": Pane(
                Axis(-30, 30, "tilt from the TLS line, degrees"), Axis(0, top, "summed squared movement")
            ),
            "whole": cells,
            "kept": cells,
            "dropped": cells,
            "spectrum": Pane(
                Axis(0.4, ROWS + 0.6, "i", ticks={i + 1: str(i + 1) for i in range(ROWS)}), Axis(0, 9, "σ")
            ),
        }
        return Scene(
            panes, {"noise": even_stops(0, min(plane.x.span, plane.y.span) / 10 if self.own_data else 0.5)}
        )

    def fill(self, frame: Frame) -> None:
        if self.preset == "matrix":
            self._matrix(frame)
        else:
            self._points(frame)

    def _points(self, frame: Frame) -> None:
        sample, fit, pane = self.cloud(), self.best(), self.stage().panes["plane"]
        frame.marks["points"] = sample.dots()
        frame.landmarks["tilt"] = {"0: the TLS line": 0}
        if isinstance(fit, str):
            frame.status = fit
            return
        lines.draw_line(frame, "tls", pane, fit)
        cos, sin = np.cos(np.radians(self.tilt)), np.sin(np.radians(self.tilt))
        normal_now = np.array([[cos, -sin], [sin, cos]]) @ fit.normal
        x, y = sample.x[sample.shown], sample.y[sample.shown]
        dx, dy = lines.moves(sample, normal_now, fit.point, EQUAL)
        x_now, y_now = x + self.slide * dx, y + self.slide * dy
        costs = np.append(
            self.recall("costs", fit, lambda: self.costs(fit, TILTS)), self.costs(fit, np.array([self.tilt]))
        )
        moved, top = self.slide**2 * costs[-1], self.stage().panes["moved"].y.high
        frame.marks |= {
            "line": straight(pane, fit.point, (normal_now[1], -normal_now[0])),
            "sliding": xy(x_now, y_now),
            "trails": strokes([x, x_now], [y, y_now]),
            "costs": xy(TILTS, np.minimum(costs[:-1], 50 * top)),
            "least": level(fit.chi2),
            "bar": boxes(self.tilt - 1.5, self.tilt + 1.5, 0, min(moved, 2 * top)),
            "bar_top": xy(self.tilt + 1.5, 0.5 * min(moved, 2 * top)),
        }
        frame.readouts |= {
            "moved": digits(moved, 4),
            "cost": digits(costs[-1], 4),
            "sigma2": digits(fit.chi2, 4),
        }

    def _matrix(self, frame: Frame) -> None:
        C, rank = PATTERN + self.noise * normal(int(self.draw), ROWS, COLUMNS), int(self.rank)
        near, order = low_rank(C, rank), np.arange(1, ROWS + 1)
        for name, matrix in (("whole", C), ("kept", near.matrix), ("dropped", C - near.matrix)):
            frame.marks[name] = heat_map(np.clip(matrix / 2.2, -1, 1))
        for name, part in (("kept_sigma", slice(rank)), ("dropped_sigma", slice(rank, None))):
            frame.marks[name] = boxes(order[part] - 0.35, order[part] + 0.35, 0, near.sigma[part])
        frame.readouts |= {
            "error2": fixed(np.sum((C - near.matrix) ** 2), 3),
            "tail": fixed(np.sum(near.sigma[rank:] ** 2), 3),
        }

    def columns(self) -> dict[str, Array]:
        return lines.line_columns(self.names(), self.cloud(), self.errors())

    def recipe(self) -> str:
        if self.preset == "matrix":
            return super().recipe()
        return lines.line_recipe(
            self.slug, self.cloud(), self.errors(), '"dropped σ²", fit.chi2, "TLS slope", fit.slope'
        )
