"""The `calibration` lesson: its numbers, its pictures, and what its words claim."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from lsqlab.viz.cli import main
from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.calibration.problems import READINGS, SENSOR_TRUTH, sensor
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.source import Source, lesson_with


def frame(**state):
    return create("calibration", **state).frame()


def bar_lengths(shown):
    return np.concatenate([shown.marks[name]["x"][1::5] for name in ("twin_bars", "bars")])


@pytest.fixture
def twins_file(csv_file):
    rng = np.random.default_rng(5)
    t, other, w = rng.normal(size=30), rng.normal(size=30), rng.uniform(0.2, 3, 30)
    columns = {"other": other, "first": 40 * t, "second": t + 0.05 * rng.normal(size=30)}
    return csv_file(**columns, y=t + other + rng.normal(size=30), w=w)


@pytest.mark.parametrize(
    ("state", "size"),
    [
        ({"preset": "longley", "standardize": False, "lam": 0.5}, "865"),
        ({"preset": "longley", "standardize": False, "lam": 20}, "45.0"),
        ({"preset": "units", "lam": 0}, "4.07"),
    ],
)
def test_the_size_is_that_of_the_coefficients_drawn_and_penalised(state, size):
    lesson = create("calibration", **state)
    shown, problem = lesson.frame(), lesson.fitting().problem
    expected = Ridge(state["lam"], solver="svd").fit(problem.X, problem.y).coef_
    assert shown.numbers["size"] == pytest.approx(float(size), rel=0.01)
    assert shown.numbers["size"] == pytest.approx(np.linalg.norm(expected))
    assert shown.numbers["size"] == pytest.approx(np.linalg.norm(bar_lengths(shown)))


@pytest.mark.parametrize("preset", ["sensor", "units", "longley"])
@pytest.mark.parametrize("switches", [{"standardize": False}, {"standardize": True}, {"free": True}])
def test_the_size_only_falls_as_the_penalty_grows(preset, switches):
    lesson, sizes = create("calibration", preset=preset, **switches), []
    for lam in wire.scene(lesson)["stops"]["lam"][::3]:
        lesson.lam = lam
        sizes.append(lesson.frame().numbers["size"])
    assert sizes == sorted(sizes, reverse=True)


@pytest.mark.parametrize("lam", [0, 0.05, 10])
def test_the_later_readings_are_predicted_by_a_fit_that_never_saw_them(lam):
    problem = sensor(0.3, 0)
    peer = Ridge(lam, solver="svd").fit(problem.X, problem.y)
    for name, (X, y) in {"rms": (problem.X, problem.y), "held_out": problem.later}.items():
        assert frame(lam=lam).numbers[name] == pytest.approx(np.sqrt(np.mean((y - peer.predict(X)) ** 2)))


def test_own_rows_are_left_out_one_at_a_time(twins_file):
    source = Source(read_file(twins_file), {"y": "y", "weights": "w"})
    lesson = lesson_with(source, "calibration", lam=2, standardize=False)
    X, y, w = lesson.own_data.x, lesson.own_data.y, lesson.own_data.weights
    misses = [
        y[out] - Ridge(2).fit(X[~out], y[~out], w[~out]).predict(X[out]) for out in np.eye(len(y), dtype=bool)
    ]
    expected = np.sqrt(np.average(np.ravel(misses) ** 2, weights=w))
    assert lesson.frame().numbers["held_out"] == pytest.approx(expected)


@pytest.mark.parametrize("preset", ["sensor", "longley"])
def test_the_best_penalty_predicts_better_than_none(preset):
    shown = frame(preset=preset, lam=frame(preset=preset).landmarks["lam"]["best"])
    assert shown.numbers["held_out"] <= shown.marks["left_out_miss"]["y"].min() * (1 + 1e-9)
    assert shown.numbers["held_out"] < 0.96 * shown.numbers["ols_held_out"]


@pytest.mark.parametrize(("flags", "words"), [(["--standardize"], "standardised"), ([], "their own units")])
def test_the_page_picks_the_penalty_that_the_command_picks(twins_file, capsys, flags, words):
    def command(rule):
        main(["fit", str(twins_file), "--y", "y", "--weights", "w", "--lam", rule, "--json", *flags])
        return json.loads(capsys.readouterr().out)["lam"]

    source = Source(read_file(twins_file), {"y": "y", "weights": "w"})
    lesson = lesson_with(source, "calibration", standardize=bool(flags))
    shown = lesson.frame().numbers
    assert (shown["gcv_lam"], shown["best_lam"]) == pytest.approx((command("gcv"), command("loo")))
    assert words in lesson.remark()
    if flags:
        assert lesson.lam == pytest.approx(command("gcv"))


def test_the_two_columns_most_alike_are_the_twins(twins_file):
    own = lesson_with(Source(read_file(twins_file), {"y": "y", "weights": "w"}), "calibration").frame()
    for shown, twins in ((own, ["first", "second"]), (frame(preset="longley"), ["GNP", "year"])):
        assert [shown.readouts[f"path_name{rank}"] for rank in range(2)] == twins


def test_long_names_keep_the_ends_that_tell_them_apart(csv_file):
    names = [f"temperature of the outer case of sensor {k}" for k in "AB"]
    path = csv_file(**dict(zip([*names, "y"], np.random.default_rng(0).normal(size=(3, 9)), strict=True)))
    shown = lesson_with(Source(read_file(path)), "calibration").frame().readouts
    assert [shown[f"name{j}"][-8:] for j in range(2)] == ["sensor A", "sensor B"]


def test_the_width_of_the_prior_works_out_as_written():
    for lam in wire.scene(create("calibration", preset="prior"))["stops"]["lam"]:
        text = frame(preset="prior", lam=lam).readouts
        assert float(text["noise"]) / float(text["lam"]) ** 0.5 == pytest.approx(
            float(text["prior_sd"]), abs=0.0051
        )


def test_longleys_step_has_too_much_penalty_and_a_little_would_help():
    shown = frame(preset="longley").numbers
    assert shown["held_out"] > shown["ols_held_out"] and 0 < shown["best_lam"] < shown["lam"]


def test_the_variance_inflation_factor_and_the_posterior_are_as_the_article_says():
    correlated = np.array([[1, 0.99], [0.99, 1]])
    assert np.linalg.inv(correlated)[0, 0] == pytest.approx(50, rel=0.01)
    assert frame(preset="prior", lam=0.25).numbers["prior_sd"] == pytest.approx(0.6)
    A = sensor(0.3, 0).X
    covariance = 0.3**2 * np.linalg.inv(A.T @ A + 0.1 * np.eye(4))
    assert frame(preset="prior").numbers["supply_sd"] == pytest.approx(covariance[2, 2] ** 0.5)


def test_the_numbers_typed_in_the_words():
    assert (READINGS, *SENSOR_TRUTH[:2]) == (24, 1.2, 0.6)
    shown = frame()
    assert_allclose(shown.marks["band"]["x"][1], 2 * shown.numbers["prior_sd"])
    assert shown.numbers["x2"] == pytest.approx(shown.numbers["ols2"], rel=0.02)
    assert frame(preset="prior").numbers["x3"] == 0


def test_the_twins_are_drawn_as_one_curve():
    shown = frame()
    assert np.corrcoef(shown.marks["input0"]["y"], shown.marks["input1"]["y"])[0, 1] > 0.999


@pytest.mark.parametrize("state", [{}, {"preset": "units"}, {"preset": "units", "standardize": True}])
def test_the_least_squares_bars_stay_inside_their_axis(state):
    lesson = create("calibration", **state)
    axis, bars = lesson.cached_scene().panes["bars"].x, lesson.frame().marks["plain"]["x"]
    assert axis.low < np.nanmin(bars) and np.nanmax(bars) < axis.high
