"""A polynomial through noisy points: its training and test error, its bias and variance, and k-fold."""

from dataclasses import replace
from typing import Any

import numpy as np

from lsqlab.viz import kit
from lsqlab.viz.kit import Array, Axis, Dataset, Frame, Lesson, Mark, Pane, Scene
from lsqlab.viz.lessons.shared.points import Sample, points_from, sample_of

from .polynomials import squared_errors, terms
from .recipe import recipe
from .samples import DAY, HOURS, READINGS, TEST_HOURS, Folds, Training, temperature

TYPICAL_SEED = 133
HIGHEST = 40
HIGHEST_FOR_DATA = 15
FAN = 20
NAMED_LEVELS = 6
MOST_FOLDS = 15
EVERY_DEGREE = slice(None)
TOO_FEW = "A fit and a test of it need at least two points. Add one, or press Reset."
SHORTEST = (
    "With more coefficients than points, many curves fit exactly. The one with the shortest 𝑥 is drawn."
)


def _span(t: Array) -> tuple[float, float]:
    low, high = float(t.min()), float(t.max())
    return low, high if high > low else low + (abs(low) or 1)


def _groups(data: Dataset | None, rows: Any, count: int) -> Array:
    """An indicator column for each level of a user's text column. An added point joins the first level."""
    if data is None or data.level is None:
        return np.ones((count, 1))
    return np.eye(len(data.levels))[np.append(data.level, np.zeros(kit.MOST_POINTS, int))[rows][:count]]


