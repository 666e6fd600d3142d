import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import RectBivariateSpline
from scipy.optimize import least_squares

from lsqlab.core import ridge
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.marquardt import curve


def frame(**values):
    return create("marquardt", **values).frame()


@pytest.fixture(scope="module")
def best():
    y = create("marquardt").y()
    return 2 * least_squares(lambda x: curve.value(x) - y, curve.TRUTH).cost


def test_a_run_that_outlasts_the_slider_says_so():
    shown = frame(preset="race", scaling="diagonal", start=[(0.01, 2.57)])
    assert "needs 24 tries" in shown.status and shown.numbers["marquardt_cost"] > 1


@pytest.mark.parametrize("scaling", ["identity", "diagonal"])
def test_a_run_reaches_the_minimum_or_says_that_it_did_not(best, scaling):
    starts = [(0, 0), (0.01, 3), (-1, -0.5), *np.random.default_rng(0).uniform([0, -0.5], [4, 3], (15, 2))]
    for start in starts:
        shown = frame(preset="race", scaling=scaling, start=[start])
        assert bool(shown.status) == (shown.numbers["marquardt_cost"] > 1.001 * best), start


def test_each_band_follows_one_height_of_the_cost(best):
    y, rise = create("marquardt").y(), 0.7
    band = curve.cost_bands(y, np.array([rise]))
    costs = [curve.cost(x, y) for x in np.transpose([band["x"], band["y"]])[:-1]]
    assert np.median(costs) == pytest.approx(best + rise, rel=1e-3)
    assert_allclose(costs, best + rise, rtol=0.05)


def test_no_step_inside_the_ring_has_a_better_forecast():
    lesson = create("marquardt", lam=0.1)
    start, end = np.array(lesson.start[0]), lesson.frame().marks["reached"]
    step, angles = np.append(end["x"], end["y"]) - start, np.linspace(0, 2 * np.pi, 500)
    others = np.linalg.norm(step) * np.column_stack([np.cos(angles), np.sin(angles)])
    forecasts = (
        (np.vstack([step, others]) @ curve.jacobian(start).T + curve.value(start) - lesson.y()) ** 2
    ).sum(1)
    assert forecasts.argmin() == 0


def test_what_the_words_claim(best):
    assert [frame(lam=lam).readouts["verdict"] for lam in (0, 0.01, 0.1)] == [
        "rejected",
        "rejected",
        "accepted",
    ]
    bold = frame(lam=0).numbers
    assert bold["cost"] > 1e9 * bold["start_cost"]
    cautious = frame(lam=100).numbers
    assert cautious["length"] == pytest.approx(cautious["pull"] / 100, rel=0.1)
    early, whole = frame(preset="race", tries=9).numbers, frame(preset="race").numbers
    assert early["marquardt_cost"] == pytest.approx(best) and early["descent_cost"] > 1.1 * best
    assert whole["used"] == 0 and whole["newton_cost"] > 1e3


@pytest.mark.parametrize("scaling", ["identity", "diagonal"])
def test_in_the_close_up_the_forecast_falls_fastest_along_the_step(scaling):
    """That is what makes a contour touch the ring there."""
    marks = frame(lam=0.3, scaling=scaling).marks
    tip = np.array([marks["answer"]["x"][1], marks["answer"]["y"][1]])
    across = np.linspace(marks["forecast"]["x"][0], marks["forecast"]["x"][1], 7)
    forecast = RectBivariateSpline(across, across, marks["forecast"]["value"].reshape(7, 7)[::-1].T)
    slope = np.array([forecast.ev(*tip, dx=1), forecast.ev(*tip, dy=1)])
    assert_allclose(slope / np.linalg.norm(slope), -tip)
    assert_allclose([forecast.ev(*tip), forecast.ev(0, 0)], [0, 1], atol=1e-9)


def test_the_step_on_paper():
    assert [ridge([[2]], [3], lam).x[0] for lam in (0, 2)] == pytest.approx([1.5, 1])
