"""The penalty matrix L decides what fills a gap in the data."""

import numpy as np

from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Frame, Lesson, Pane, Scene

from . import day, rides
from .day import HOURS, ORDERS, SEEN, TRUTH

TITLES = ("Identity", "1st difference", "2nd difference")
SHOWN_COLUMNS = 6
NO_PENALTY = (
    "At λ = 0, every way of filling the gap fits equally well. The shortest answer is shown. "
    "Raise λ to let the penalty choose."
)


class Model(Lesson):
    order = kit.Choice(
        default="2", objects={title: str(order) for order, title in enumerate(TITLES)}, label="Matrix 𝐿"
    )
    lam = kit.strength(0.5, 0.01, 1e6)
    noise = kit.Slider(0.4, bounds=(0, 100), softbounds=(0, 1.5), label="Noise", doc="°C")
    draw = kit.Draw()
    unit = kit.Choice(objects={"kilometres": "km", "metres": "m"}, label="Climb in")

    def scene(self) -> Scene:
        hours = Axis(-0.4, 24.4, ticks={hour: f"{hour}:00" for hour in range(0, 25, 6)})
        kept = Pane(Axis(-0.6, 1.6), Axis(-0.2, 1.2))
        panes = {
            "fit": Pane(hours, Axis(-1.5, 24.5, ticks={0: "0", 10: "10", 20: "20"})),
            **{f"prior{order}": Pane(Axis(-0.4, 24.4), Axis(-1.1, 1.1)) for order in ORDERS},
            "matrix": Pane(Axis(-0.6, SHOWN_COLUMNS - 0.4), Axis(0.4 - SHOWN_COLUMNS, 0.6), 1.0),
            "plain": kept,
            "scaled": kept,
        }
        most = 1e3 if self.preset == "units" else 1e6
        return Scene(panes, {"lam": kit.log_stops(0.01, most, 35), "noise": kit.even_stops(0, 1.4, 0.2)})

    def measured(self) -> Array:
        return day.measure(self.noise, self.draw)

    def fill(self, frame: Frame) -> None:
        if self.preset == "units":
            rides.draw(frame, self.unit, self.lam)
            return
        b, chosen = self.measured(), int(self.order)
        frame.marks["readings"] = kit.xy(HOURS[SEEN], b)
        for order in ORDERS:
            x = day.solve(order, b, self.lam) if self.lam else b @ day.A
            draws = day.prior_draws(order, self.draw)
            frame.marks |= {
                f"answer{order}": kit.xy(HOURS, x),
                f"draw{order}": kit.xy(HOURS, draws[0]),
                f"draws{order}": kit.curves(HOURS, draws[1:]),
            }
        x, L = frame.marks[f"answer{chosen}"]["y"], day.penalty(chosen, SHOWN_COLUMNS)
        rows, columns = np.nonzero(L)
        frame.marks |= {
            "limit": kit.later(lambda: kit.xy(HOURS[[0, -1]], day.solve(chosen, b, kit.HUGE)[[0, -1]])),
            "tiles": kit.heat_map(L / 4),
            "entries": kit.xy(columns, -rows, value=L[rows, columns]),
        }
        frame.readouts |= {
            "error": kit.digits(np.linalg.norm(x - TRUTH) / np.linalg.norm(TRUTH), 2),
            "noon": kit.fixed(x[HOURS == 12].item(), 1),
            "true_noon": kit.fixed(TRUTH[HOURS == 12].item(), 1),
        }
        frame.status = "" if self.lam else NO_PENALTY

    def columns(self) -> dict[str, Array]:
        if self.preset == "units":
            distance, climb = rides.inputs(self.unit).T
            return {"distance (km)": distance, f"climb ({self.unit})": climb, "minutes": rides.MINUTES}
        marks = self.frame().marks
        readings = {"hour of reading": HOURS[SEEN], "reading": self.measured(), "hour": HOURS, "truth": TRUTH}
        return readings | {TITLES[order]: marks[f"answer{order}"]["y"] for order in ORDERS}

    def recipe(self) -> str:
        if self.preset == "units":
            given = {"A": rides.inputs(self.unit), "b": rides.MINUTES, "lam": self.lam}
            lines = ["L = np.diag(A.std(axis=0))", f"hundred_metres = {rides.PER_KILOMETRE[self.unit] / 10}"]
            prints = {
                "plain_climb": "hundred_metres * ridge(A, b, lam, intercept=True).x[1]",
                "scaled_climb": "hundred_metres * ridge(A, b, lam, penalty=L, intercept=True).x[1]",
            }
            return kit.python_script(self, given, lines, prints)
        given = {"hours": HOURS, "truth": TRUTH, "b": self.measured(), "lam": self.lam}
        lines = [
            f"A = np.eye(len(hours))[(hours <= {day.GAP[0]}) | (hours >= {day.GAP[1]})]",
            f"L = np.diff(np.eye(len(hours)), {self.order}, axis=0)",
            "x = ridge(A, b, lam, penalty=L).x",
        ]
        prints = {
            "error": "np.linalg.norm(x - truth) / np.linalg.norm(truth)",
            "noon": "x[hours == 12][0]",
            "true_noon": "truth[hours == 12][0]",
        }
        return kit.python_script(self, given, lines, prints)
