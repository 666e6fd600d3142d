"""`view` and `LogSlider`, without a browser."""

import ast
import json

import nbformat
import numpy as np
import pandas as pd
import panel as pn
import param
import pytest
from bokeh.server.views.ws import WSHandler
from nbclient import NotebookClient

from lsqlab.viz import LogSlider, view
from tests.servers import ROOT

COLUMNS = {"length": [3.0, 5.5, 6.5, 9.0], "other": [9.0, 1.0, 4.0, 2.0], "load": [1.0, 2.0, 3.0, 4.0]}
SLOPE = np.polyfit(COLUMNS["load"], COLUMNS["length"], 1)[0]


def slope(figure):
    return figure.lesson.results["slope"]


def three_points(**options):
    """Its slope is 1/(2 + λ)."""
    return view("line", preset="three-points", **options)


@pytest.mark.parametrize("kind", ["dict", "frame", "path"])
def test_data_with_columns(kind, csv_file):
    data = {"dict": COLUMNS, "frame": pd.DataFrame(COLUMNS), "path": csv_file(**COLUMNS)}[kind]
    assert slope(view("line", data=data, x="load", y="length", lam=0)) == pytest.approx(SLOPE)


def test_reading_options(csv_file):
    assert slope(
        view("line", data=csv_file(**COLUMNS), x="load", y="length", lines="2-3", lam=0)
    ) == pytest.approx(2.5)


def test_sigma_x_is_a_column_by_name_and_a_control_by_number():
    assert view("tls", data=COLUMNS, x="load", y="length", sigma_x=0.5).lesson.sigma_x == 0.5
    named = view("tls", data=COLUMNS, x="load", y="length", sigma_x="other", sigma_y="other")
    assert named.lesson.data.roles["sigma_x"] == "other"


@pytest.mark.parametrize(
    ("lesson", "options", "words"),
    [
        ("line", {"plots": ["fti"]}, "fti"),
        ("line", {"controls": "lamb"}, "lamb"),
        ("line", {"view": "side"}, "side"),
        ("line", {"lamb": 1}, "no control"),
        ("line", {"lam": -1}, "λ"),
        ("line", {"x": "load"}, "data="),
        ("line", {"data": COLUMNS, "x": "mass"}, "mass"),
        ("arm", {"data": COLUMNS}, "takes no data"),
    ],
)
def test_mistakes_are_named(lesson, options, words):
    with pytest.raises(ValueError, match=words):
        view(lesson, **options)


def test_a_widget_is_linked_both_ways():
    slider = pn.widgets.FloatSlider(start=0, end=10, value=2)
    figure = three_points(lam=slider)
    assert slope(figure) == pytest.approx(1 / 4)
    slider.value = 8
    assert slope(figure) == pytest.approx(1 / 10)
    figure.lesson.lam = 3
    assert slider.value == 3


def test_references_and_expressions():
    class Settings(param.Parameterized):
        lam = param.Number(1, bounds=(0, 5))

    settings = Settings()
    plain, squared = three_points(lam=settings.param.lam), three_points(lam=settings.param.lam.rx() ** 2)
    bound = three_points(lam=pn.bind(lambda lam: lam + 1, settings.param.lam))
    settings.lam = 2
    assert [slope(each) for each in (plain, squared, bound)] == pytest.approx([1 / 4, 1 / 6, 1 / 5])
    plain.lesson.lam = 8
    assert (slope(plain), settings.lam) == (pytest.approx(1 / 10), 2)


def test_a_widget_for_the_preset():
    menu = pn.widgets.Select(options=["six-points", "three-points"])
    figure = view("line", preset=menu)
    menu.value = "three-points"
    assert slope(figure) == pytest.approx(1 / (2 + figure.lesson.lam))


def test_results_can_be_watched():
    figure, seen = three_points(lam=0), []
    figure.lesson.param.watch(lambda event: seen.append(event.new["slope"]), "results")
    figure.lesson.lam = 6
    assert seen == pytest.approx([1 / 8])


def test_the_log_slider_gives_each_decade_the_same_room_and_keeps_any_value():
    figure = three_points(lam=3.3)
    slider = LogSlider.from_param(figure.lesson.param.lam, start=0.01, end=100)
    (inner,) = slider.select(pn.widgets.IntSlider)
    assert figure.lesson.lam == slider.value == 3.3
    stops = []
    for index in range(inner.end + 1):
        inner.value = index
        stops.append(figure.lesson.lam)
    assert stops[0] == 0
    assert len(set(np.diff([stops.index(decade) for decade in (0.01, 0.1, 1, 10, 100)]))) == 1
    figure.lesson.lam = 5000
    assert (slider.value, inner.value) == (5000, inner.end)


def test_a_view_patches_no_websocket():
    view("line")
    assert WSHandler.open.__module__.startswith("bokeh")


@pytest.mark.slow
def test_the_example_notebook_runs():
    notebook = nbformat.read(ROOT / "examples/ridge.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120).execute()
    ours, numpy_s = ast.literal_eval(notebook.cells[-1].outputs[0].data["text/plain"])
    assert ours == pytest.approx(numpy_s)
    assert json.dumps(notebook).count("application/vnd.holoviews_exec") >= 3
