import numpy as np
import pytest

from lsqlab.core import identify_arx, simulate_arx
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.sysid.experiment import SYSTEMS, clean_record, records


def numbers(**values):
    return create("sysid", **values).frame().numbers


@pytest.mark.parametrize("preset", ["second-order", "first-order", "white-input"])
def test_every_estimate_stays_in_sight_up_to_the_most_noise(preset):
    lesson = create("sysid", preset=preset, noise=0.3)
    marks, panes = lesson.frame().marks, lesson.cached_scene().panes
    for plot, names in {
        "strips": ["ls_strip", "tls_strip"],
        "clouds": ["ls", "tls"],
        "near": ["tls"],
    }.items():
        for name in names:
            for column, axis in (("x", panes[plot].x), ("y", panes[plot].y)):
                assert axis.low < marks[name][column].min() < marks[name][column].max() < axis.high, plot


def test_what_the_words_claim():
    usual, long, white = numbers(), numbers(length=400), numbers(preset="white-input")
    assert long["ls_spread"] < usual["ls_spread"] and long["ls_bias"] > 0.9 * usual["ls_bias"] > 0.5
    for shown in (usual, white):
        assert abs(shown["tls_mean"] - 1.5) < 0.03 and abs(shown["structured_mean"] - 1.5) < 0.03
    gains = [shown["tls_spread"] / shown["structured_spread"] for shown in (usual, white)]
    assert gains[0] > gains[1] > 1.3


def test_least_squares_loses_the_ringing_even_with_an_exact_input():
    u, y = clean_record("second", "square")[0], records("second", "square", 0.2, 400, 0)[0, 1]
    fit = identify_arx(u, y, 2, 1, method="ls")
    assert fit.a[0] < 1
    models = [(fit.a, fit.b), SYSTEMS["second"]]
    fitted, true = (np.diff(simulate_arx(a, b, np.ones(30))).min() for a, b in models)
    assert true < -0.01 and fitted >= 0


@pytest.mark.parametrize("sample", [20, 17])
def test_the_cost_of_one_equation_is_its_least_squared_correction(sample):
    shown, (u, y) = numbers(preset="repeats", sample=sample), records("second", "square", 0.2, 200, 0)[0]
    F = np.array([[1.5, -0.7, 0.2, -1]])
    miss = F @ [y[sample - 1], y[sample - 2], u[sample - 1], y[sample]]
    correction = np.linalg.lstsq(F, miss)[0]
    assert [shown["row_miss"], shown["row_cost"]] == pytest.approx([miss[0], correction @ correction])
