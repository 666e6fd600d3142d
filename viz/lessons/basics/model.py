"""A line through a spring's readings, as equations: three that disagree, and two that barely cross."""

import numpy as np

from lsqlab.core import ridge
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Pane, Scene

ROWS = ("first", "second", "third")
TRUTH = np.array([2.0, 1.0])  # the spring's intercept and slope
LOADS, LENGTHS = np.array([1.0, 2.0, 3.0]), np.array([2.5, 5.0, 4.5])
RULER = 0.2  # how far out either of two careful readings may be
GRIP = 3.6  # the load at which the line is tilted by hand
HEIGHTS = np.linspace(0.45, 3.6, 8)
CORNERS = np.array([[1, 1, -1, -1], [1, -1, -1, 1]])
UPRIGHT = np.array([[1, 1, 1], [-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
"""A rotation that lays the three readings' column space on the floor, with b above it."""
PARALLEL = "The two loads are the same, so the equations are parallel and no one line is best. Widen the gap."


class Model(Lesson):
    gap = kit.Slider(0.2, bounds=(0, 2), softbounds=(0.05, 2), log=True, label="Gap in loads")
    nudge = kit.Slider(0.16, bounds=(-1, 1), softbounds=(-0.2, 0.2), step=0.02, label="Reading 2 error")
    intercept = kit.Slider(4, bounds=(-100, 100), softbounds=(0, 5), step=0.25, label="Intercept")
    slope = kit.Slider(-0.2, bounds=(-100, 100), softbounds=(-0.5, 2), step=0.1, label="Slope")
    turn = kit.Slider(30, bounds=(0, 360), step=15.0, play=True, camera=True, label="Turn", doc="degrees")

    def system(self) -> tuple[Array, Array]:
        """A and b, with a row for each reading."""
        if self.preset == "by-hand":
            return np.column_stack([np.ones(3), LOADS]), LENGTHS
        A = np.array([[1, 1 - self.gap / 2], [1, 1 + self.gap / 2]])
        return A, A @ TRUTH + [0, self.nudge]

    def scene(self) -> Scene:
        panes = {
            "fit": Pane(Axis(-0.4, 4, "load"), Axis(0, 7, "length"), 1.9),
            "cost": Pane(Axis(-0.4, 5.4, "intercept"), Axis(-0.8, 2.4, "slope")),
            "projection": Pane(Axis(-0.5, 8.5), Axis(-1.2, 3.2), 1.0),
            "pair": Pane(Axis(-0.25, 2.3, "load"), Axis(0, 6, "length")),
            "crossing": Pane(Axis(-1.9, 4.9, "intercept"), Axis(-1.8, 5, "slope")),
            "columns": Pane(Axis(-0.5, 6.3, "first entry"), Axis(-0.5, 6.3, "second entry"), 1.0),
        }
        return Scene(panes, {"gap": kit.log_stops(0.05, 2, zero=False)})

    def fill(self, frame: Frame) -> None:
        A, b = self.system()
        for row, load, length in zip(ROWS, A[:, 1], b, strict=False):
            frame.marks[row] = kit.xy(load, length)
            frame.readouts |= {f"{row}_load": kit.short(load), f"{row}_length": kit.short(length)}
        best = ridge(A, b, 0)
        if best.unique:
            frame.readouts |= {"x1": kit.fixed(best.x[0], 2), "x2": kit.fixed(best.x[1], 2)}
        if self.preset == "by-hand":
            self._by_hand(frame, A, b, best.x)
            self._projection(frame, A, b, best.x)
            return
        self._equations(frame, A, b)
        if best.unique:
            self._crossing(frame, A, b, best.x)
        else:
            frame.status = PARALLEL

    def _by_hand(self, frame: Frame, A: Array, b: Array, best: Array) -> None:
        fit, cost = self.cached_scene().panes["fit"], self.cached_scene().panes["cost"]
        x = np.array([self.intercept, self.slope])
        loads, predicted = A[:, 1], A @ x
        side = (b - predicted) / fit.aspect * (-1 if self.slope >= 0 else 1)
        frame.marks |= {
            "squares": kit.boxes(loads, loads + side, b, predicted),
            "misses": kit.strokes([loads, loads], [b, predicted]),
            "yours": kit.straight(fit, (0, self.intercept), (1, self.slope)),
            "lift": kit.xy(0, self.intercept),
            "tilt": kit.xy(GRIP, self.intercept + GRIP * self.slope),
            "best": kit.straight(fit, (0, best[0]), (1, best[1])),
            "bowl": self.memoize("bowl", None, lambda: kit.bands(cost, best, A, HEIGHTS)),
            "your_place": kit.xy(*x),
            "best_place": kit.xy(*best),
        }
        frame.readouts |= {f"{row}_fit": kit.short(value) for row, value in zip(ROWS, predicted, strict=True)}
        frame.readouts["misfit"] = kit.fixed(np.sum((predicted - b) ** 2), 2)
        frame.readouts["least"] = kit.fixed(np.sum((A @ best - b) ** 2), 2)

    def _projection(self, frame: Frame, A: Array, b: Array, best: Array) -> None:
        """The readings and the predictions as points in space."""
        columns, readings, origin = UPRIGHT @ A, UPRIGHT @ b, np.zeros(3)
        yours, foot = columns @ [self.intercept, self.slope], columns @ best
        back, up = -0.35 * foot / np.linalg.norm(foot), np.array([0, 0, 0.35])
        corner = foot + np.array([back, back + up, up])
        left, right, near, far = -0.5, 8.5, -1.5, 3.5
        across, along = np.arange(0.5, right), np.arange(-0.5, far)
        lines = kit.strokes([across, across], [near, far]), kit.strokes([left, right], [along, along])
        frame.marks |= {
            "column_space": kit.boxes(left, right, near, far),
            "column_grid": {axis: np.concatenate([each[axis] for each in lines]) for axis in "xy"},
            "column_space_name": kit.xy(3, near),
            "columns3": kit.arrows(origin, columns.T),
            "readings3": kit.arrows(origin, readings),
            "predicted3": kit.arrows(origin, yours),
            "residual3": kit.arrows(yours, readings),
            "drop": kit.arrows(foot, readings),
            "foot": kit.xy(*foot[:2]),
            "right_angle": kit.xy(corner[:, 0], corner[:, 1], z=corner[:, 2]),
        }

    def _equations(self, frame: Frame, A: Array, b: Array) -> None:
        """Each equation as a line of (intercept, slope), in a band as wide as the ruler allows."""
        pair, crossing = self.cached_scene().panes["pair"], self.cached_scene().panes["crossing"]
        slopes = crossing.y.middle + crossing.y.span * np.array([-1, 1, 1, -1])
        for row, load, length in zip(ROWS, A[:, 1], b, strict=False):
            intercepts = length - load * slopes
            frame.marks[f"{row}_equation"] = kit.xy(intercepts[:2], slopes[:2])
            frame.marks[f"{row}_band"] = kit.xy(intercepts + RULER * CORNERS[0], slopes)
        frame.marks["spring"] = kit.straight(pair, (0, TRUTH[0]), (1, TRUTH[1]))
        frame.marks["truth"] = kit.xy(*TRUTH)

    def _crossing(self, frame: Frame, A: Array, b: Array, x: Array) -> None:
        pair = self.cached_scene().panes["pair"]
        extremes = np.linalg.solve(A, b[:, None] + RULER * CORNERS)
        loads = np.array([pair.x.low, *A[:, 1], pair.x.high])
        lengths = extremes[0] + loads[:, None] * extremes[1]
        turn = x[0] * A[:, 0]
        frame.marks |= {
            "through": kit.straight(pair, (0, x[0]), (1, x[1])),
            "fan": kit.xy([*loads, *loads[::-1]], [*lengths.max(axis=1), *lengths.min(axis=1)[::-1]]),
            "overlap": kit.xy(*extremes),
            "answer": kit.xy(*x),
            "first_leg": kit.arrows((0, 0), turn),
            "second_leg": kit.arrows(turn, b),
            "first_column": kit.arrows((0, 0), A[:, 0]),
            "second_column": kit.arrows((0, 0), A[:, 1]),
            "target": kit.xy(*b),
        }
        frame.readouts["doubt"] = kit.fixed(np.ptp(extremes[1]) / 2, 2)

    def recipe(self) -> str:
        A, b = self.system()
        lines = ["x = ridge(A, b, 0).x  # with no penalty, this is plain least squares"]
        prints = {
            "x1": "x[0]",
            "x2": "x[1]",
            "misfit": "np.sum((A @ yours - b) ** 2)",
            "doubt": f"{RULER} * np.abs(np.linalg.inv(A)[1]).sum()",
        }
        yours = {"yours": [self.intercept, self.slope]} if self.preset == "by-hand" else {}
        return kit.python_script(self, {"A": A, "b": b} | yours, lines, prints)
