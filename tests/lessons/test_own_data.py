"""The lessons on a user's data, in any units."""

import re

import numpy as np
import pytest
from scipy.stats import linregress

from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.source import Source, lesson_with

SLOPES = {
    "overview": "ols_slope",
    "line": "ols_slope",
    "tls": "ols_slope",
    "negative-ridge": "ols_slope",
    "correlated": "ols_slope",
}
PRINTED = {
    "overview": "slope",
    "line": "slope",
    "tls": "tls_slope",
    "negative-ridge": "slope",
    "correlated": "slope",
    "low-rank": "tls_slope",
    "calibration": "x0",
    "overfit": "train_error",
    "lasso": "nonzero",
}
TAKERS = [name for name in NAMES if "data" in script(name).presets]


def noisy_line(rows):
    rng = np.random.default_rng(rows)
    t = np.sort(rng.uniform(0, 10, rows))
    return t, 2 + 0.7 * t + rng.normal(size=rows)


@pytest.mark.parametrize("name", TAKERS)
@pytest.mark.parametrize("rows", [12, 2000])
@pytest.mark.parametrize(
    ("shift", "x_unit", "y_unit"), [(0, 1, 1), (1.7e9, 1, 1), (0, 1e-12, 1e-12), (0, 1e6, 1e-12)]
)
def test_data_fit_and_fill_the_plot_in_any_units(csv_file, name, rows, shift, x_unit, y_unit):
    t, y = noisy_line(rows)
    lesson = lesson_with(Source(read_file(csv_file(time=shift + x_unit * t, level=y_unit * y))), name)
    frame, scene = lesson.frame(), wire.scene(lesson)
    assert (lesson.preset, frame.status) == ("data", "")
    if name in SLOPES:
        assert float(frame.readouts[SLOPES[name]]) == pytest.approx(
            linregress(t, y).slope * y_unit / x_unit, rel=2e-4
        )
    if name not in ("calibration", "lasso"):
        pane = next(iter(scene["panes"].values()))
        assert (pane["x"]["title"], pane["y"]["title"]) == ("time", "level")
        for axis in "xy":
            drawn, span = frame.marks["points"][axis], pane[axis]["high"] - pane[axis]["low"]
            assert len(drawn) == min(rows, 300)
            assert (
                pane[axis]["low"] < drawn.min()
                and drawn.max() < pane[axis]["high"]
                and np.ptp(drawn) > span / 2
            )
    if name in ("overview", "line"):
        lesson.lam = scene["stops"]["lam"][1]
        assert float(lesson.frame().readouts["slope"]) > 0.99 * float(frame.readouts["ols_slope"])
        lesson.lam = scene["stops"]["lam"][-1]
        assert float(lesson.frame().readouts["slope"]) < 0.01 * float(frame.readouts["ols_slope"])


def test_a_gap_in_an_unused_column_costs_a_line_no_row(csv_file):
    t, y = noisy_line(8)
    source = Source(read_file(csv_file(a=t, b=np.append(np.nan, t[1:] ** 2), y=y)))
    assert (len(source.dataset("line").y), len(source.dataset("calibration").y)) == (8, 7)


@pytest.mark.parametrize("name", TAKERS)
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1.5, 1.5, 1.5], [1, 4, 2]),
        ([1, 4, 2], [5, 5, 5]),
        ([3, 3], [7, 7]),
        ([1, 5], [3, 9]),
        ([1, 3], [2, 5]),
        ([1, 2, 4, 7], [3] * 4),
    ],
)
def test_degenerate_data_still_give_a_picture(csv_file, name, x, y):
    lesson = lesson_with(Source(read_file(csv_file(a=x, b=y)), {"x": ["a"], "y": "b"}), name)
    frame = lesson.frame()
    assert "nan" not in str(frame.readouts)
    shown = {row.name: frame.readouts.get(row.name) for row in lesson.script.readouts}
    assert not re.search(r"e-(1[3-9]|[23]\d)", str(shown)), "rounding error is shown as a result"
    assert all(
        axis["low"] < axis["high"]
        for pane in wire.scene(lesson)["panes"].values()
        for axis in (pane["x"], pane["y"])
    )
    wire.dumps(wire.scene(lesson))


@pytest.mark.parametrize("name", TAKERS)
def test_a_weight_counts_like_copies_of_the_row(csv_file, name):
    x, y, w = np.array([[1, 2, 4, 5, 7], [1, 3, 2, 6, 50], [1, 3, 1, 2, 0]])
    roles = {"x": ["a"], "y": "b", "sigma_x": "s", "sigma_y": "s"}
    weighted = Source(read_file(csv_file(a=x, b=y, s=x**0, w=w)), roles | {"weights": "w"})
    copied = Source(read_file(csv_file(a=x.repeat(w), b=y.repeat(w), s=np.ones(w.sum()))), roles)
    settings = {"calibration": {"lam": 1}, "lasso": {"lam": 1}, "overfit": {"degree": 1}}
    found, expected = (lesson_with(source, name, **settings.get(name, {})) for source in (weighted, copied))
    shown = {"calibration": ["rms"], "overview": ["ols_slope", "tls_slope"], "line": ["ols_slope"]}
    for readout in shown.get(name, [PRINTED[name]]):
        assert found.frame().readouts[readout] == expected.frame().readouts[readout]


@pytest.mark.parametrize("unit", [1e-12, 1, 1e9])
def test_the_assumed_errors_start_equal_and_swing_at_any_scale(csv_file, unit):
    t, y = noisy_line(30)
    lesson = lesson_with(Source(read_file(csv_file(a=unit * t, b=unit * y))), "tls")
    direction = np.linalg.eigh(np.cov(t, y))[1][:, -1]
    readouts, stops = lesson.frame().readouts, wire.scene(lesson)["stops"]["sigma_x"]
    assert float(readouts["tls_slope"]) == pytest.approx(direction[1] / direction[0], abs=1e-4)
    for stop, limit in ((stops[1], "ols_slope"), (stops[-1], "reverse_slope")):
        lesson.sigma_x = stop
        assert float(lesson.frame().readouts["tls_slope"]) == pytest.approx(float(readouts[limit]), abs=2e-3)


def test_calibration_takes_many_columns(csv_file):
    X = np.random.default_rng(1).normal(size=(60, 25))
    path = csv_file(**{f"c{j}": X[:, j] for j in range(25)}, y=X.sum(axis=1))
    frame = lesson_with(Source(read_file(path)), "calibration", lam=0).frame()
    np.testing.assert_allclose(frame.marks["crossings"]["y"], X.std(axis=0))
