"""The lesson `basics`: its pictures are the equations that it shows, and its words hold."""

import numpy as np
import pytest
from scipy.stats import linregress

from lsqlab.viz.lessons import create

CHANCE = np.random.default_rng(7)
STATES = [{"gap": 10 ** CHANCE.uniform(-3, 0.3), "nudge": CHANCE.uniform(-1, 1)} for _ in range(8)]


def readings(frame, rows=("first", "second")):
    return [np.concatenate([frame.marks[row][axis] for row in rows]) for axis in "xy"]


def corners(mark):
    points = np.column_stack([mark["x"], mark["y"]])
    return points[np.isfinite(points).all(axis=1)]


@pytest.mark.parametrize("state", STATES)
def test_an_error_is_divided_by_the_gap(state):
    shown = create("basics", **state).frame().numbers
    assert shown["x2"] == pytest.approx(1 + state["nudge"] / state["gap"])
    assert shown["doubt"] == pytest.approx(2 * 0.2 / state["gap"])


def test_exact_readings_give_the_true_spring():
    shown = create("basics", nudge=0).frame().numbers
    assert [shown["x1"], shown["x2"]] == pytest.approx([2, 1])


@pytest.mark.parametrize("state", STATES)
def test_tracks_bands_and_overlap_hold_the_lines_that_fit(state):
    frame = create("basics", **state).frame()
    loads, lengths = readings(frame)

    def misses(mark):
        intercepts, slopes = corners(frame.marks[mark]).T
        return np.abs(intercepts + np.outer(loads, slopes) - lengths[:, None])

    for i, row in enumerate(["first", "second"]):
        assert misses(f"{row}_equation")[i] == pytest.approx(0, abs=1e-9)
        assert misses(f"{row}_band")[i] == pytest.approx(0.2)
    assert misses("answer") == pytest.approx(0, abs=1e-9)
    assert misses("overlap") == pytest.approx(0.2)


@pytest.mark.parametrize("state", STATES)
def test_the_columns_laid_end_to_end_reach_b(state):
    frame = create("basics", **state).frame()
    loads, lengths = readings(frame)
    (start, turn), (again, end) = (corners(frame.marks[f"{leg}_leg"]) for leg in ("first", "second"))
    assert (start == 0).all() and (turn == again).all()
    assert turn == pytest.approx(frame.numbers["x1"] * np.ones(2))
    assert end - turn == pytest.approx(frame.numbers["x2"] * loads)
    assert end == pytest.approx(lengths)


@pytest.mark.parametrize("gap", [0, 1e-300])
def test_one_load_twice_gets_a_sentence_and_no_answer(gap):
    frame = create("basics", gap=gap).frame()
    assert "parallel" in frame.status
    assert "answer" not in frame.marks and "x2" not in frame.readouts


def test_the_map_is_the_rss_of_your_line():
    frame = create("basics", preset="by-hand").frame()
    loads, lengths = readings(frame, ("first", "second", "third"))
    assert [*loads, *lengths] == [1, 2, 3, 2.5, 5, 4.5]  # as the article prints them
    best = linregress(loads, lengths)
    assert corners(frame.marks["best_place"])[0] == pytest.approx([best.intercept, best.slope])
    assert [best.intercept, best.slope] == pytest.approx([2, 1])  # where the steps put your line
    assert frame.numbers["least"] == pytest.approx(lengths.var() * 3 * (1 - best.rvalue**2))
    ring = [
        create("basics", preset="by-hand", intercept=c, slope=s).frame().numbers["misfit"]
        for c, s in corners(frame.marks["bowl"])[:70:10]
    ]
    assert ring == pytest.approx([ring[0]] * 7) and ring[0] > frame.numbers["least"]


@pytest.mark.parametrize(("intercept", "slope"), [(2, 1), (4, -0.2), (0, 2)])
def test_the_projection_keeps_lengths_and_is_orthogonal_only_at_least_squares(intercept, slope):
    frame = create("basics", preset="by-hand", intercept=intercept, slope=slope).frame()
    columns, readings, predicted = (
        np.column_stack([frame.marks[name][axis][1::3] for axis in "xyz"])
        for name in ("columns3", "readings3", "predicted3")
    )
    residual = (readings - predicted)[0]
    assert columns @ columns.T == pytest.approx(np.array([[3, 6], [6, 14]]))
    assert columns @ readings[0] == pytest.approx([12, 26])
    assert columns[:, 2] == pytest.approx(0) and predicted[0] == pytest.approx([intercept, slope] @ columns)
    assert residual @ residual == pytest.approx(frame.numbers["misfit"])
    assert np.allclose(columns @ residual, 0) == ((intercept, slope) == (2, 1))
