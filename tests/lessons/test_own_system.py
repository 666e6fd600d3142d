"""A user's own A and b, in both lessons that take them, at any scale and rank."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg

from lsqlab.viz.lessons import create
from lsqlab.viz.protocol import wire
from tests.lessons.test_saving import check

LESSONS = ["valley", "directions"]
UNITS = [(1, 1), (1e-9, 1e7), (1e12, 1e-20), (1e-90, 1e-90), (1e40, 1e90)]


def systems(name, count):
    """Matrices of every allowed shape and rank, with a b that they do not fit exactly."""
    rng = np.random.default_rng(len(name))
    for _ in range(count):
        rows, columns = rng.integers(1, 13), 2 if name == "valley" else rng.integers(1, 7)
        rank = rng.choice([rng.integers(0, min(rows, columns) + 1), min(rows, columns)])
        A = rng.integers(-4, 5, (rows, rank)) @ rng.integers(-4, 5, (rank, columns))
        yield A.astype(float), rng.normal(size=rows), 10 ** rng.uniform(-3, 2)


def answer(frame):
    return np.array([value for name, value in frame.numbers.items() if re.fullmatch(r"x\d", name)])


def points(mark):
    columns = np.array([mark[axis] for axis in "xyz" if axis in mark])
    return columns[:, np.isfinite(columns[0])]


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize(("a_unit", "b_unit"), UNITS)
def test_the_answer_is_scipys_in_any_units(name, a_unit, b_unit):
    lesson = create(name)
    for A, b, lam in systems(name, 25):
        n, rank = A.shape[1], np.linalg.matrix_rank(A)
        for strength in (lam, 0):
            values = {"A": A * a_unit, "b": b * b_unit, "lam": strength * a_unit**2, "noise": b_unit / 50}
            lesson.apply("custom", values)
            frame = lesson.frame()
            assert bool(frame.status) == (rank < n and strength == 0)
            assert not re.search(r"\b(nan|inf)\b", " ".join(frame.readouts.values()))
            assert not any(np.isinf(column).any() for m in frame.marks.values() for column in m.values())
            if name == "valley" and frame.status:
                assert not len(answer(frame))
                continue
            stacked = np.vstack([A, np.sqrt(strength) * np.eye(n)])
            expected = linalg.lstsq(stacked, np.append(b, np.zeros(n)), cond=1e-12)[0]
            assert_allclose(answer(frame) * a_unit / b_unit, expected, rtol=1e-8, atol=1e-11)
            assert frame.numbers["kappa"] == pytest.approx(np.linalg.cond(A) if rank == n else np.inf)


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize(("a_unit", "b_unit"), UNITS)
def test_the_axes_and_the_slider_follow_the_system(name, a_unit, b_unit):
    shown = {
        "valley": {"sum": "ridge", "floor": "floor_best", "sum3": "sum3_low"},
        "directions": {
            "circle": "circle",
            "ellipse": "ellipse",
            "chain": "ridge_chain",
            "undoing": "undoing",
        },
    }
    for A, b, _ in systems(name, 10):
        if not A.any():
            continue
        lesson = create(name, preset="custom", A=A * a_unit, b=b * b_unit)
        scene, sizes = lesson.cached_scene(), []
        wire.dumps(wire.scene(lesson))
        for lam in (scene.stops["lam"][1], scene.stops["lam"][-1]):
            lesson.lam = lam
            frame = lesson.frame()
            sizes.append(linalg.norm(answer(frame) * a_unit / b_unit))
            for plot, mark in shown[name].items():
                pane, (x, y, *_) = scene.panes[plot], points(frame.marks[mark])
                assert pane.x.low <= x.min() and x.max() <= pane.x.high, (plot, A)
                assert pane.y.low <= y.min() and y.max() <= pane.y.high, (plot, A)
        whole = linalg.norm(linalg.pinv(A) @ b)
        assert sizes[0] > 0.98 * whole and sizes[1] < 0.3 * whole


@pytest.mark.parametrize("name", LESSONS)
def test_an_own_system_is_saved_as_shown(tmp_path, name):
    for A, b, lam in systems(name, 12):
        check(create(name, preset="custom", A=A, b=b, lam=lam), tmp_path)


@pytest.mark.parametrize("name", LESSONS)
def test_a_system_can_be_typed(name):
    frame = create(name, preset="custom", A="1,1;1,1", b="2,2", lam=1).frame()
    assert (frame.readouts["x1"], frame.readouts["x2"], frame.status) == ("0.8000", "0.8000", "")


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize(
    ("A", "b", "words"),
    [("1,2;3,4", "1,2,3", "so 2 in all, but it has 3"), ("1e-250,0;0,1e-250", "1e100,1", "too large")],
)
def test_a_system_with_no_picture_gets_a_sentence(name, A, b, words):
    lesson = create(name, preset="custom", A=A, b=b)
    frame = lesson.frame()
    assert words in frame.status and not frame.marks and not lesson.columns()
    assert wire.scene(lesson)["panes"].keys() == wire.scene(create(name))["panes"].keys()
    exec(lesson.recipe(), {})
