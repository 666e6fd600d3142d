"""The lasso beside ridge: for two coefficients as a picture, and for a table as paths."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lsqlab.core import NoAnswer, lasso
from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Pane, Scene

from . import geometry
from .comparison import Comparison, Sweep, flats
from .recipe import recipe

BARS = 10
LEADERS = 3
MOST_PATHS = 40
LONGEST_NAME = 20
_COMPARISONS: WeakKeyDictionary[Dataset, Comparison] = WeakKeyDictionary()
"""A lesson and its scene share the work on a user's data, which is dropped with them."""


def _own(data: Dataset) -> Comparison:
    if data not in _COMPARISONS:
        _COMPARISONS[data] = Comparison(data.x, data.y, data.weights, data.x_names)
    return _COMPARISONS[data]


def _brief(name: str) -> str:
    """A long name loses its middle, since indicator columns differ only at the end."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


class Model(Lesson):
    lam = kit.strength(2, 0.1, 10)
    rho = kit.Slider(0.3, bounds=(-0.99, 0.99), label="Correlation, ρ")
    rank = kit.Slider(4, bounds=(0, 500), softbounds=(0, 8), step=1, label="Components, 𝑘", doc="for PCR")
    noise = kit.noise_level(2.5, 5)
    ols = kit.Points(((0.6, 1.8),), fixed=1, label="Least-squares answer")
    draw = kit.Draw()

    def data_values(self, data: Dataset) -> dict[str, Any]:
        table = _own(data)
        lam = table.top if isinstance(table.pick, NoAnswer) else table.pick
        return {"lam": lam, "rank": int(np.nan_to_num(table.components.errors).argmin())}

    def remark(self) -> str:
        table = self.table()
        advice = (
            table.pick
            if isinstance(table.pick, NoAnswer)
            else f"Cross-validation picks λ = {kit.short(table.pick)}."
        )
        more = f" The first {BARS} columns that the lasso takes in have bars." * (len(table.names) > BARS)
        return f" λ is for standardised columns. {advice}{more}"

    @property
    def has_table(self) -> bool:
        return self.preset in ("rents", "three", "data")

    def table(self) -> Comparison:
        return _own(self.own_data) if self.own_data else flats(min(self.noise, 1e50), int(self.draw))

    def scene(self) -> Scene:
        table = self.table() if self.has_table else flats(2.5, 0)
        ends, count = (table.top / 500, 2 * table.top), len(table.components.at) - 1
        decades = [lam for lam in table.stops[1:] if f"{lam:e}".startswith("1.0")]
        along = {
            "lasso": Axis(*ends, "λ", log=True, ticks={lam: kit.short(lam) for lam in decades}),
            "ridge": Axis(
                *ends, "λ", log=True, ticks={lam: kit.short(lam * table.ridge_factor) for lam in decades}
            ),
            "pcr": Axis(
                -0.04 * count,
                1.04 * count,
                "components, 𝑘",
                ticks={k: str(k) for k in range(0, count + 1, 1 + count // 5)},
            ),
        }
        drawn = table.sweeps["lasso"].at >= ends[0]
        values = Axis.around(np.append([sweep.x[drawn] for sweep in table.sweeps.values()], 0))
        errors = np.nan_to_num(table.sweeps["lasso"].errors)
        heights = Axis(0, max(1.1 * errors[-1], 1.5 * errors.min()) or 1.0)
        names = {-k: _brief(table.names[j]) for k, j in enumerate(self._barred(table))}
        panes = {"circle": geometry.PLANE, "diamond": geometry.PLANE, "shrink": geometry.SHRINK}
        panes["bars"] = Pane(values, Axis(0.4 - len(names), 0.6, ticks=names))
        for method, axis in along.items():
            panes |= {f"{method}_paths": Pane(axis, values), f"{method}_cv": Pane(axis, heights)}
        if self.has_table:
            ranks = sorted({*np.linspace(0, count, 21).round().tolist()})
            return Scene(panes, {"lam": table.stops, "rank": ranks, "noise": kit.even_stops(0, 5, 1.25)})
        stops = {
            "lam": kit.even_stops(0, 2, 0.1) if self.preset == "collinear" else kit.even_stops(0, 4.4, 0.2),
            "rho": [0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.98, 0.99]
            if self.preset == "collinear"
            else kit.even_stops(-0.9, 0.9, 0.3),
            "noise": kit.even_stops(0, 0.3, 0.05),
        }
        places = [((x1, x2),) for x1 in kit.even_stops(-1.2, 2, 0.4) for x2 in kit.even_stops(-0.8, 2.4, 0.4)]
        return Scene(panes, stops, {"ols": places})

    def _barred(self, table: Comparison) -> Array:
        """The columns that have bars. The example's keep their places when the noise changes."""
        return table.order[:BARS] if self.own_data else np.arange(len(table.names))

    @property
    def correlation(self) -> float:
        return 0.0 if self.preset == "orthogonal" else self.rho

    def fill(self, frame: Frame) -> None:
        if self.has_table:
            self._table(frame)
            return
        plain = np.array(self.ols[0], dtype=float)
        geometry.draw(frame, plain, self.correlation, self.lam)
        if self.preset == "orthogonal":
            geometry.draw_shrinkage(frame, plain, self.lam)
        if self.preset == "collinear":
            geometry.draw_repeats(frame, plain, self.rho, self.lam, self.noise, int(self.draw))

    def _table(self, frame: Frame) -> None:
        table, panes, still = self.table(), self.cached_scene().panes, self.whole_paths()
        frame.marks |= still.marks
        frame.readouts |= still.readouts
        frame.landmarks |= still.landmarks
        rank, place = (
            min(int(self.rank), len(table.components.at) - 1),
            max(self.lam, panes["lasso_cv"].x.low),
        )
        fits = {method: (place, *table.at(method, self.lam)) for method in ("ridge", "lasso")}
        fits["pcr"] = rank, table.components.x[rank], table.components.errors[rank]
        drawn, barred = table.order[:MOST_PATHS], self._barred(table)
        for method, (at, x, error) in fits.items():
            for plot in ("paths", "cv"):
                axis = panes[f"{method}_{plot}"].y
                frame.marks[f"{method}_{plot}_guide"] = kit.xy(
                    at, axis.middle + axis.span * np.array([-20, 20])
                )
            frame.marks[f"{method}_crossings"] = kit.xy(at, x[drawn])
            frame.marks[f"{method}_error_here"] = kit.xy(at, error)
            frame.readouts[f"{method}_error"] = kit.digits(error)
            frame.readouts[f"{method}_nonzero"] = kit.short(int(np.count_nonzero(x)))
        levels, sparse = -np.arange(len(barred)), fits["lasso"][1][barred]
        frame.marks |= {
            "ridge_bars": kit.boxes(0, fits["ridge"][1][barred], levels + 0.03, levels + 0.36),
            "lasso_bars": kit.boxes(0, sparse, levels - 0.36, levels - 0.03),
            "ridge_name": kit.xy(min(fits["ridge"][1][barred[0]], 0), 0.2),
            "lasso_name": kit.xy(min(sparse[0], 0), -0.2),
            "zeros": kit.xy(np.where(sparse == 0, 0, np.nan), levels - 0.2, value=0),
        }
        frame.readouts |= {
            "nonzero": frame.readouts["lasso_nonzero"],
            "ridge_lam": kit.short(self.lam * table.ridge_factor),
            "rank": kit.short(rank),
        }

    @kit.kept("noise", "draw")
    def whole_paths(self) -> Frame:
        """The part of a table's frame that λ and the count of components do not move."""
        table, frame = self.table(), Frame()
        leaders = self._barred(table)[:LEADERS]
        others = [j for j in table.order[:MOST_PATHS] if j not in leaders]
        sweeps: dict[str, Sweep] = {**table.sweeps, "pcr": table.components}
        for method, sweep in sweeps.items():
            frame.marks[f"{method}_leaders"] = kit.curves(sweep.at, sweep.x.T[leaders])
            frame.marks[f"{method}_others"] = kit.curves(sweep.at, sweep.x.T[others])
            frame.marks[f"{method}_errors"] = kit.xy(sweep.at, sweep.errors)
            if np.isfinite(sweep.errors).all():
                best = int(sweep.errors.argmin())
                place = sweep.at[best] if method == "pcr" else sweep.at[max(best, 1)]
                frame.marks[f"{method}_best"] = kit.xy(place, sweep.errors[best])
                frame.readouts[f"{method}_least"] = kit.digits(sweep.errors[best])
        entering = (table.knots.x[:-1] == 0) & (table.knots.x[1:] != 0)
        frame.marks["landings"] = kit.xy(table.knots.lams[:-1][entering.any(axis=1)][:MOST_PATHS], 0)
        frame.readouts |= {f"name{k}": _brief(table.names[j]) for k, j in enumerate(leaders)}
        frame.readouts["count"] = kit.short(len(table.names))
        if not isinstance(table.pick, NoAnswer):
            frame.readouts["best_lam"] = kit.short(table.pick)
        return frame

    def columns(self) -> dict[str, Array]:
        if not self.has_table:
            return {}
        table = self.table()
        fit = lasso(table.A, table.b, self.lam, **table.options)
        fitted = fit.intercept + table.A @ fit.x
        return kit.named_columns(
            *zip(table.names, table.A.T, strict=True),
            (self.own_data.y_name if self.own_data else "rent", table.b),
            ("weight", table.weights),
            ("fit", fitted),
            ("residual", table.b - fitted),
        )

    def recipe(self) -> str:
        return recipe(self)
