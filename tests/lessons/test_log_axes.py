"""On a log axis a lesson gives real values, and the page gets their logarithms."""

from base64 import b64decode

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.core import InputError
from lsqlab.viz.course.answers import is_right, key
from lsqlab.viz.course.describe import describe
from lsqlab.viz.course.lesson_check import try_out
from lsqlab.viz.lessons import create
from lsqlab.viz.protocol.host import Host
from lsqlab.viz.tables import tabulate
from lsqlab.viz.tables.plans import Plan
from tests.lessons import log_lesson


@pytest.fixture
def name(tmp_path, add_lesson):
    return add_lesson(log_lesson.write(tmp_path / "logs"))


def test_marks_and_ticks_are_drawn_at_their_values(name):
    try_out(name)
    picture = Host().picture(create(name))
    sent = {
        mark: np.array([np.frombuffer(b64decode(columns[axis])) for axis in "xy"])
        for mark, columns in picture["frame"]["marks"].items()
    }
    assert_allclose(10 ** sent["dot"].ravel(), [10, 0.014])
    assert_allclose(sent["gaps"][1], [np.nan, np.nan, -1])
    assert_allclose(10 ** sent["floor"][1], 0.014)
    assert sent["floor"][0, 0] < 0 and sent["floor"][0, 1] > 100  # it crosses both of its plots
    assert picture["scene"]["panes"]["logs"]["y"]["ticks"] == [(-3, "small"), (0, "one")]
    still = next(mark for mark in describe(name)["plots"]["logs"]["marks"] if mark["name"] == "still")
    assert still["fixed"] == {"x": [2, 1], "y": [-2, None]}


def test_a_guess_is_judged_where_the_mark_is_drawn(name):
    lesson = create(name)
    accept = key(lesson.script.questions[0], lesson, {}, {})["accept"]
    assert is_right(np.log10([10, 0.02]), accept)
    assert not is_right(np.log10([10, 0.001]), accept)


def test_a_table_keeps_small_values_as_closely_as_large_ones(name, monkeypatch):
    kept = []
    shrink, drawn = tabulate.shrink, {"dot": tabulate.drawn_marks(name)["dot"]}
    monkeypatch.setattr(tabulate, "shrink", lambda *given: kept.append(given[:2]) or shrink(*given))
    monkeypatch.setattr(tabulate, "drawn_marks", lambda lesson: drawn)
    tabulate.tabulate(Plan(name, "one", None, {}, ["size"], {"size": []}), None)
    heights, tolerance = kept[-1]
    assert_allclose([np.min(heights), np.max(heights), tolerance], [-6, 0, 6 / tabulate.STEPS_ACROSS])


def test_one_mark_on_a_log_axis_and_a_plain_one_is_refused(tmp_path, add_lesson):
    folder = log_lesson.write(tmp_path / "mixed", 'plot.line("floor"', 'plot.line("dot"')
    with pytest.raises(InputError, match="'dot' is drawn on both a log axis and a plain one"):
        try_out(add_lesson(folder))