class Model(Lesson):
    degree = kit.Slider(11, bounds=(0, HIGHEST), step=1, label="Degree", doc="of the polynomial")
    lam = kit.strength(0, 1e-5, 100)
    noise = kit.noise_level(2, 3)
    fold = kit.Slider(MOST_FOLDS, bounds=(1, MOST_FOLDS), step=1, play=True, label="Fold")
    folds = kit.Slider(5, bounds=(2, MOST_FOLDS), step=1, label="Folds, 𝑘")
    points = kit.Points(tuple(map(tuple, READINGS.tolist())), label="Training point")
    draw = kit.Draw()

    scene_on = ("folds",)

    def data_values(self, data: Dataset) -> dict[str, Any]:
        """Opens at the degree that cross-validation picks."""
        used = np.ones(len(data.y)) if data.weights is None else data.weights
        rows = np.flatnonzero(used > 0)
        t, degree = data.x[:, 0], 0
        if len(rows) > 1:
            highest = min(len(rows) - 1, HIGHEST_FOR_DATA)
            training = Training(
                t[rows], data.y[rows], used[rows], _groups(data, rows, len(rows)), _span(t), highest
            )
            folds = Folds(training, min(5, len(rows)))
            degree = int(folds.mean(folds.errors(EVERY_DEGREE, 0.0)).argmin())
        return {"points": points_from(data), "degree": degree}

    def remark(self) -> str:
        held = f" Your rows are tested by {self.fold_count}-fold cross-validation."
        return held + self.sample().remark()

    @kit.kept("points", "noise", "draw")
    def sample(self) -> Sample:
        return sample_of(self).noisy(0, 0 if self.own_data else self.noise, TYPICAL_SEED + self.draw)

    @kit.kept("points")
    def used(self) -> Array:
        """Which points have a weight above zero."""
        return sample_of(self).weights() > 0

    @property
    def fold_count(self) -> int:
        return min(int(self.folds), int(np.count_nonzero(self.used())))

    @property
    def last_degree(self) -> int:
        """Where the axis of degrees ends."""
        if self.own_data:
            return max(min(len(self.own_data.y) - 1, HIGHEST_FOR_DATA), 1)
        return {"descent": HIGHEST}.get(self.preset, len(HOURS) - 1)

    @property
    def highest(self) -> int:
        return self.last_degree if self.degree <= self.last_degree else HIGHEST

    @kit.kept("points", "noise", "draw", "highest")
    def training(self) -> Training:
        sample, used = self.sample(), self.used()
        span = _span(np.append(sample.x, self.own_data.x[:, 0] if self.own_data else DAY))
        groups = _groups(self.own_data, sample.rows, len(used))
        return Training(
            sample.x[used], sample.y[used], sample.weights()[used], groups[used], span, self.highest
        )

    @kit.kept("points", "noise", "draw", "highest", "folds")
    def folded(self) -> Folds:
        return Folds(self.training(), self.fold_count)

    @kit.kept("points", "noise", "draw", "highest")
    def test_table(self) -> Array:
        errors = kit.normal(TYPICAL_SEED + self.draw + 10**7, len(TEST_HOURS))
        return np.column_stack(
            [self.training().design(TEST_HOURS), temperature(TEST_HOURS) + self.noise * errors]
        )

    def errors(self, degree: int | slice, lams: Array | float) -> tuple[Array, Array]:
        """Training and test error. A user's data have no test points, so cross-validation stands in."""
        training = self.training()
        coefficients = training.fits.coefficients(degree, lams)
        if self.own_data:
            return training.error(coefficients), self.folded().mean(self.folded().errors(degree, lams))
        return training.error(coefficients), squared_errors(self.test_table(), coefficients) / len(TEST_HOURS)

    def scene(self) -> Scene:
        last, rows = self.last_degree, float(self.sample().weights().sum())
        if self.own_data:
            fit, lams = (
                replace(self.sample().pane(0.1), aspect=None),
                Axis(1e-7 * rows, 10 * rows, "λ", log=True),
            )
            train, test = self.errors(EVERY_DEGREE, 0.0) if self.fold_count > 1 else np.zeros((2, 1))
            errors = Axis(
                0, max(min(1.15 * test[0], 5 * test.min()), 1.5 * test.min(), 0.2 * train[0]) or 1.0
            )
        else:
            hours = Axis(-0.8, 24.8, "hour, 𝑡", ticks={t: str(t) for t in range(0, 25, 6)})
            fit, lams = Pane(hours, Axis(1, 29, "temperature, 𝑏")), Axis(1e-5, 100, "λ", log=True)
            errors = Axis(0, 22)
        errors = replace(errors, low=-0.03 * errors.high)
        ticks = {d: str(d) for d in range(0, last + 1, 10 if last > 20 else 2 if last > 6 else 1)}
        degrees = Axis(-0.03 * last, 1.03 * last, "degree", ticks=ticks)
        panes = {
            "fit": fit,
            "degrees": Pane(degrees, errors),
            "lams": Pane(lams, errors),
            "fan": fit,
            "parts": Pane(degrees, errors),
            "held": fit,
            "split": Pane(Axis(-0.02, 1.02, ticks={}), Axis(-self.folds - 0.6, -0.4, ticks={})),
            "validation": Pane(degrees, errors),
        }
        every_lam = self.preset in ("ridge", "data")
        stops = {
            "degree": kit.even_stops(0, last, 1),
            "lam": kit.log_stops(lams.low, lams.high, 30) if every_lam else kit.log_stops(1e-4, 10, 5),
            "noise": kit.even_stops(0, 3, 0.5),
            "fold": kit.even_stops(1, self.folds, 1),
        }
        return Scene(panes, stops)

    def fill(self, frame: Frame) -> None:
        frame.marks["points"] = self.sample().dots()
        frame.readouts["tested_by"] = "cross-validation error" if self.own_data else "test error"
        levels = [level or "not given" for level in self.own_data.levels] if self.own_data else []
        frame.readouts |= {f"level{k}": "".join(levels[k : k + 1]) for k in range(NAMED_LEVELS)}
        if self.fold_count < 2:
            frame.status = TOO_FEW
            return
        self._errors(frame)
        if self.preset == "fan":
            self._fan(frame)
            return
        if self.preset != "folds":
            self._fit(frame)
        if self.preset in ("folds", "data"):
            self._folds(frame)

    @kit.kept("points", "highest")
    def curve_terms(self) -> tuple[Array, Array]:
        """The inputs at which curves are drawn, and their terms. They crowd the ends, which bend most."""
        low, high = span = self.training().span
        t = low + (high - low) * np.sin(np.linspace(0, np.pi / 2, 161 if self.highest > 20 else 97)) ** 2
        return t, terms(t, span, self.highest)

    def _curves(self, coefficients: Array) -> Mark:
        """A curve for each group and each output."""
        (t, columns), groups = self.curve_terms(), self.training().groups
        heights = coefficients[:groups, :, None] + coefficients[groups:].T @ columns.T
        return kit.curves(t, heights.reshape(-1, len(t)))

    def fitted(self, coefficients: Array, rows: Any = slice(None)) -> Array:
        """The curve's height at these points of the sample."""
        sample = self.sample()
        groups = _groups(self.own_data, sample.rows, len(sample.x))[rows]
        columns = terms(sample.x[rows], self.training().span, self.highest)
        return np.hstack([groups, columns]) @ coefficients[:, 0]

    def _residuals(self, coefficients: Array, rows: Any) -> Mark:
        t, b = self.sample().x[rows], self.sample().y[rows]
        return kit.strokes([t, t], [b, self.fitted(coefficients, rows)])

    def _fit(self, frame: Frame) -> None:
        training = self.training()
        coefficients = training.fits.coefficients(self.degree, self.lam)
        frame.marks["curve"] = self._curves(coefficients)
        frame.marks["residuals"] = self._residuals(coefficients, self.sample().shown)
        if self.lam:
            frame.marks["unpenalised"] = self._curves(training.fits.coefficients(self.degree, 0.0))
        elif self.degree >= len(training.t) and self.preset != "descent":
            frame.status = SHORTEST
        if not self.own_data:
            frame.marks["test_points"] = kit.xy(TEST_HOURS, self.test_table()[:, -1])
            frame.marks["truth"] = kit.xy(TEST_HOURS, temperature(TEST_HOURS))

    def _errors(self, frame: Frame) -> None:
        """Both errors over the degree at this λ, and over λ at this degree."""
        panes, degree = self.cached_scene().panes, int(self.degree)
        train, test = self.errors(EVERY_DEGREE, self.lam)
        best, degrees = int(test[: self.last_degree + 1].argmin()), np.arange(len(test))
        frame.readouts |= {
            "train_error": kit.digits(train[degree]),
            "rss": kit.digits(train[degree] * self.training().weights.sum()),
            "test_error": kit.digits(test[degree]),
            "best_degree": kit.short(best),
        }
        if self.preset in ("fan", "folds"):
            return
        axis, top = panes["lams"].x, panes["degrees"].y.high
        tall = np.array([-top, 20 * top])
        frame.marks |= {
            "train_by_degree": kit.xy(degrees, train),
            "test_by_degree": kit.xy(degrees, test),
            "degree_guide": kit.xy(degree, tall),
            "train_at_degree": kit.xy(degree, train[degree]),
            "test_at_degree": kit.xy(degree, test[degree]),
        }
        if self.preset == "descent":
            frame.marks["threshold"] = kit.xy(len(self.training().t) - 1, tall)
            return
        frame.marks["best_degree"] = kit.xy(best, test[best])
        if best < self.last_degree and test[self.last_degree] > 1.2 * test[best]:
            frame.marks["overfitting"] = kit.xy(best + 0.4 * (self.last_degree - best), 0.95 * top)
            frame.marks["too_flexible"] = kit.boxes(best, 2 * self.last_degree, *tall)
        if best:
            frame.marks["underfitting"] = kit.xy(best / 2, 0.95 * top)
        if self.preset in ("ridge", "data"):
            lams, place = np.geomspace(axis.low, axis.high, 57), self.lam or axis.low
            by_lam = self.errors(degree, lams)
            frame.marks |= {
                "train_by_lam": kit.xy(lams, by_lam[0]),
                "test_by_lam": kit.xy(lams, by_lam[1]),
                "lam_guide": kit.xy(place, tall),
                "train_at_lam": kit.xy(place, train[degree]),
                "test_at_lam": kit.xy(place, test[degree]),
                "best_lam": kit.xy(lams[by_lam[1].argmin()], by_lam[1].min()),
            }

    def _fan(self, frame: Frame) -> None:
        """Fresh samples at the same inputs. The fit is linear in b, so its bias and variance are exact."""
        training, degree, t = self.training(), int(self.degree), self.curve_terms()[0]
        responses, clean = training.responses.coefficients(EVERY_DEGREE, self.lam), temperature(training.t)
        fresh = clean + self.noise * kit.normal(TYPICAL_SEED + self.draw + 2 * 10**7, FAN, len(clean))
        mean = self._curves(responses[degree] @ clean[:, None])
        smoothers = self.test_table()[:, :-1] @ responses
        bias2 = ((smoothers @ clean - temperature(TEST_HOURS)) ** 2).mean(axis=1)
        variance = self.noise**2 * (smoothers**2).sum(axis=2).mean(axis=1)
        levels = np.cumsum([0 * bias2, 0 * bias2 + self.noise**2, bias2, variance], axis=0)
        degrees, top = np.arange(len(bias2)), self.cached_scene().panes["parts"].y.high
        frame.marks |= {
            "fan": self._curves(responses[degree] @ fresh.T),
            "mean": mean,
            "truth": kit.xy(t, temperature(t)),
            "gap": kit.xy(np.append(t, t[::-1]), np.append(mean["y"][:-1], temperature(t[::-1]))),
            "expected": kit.xy(degrees, levels[3]),
            "expected_here": kit.xy(degree, levels[3, degree]),
            "degree_guide": kit.xy(degree, [-top, 20 * top]),
        }
        for k, (name, at, up) in enumerate((("noise", 7, 0.4), ("bias2", 1, 0.4), ("variance", 13, 0.75))):
            low, high = levels[k], levels[k + 1]
            frame.marks[f"{name}_part"] = kit.xy(
                np.append(degrees, degrees[::-1]), np.append(low, high[::-1])
            )
            if (room := min(high[at], top) - low[at]) > 0.06 * top:
                frame.marks[f"{name}_name"] = kit.xy(at, low[at] + up * room)
        frame.readouts |= {
            "bias2": kit.fixed(bias2[degree], 2),
            "variance": kit.fixed(variance[degree], 2),
            "noise2": kit.fixed(self.noise**2, 2),
            "expected": kit.fixed(levels[3, degree], 2),
            "without_noise": kit.fixed(levels[3, degree] - self.noise**2, 2),
        }

    def _folds(self, frame: Frame) -> None:
        """One fold is held out. The curve of cross-validation error has the folds so far."""
        folds, sample, count, degree = self.folded(), self.sample(), self.fold_count, int(self.degree)
        fold, errors = min(int(self.fold), count) - 1, folds.errors(EVERY_DEGREE, self.lam)
        whole, so_far, degrees = (
            folds.mean(errors),
            folds.mean(errors[: fold + 1]),
            np.arange(errors.shape[1]),
        )
        coefficients, rows = folds.fits[fold].coefficients(degree, self.lam), np.flatnonzero(self.used())
        held = rows[fold::count]
        held = held[:: 1 + len(held) // kit.MOST_POINTS]
        best, top = (
            int(whole[: self.last_degree + 1].argmin()),
            self.cached_scene().panes["validation"].y.high,
        )
        frame.marks |= {
            "fold_curve": self._curves(coefficients),
            "held_points": kit.xy(sample.x[held], sample.y[held]),
            "held_residuals": self._residuals(coefficients, held),
            "earlier_folds": kit.curves(degrees, errors[:fold]),
            "this_fold": kit.xy(degrees, errors[fold]),
            "cv": kit.xy(degrees, so_far),
            "cv_here": kit.xy(degree, so_far[degree]),
            "degree_guide": kit.xy(degree, [-top, 20 * top]),
            **_split(min(len(rows), 3 * MOST_FOLDS), count, fold),
        }
        if fold == count - 1:
            frame.marks["cv_best"] = kit.xy(best, whole[best])
        frame.readouts |= {
            "fold": kit.short(fold + 1),
            "folds": kit.short(count),
            "cv_name": "cross-validation error" if fold == count - 1 else "mean so far",
            "fold_error": kit.digits(errors[fold, degree]),
            "fold_errors": ", ".join(kit.digits(error, 4) for error in errors[:, degree]),
            "cv_error": kit.digits(whole[degree]),
            "cv_total": kit.digits(errors[:, degree].sum()),
            "cv_degree": kit.short(best),
        }

    def levels(self) -> Array:
        """The number of each point's level."""
        return _groups(self.own_data, self.sample().rows, len(self.sample().x)).argmax(axis=1)

    def columns(self) -> dict[str, Array]:
        sample = self.sample()
        given = list(zip(sample.names(("t", "b")), (sample.x, sample.y), strict=True))
        if self.fold_count < 2:
            return kit.named_columns(*given)
        fitted = self.fitted(self.training().fits.coefficients(self.degree, self.lam))
        return kit.named_columns(
            *given,
            ("level", self.levels()),
            ("weight", sample.weights()),
            ("fit", fitted),
            ("residual", sample.y - fitted),
        )

    def recipe(self) -> str:
        return recipe(self) if self.fold_count > 1 else f"# {TOO_FEW}\n"


def _split(rows: int, count: int, fold: int) -> dict[str, Mark]:
    """A row of tiles for each round of cross-validation, with a tile for each point."""
    point, turn = np.meshgrid(np.arange(rows), np.arange(count))
    marks = {}
    for name, chosen in (("held_tiles", point % count == turn), ("training_tiles", point % count != turn)):
        left, level = point[chosen] / rows, -1.0 - turn[chosen]
        tiles = kit.boxes(left + 0.06 / rows, left + 0.94 / rows, level - 0.38, level + 0.38)
        marks[name] = kit.faded(tiles, np.where(turn[chosen] == fold, 1, 0.25))
    return marks
