"""Moving points onto a line, or a plane, is lowering a matrix's rank."""

from typing import Any

import numpy as np

from lsqlab.core import LineFit, NoAnswer, line_corrections, line_cost, low_rank, tls
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Pane, Scene
from lsqlab.viz.lessons.shared import line_saving, lines
from lsqlab.viz.lessons.shared.equal_errors import EqualErrors, opening_values
from lsqlab.viz.lessons.shared.points import sample_of

from . import space, tables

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
TILTS = Axis(-30, 30, "degrees away from the TLS line")
ROWS, COLUMNS = 8, 12
_DOWN, _ACROSS = (np.arange(ROWS)[:, None] + 0.5) / ROWS, (np.arange(COLUMNS) + 0.5) / COLUMNS
PATTERN = sum(
    size * np.cos(np.pi * k * _DOWN) * np.cos(np.pi * (k + 1) * _ACROSS)
    for k, size in enumerate([1.0, 0.9, 0.55])
)
"""A matrix of rank 3."""


class Model(Lesson):
    points = kit.Points(POINTS, label="Point")
    draw = kit.Draw()
    noise = kit.noise_level(0, 0.5)
    standardise = kit.Switch(False, label="Put x and y on one scale")
    slide = kit.Slider(0.6, bounds=(0, 1), step=0.05, play=True, label="Slide the points")
    tilt = kit.Slider(
        0, bounds=(-90, 90), softbounds=(-30, 30), step=2.0, label="Tilt the line", doc="degrees"
    )
    rank = kit.Slider(2, bounds=(0, ROWS), step=1, play=True, label="Rank 𝑘")
    turn = kit.Slider(-20, bounds=(-180, 180), step=5.0, camera=True, label="Turn", doc="degrees")

    scene_on = ("standardise",)

    def data_values(self, data: Dataset) -> dict[str, Any]:
        return opening_values(data)

    def rows_fitted(self) -> int:
        return len(sample_of(self).x) if self.own_data else 0

    def remark(self) -> str:
        return self.problem().remark()

    @kit.kept("points", "noise", "draw", "standardise")
    def problem(self) -> EqualErrors:
        return EqualErrors.of(sample_of(self), self.noise, self.draw, self.standardise)

    def matrix(self) -> Array:
        return PATTERN + self.noise * kit.normal(int(self.draw), ROWS, COLUMNS)

    def equations(self) -> tuple[Array, Array]:
        return space.equations(self.noise, int(self.draw))

    def normals(self, fit: LineFit, tilts: Array | float) -> Array:
        """The normals of lines turned from the best one by these angles on screen."""
        p, q = fit.normal * self.problem().units
        angles = np.arctan2(q, p) + np.radians(tilts)
        return np.stack([np.cos(angles), np.sin(angles)], axis=-1) / self.problem().units

    def costs(self, fit: LineFit, tilts: Array) -> Array:
        (p, q), sample = self.normals(fit, tilts).T, self.problem().sample
        return line_cost(sample.x, sample.y, np.arctan(-p / q), **self.problem().errors)

    def scene(self) -> Scene:
        plane, fit = self.problem().pane(0.15), self.problem().best
        top = 1.0 if isinstance(fit, str) else 3.5 * fit.chi2 or self.costs(fit, np.array([TILTS.high]))[0]
        cells = Pane(Axis(-0.5, COLUMNS - 0.5), Axis(0.5 - ROWS, 0.5), 1.0)
        layers = Axis(0.4, ROWS + 0.6, "term", ticks={i + 1: str(i + 1) for i in range(ROWS)})
        panes = {
            "plane": plane,
            "table": tables.pane(len(self.problem().sample.x), 2),
            "moved": Pane(TILTS, Axis(0, top, "sum of squared corrections")),
            "spectrum": Pane(layers, Axis(0, 8.5, "σ")),
            **dict.fromkeys(("whole", "kept", "dropped"), cells),
            **space.PANES,
        }
        noisiest = (
            self.problem().shorter_side(plane) / 10
            if self.own_data
            else 1.0
            if self.preset == "plane"
            else 0.5
        )
        return Scene(panes, {"noise": kit.even_stops(0, noisiest)})

    def fill(self, frame: Frame) -> None:
        {"matrix": self._matrix, "plane": self._space}.get(self.preset, self._points)(frame)

    def _points(self, frame: Frame) -> None:
        problem = self.problem()
        sample, fit, pane = problem.sample, problem.best, self.cached_scene().panes["plane"]
        frame.marks["points"] = sample.dots()
        frame.landmarks["tilt"] = {"TLS": 0}
        if isinstance(fit, str):
            frame.status = fit
            return
        lines.draw_line(frame, "tls", pane, fit)
        normal_now, dx, dy, cost = self.memoize("way", (fit, self.tilt), lambda: self._way(fit))
        x, y = sample.x[sample.shown], sample.y[sample.shown]
        x_now, y_now = x + self.slide * dx, y + self.slide * dy
        tilts = lines.curve_places(problem.errors, TILTS.low, TILTS.high)
        moved = self.slide**2 * cost
        frame.marks |= {
            "line": kit.straight(pane, fit.point, (normal_now[1], -normal_now[0])),
            "centre": kit.xy(*fit.point),
            "sliding": kit.xy(x_now, y_now),
            "trails": kit.strokes([x, x_now], [y, y_now]),
            "to_go": kit.strokes([x_now, x + dx], [y_now, y + dy]),
            "costs": kit.xy(tilts, self.memoize("costs", fit, lambda: self.costs(fit, tilts))),
            "least": kit.level(fit.chi2),
            "best": kit.xy(0, fit.chi2),
            "bar": kit.boxes(self.tilt - 1.5, self.tilt + 1.5, 0, moved),
            "bar_top": kit.xy(self.tilt + 1.5, 0.5 * moved),
        }
        C = problem.centred
        squares = self.memoize("squares", fit, lambda: float(np.sum(C**2)))
        self._progress(frame, 2, cost, fit.chi2, squares)
        frame.readouts["sigma1"] = kit.digits(squares - fit.chi2, 4)
        p, q = normal_now * problem.units
        frame.readouts["multiple"] = kit.digits(-p / q, 2)
        root = np.sqrt(sample.weights()[sample.shown])[:, None]
        self._table(frame, C[sample.shown], self.slide * root * np.column_stack([dx, dy]) / problem.units)

    def _way(self, fit: LineFit) -> tuple[Array, Array, Array, float]:
        """The tilted line's normal, the drawn points' moves onto it, and the cost for all the points."""
        tilted = self.normals(fit, self.tilt)
        dx, dy = lines.moves(self.problem().sample, tilted, fit.point, self.problem().stated)
        return tilted, dx, dy, self.costs(fit, np.array([self.tilt]))[0] if self.tilt else fit.chi2

    def _table(self, frame: Frame, C: Array, change: Array) -> None:
        """Entries far from 1 in size are printed in a power of ten."""
        largest = np.abs(C[: tables.MOST_ROWS]).max() or 1.0
        unit = 1.0 if 1 <= largest < 20 else 10.0 ** np.floor(np.log10(largest))
        tables.draw_sum(frame, "table", C / unit, change / unit, largest / unit)
        rows = f"{tables.MOST_ROWS} of the points" if len(C) > tables.MOST_ROWS else "The points"
        frame.readouts["table"] = f"{rows} as a matrix, from their centre" + (
            f" (× {kit.short(unit)})" if unit != 1 else ""
        )

    def _progress(self, frame: Frame, columns: int, cost: float, least: float, squares: float) -> None:
        """How far the points have moved, and the rank before and after. `squares` is ‖C‖²."""
        rounding = 1e-24 * squares  # a smaller cost is only rounding error
        before, on_the_way = columns - (least <= rounding), self.slide * (cost > rounding)
        frame.readouts |= {
            "moved": kit.digits(self.slide**2 * cost, 4),
            "cost": kit.digits(cost, 4),
            "sigma2": kit.digits(least, 4),
            "rank_before": kit.short(before),
            "rank_after": kit.short(columns - 1 if on_the_way == 1 else before),
        }

    def _space(self, frame: Frame) -> None:
        A, b = self.equations()
        try:
            fit = tls(A, b)
        except NoAnswer as reason:
            frame.status = str(reason)
            return
        space.draw(frame, A, b, fit, self.slide)
        self._progress(frame, 3, fit.sigma**2, fit.sigma**2, np.sum(A**2) + b @ b)
        frame.readouts |= {"x1": kit.fixed(fit.x[0], 3), "x2": kit.fixed(fit.x[1], 3)}

    def _matrix(self, frame: Frame) -> None:
        C, rank = self.matrix(), int(self.rank)
        near, order = low_rank(C, rank), np.arange(1, ROWS + 1)
        for name, matrix in (("whole", C), ("kept", near.matrix), ("dropped", C - near.matrix)):
            frame.marks[name] = kit.heat_map(np.clip(matrix / 2.2, -1, 1))
        for name, part in (("kept_sigma", slice(rank)), ("dropped_sigma", slice(rank, None))):
            frame.marks[name] = kit.boxes(order[part] - 0.35, order[part] + 0.35, 0, near.sigma[part])
        frame.marks["sigmas"] = kit.xy(order, near.sigma, value=near.sigma.round(2))
        frame.readouts |= {
            "error2": kit.fixed(np.sum((C - near.matrix) ** 2), 3),
            "tail": kit.fixed(np.sum(near.sigma[rank:] ** 2), 3),
            "error": kit.fixed(near.error, 3),
            "tail_sum": kit.fixed(np.sum(near.sigma[rank:]), 3),
            "next_square": kit.fixed(np.sum(near.sigma[rank : rank + 1] ** 2), 3),
        }

    def columns(self) -> dict[str, Array]:
        if self.preset == "matrix":
            C = self.matrix()
            both = {"C": C, f"rank {self.rank}": low_rank(C, int(self.rank)).matrix}
            return {f"{name}, column {j + 1}": M[:, j] for name, M in both.items() for j in range(COLUMNS)}
        if self.preset == "plane":
            (A, b), now = self.equations(), self.frame().marks.get("falling", {})
            moved = {
                f"moved {name}": column for name, column in zip(("a1", "a2", "b"), now.values(), strict=False)
            }
            return {"a1": A[:, 0], "a2": A[:, 1], "b": b} | moved
        sample, fit, places = self.problem().sample, self.problem().best, []
        if not isinstance(fit, str):
            dx, dy = line_corrections(
                sample.x, sample.y, self.normals(fit, self.tilt), fit.point, **self.problem().stated
            )
            places = [("fitted x", sample.x + dx), ("fitted y", sample.y + dy)]
            places += [("moved x", sample.x + self.slide * dx), ("moved y", sample.y + self.slide * dy)]
        return kit.named_columns(*line_saving.columns(sample, self.problem().stated), *places)

    def recipe(self) -> str:
        if self.preset == "matrix":
            script = ["near = low_rank(C, rank)", "kept = near.matrix"]
            prints = {"error2": "np.sum((C - kept) ** 2)", "tail": "np.sum(near.sigma[rank:] ** 2)"}
            return kit.python_script(self, {"C": self.matrix(), "rank": self.rank}, script, prints)
        if self.preset == "plane":
            given = dict(zip("Ab", self.equations(), strict=True)) | {"slide": self.slide}
            prints = {"moved": "(slide * fit.sigma) ** 2", "cost": "fit.sigma**2", "sigma2": "fit.sigma**2"}
            script = [] if self.frame().status else ["fit = tls(A, b)"]
            return kit.python_script(self, given, script, prints | {"x1": "fit.x[0]", "x2": "fit.x[1]"})
        given, script = self.problem().stated | {"slide": self.slide}, []
        if not isinstance(fit := self.problem().best, str):
            given["normal"] = self.normals(fit, self.tilt)
            script = [
                "fit = tls_line(x, y, sigma_x=sx, sigma_y=sy)",
                "dx, dy = line_corrections(x, y, normal, fit.point, sigma_x=sx, sigma_y=sy)",
                "cost = np.sum((dx / sx) ** 2 + (dy / sy) ** 2)",
                "moved_x, moved_y = x + slide * dx, y + slide * dy",
            ]
        prints = {"moved": "slide**2 * cost", "cost": "cost", "sigma2": "fit.chi2", "tls_slope": "fit.slope"}
        return line_saving.python(self, self.problem().sample, given, script, prints)
