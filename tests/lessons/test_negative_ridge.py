"""The lesson on ridge with a negative λ."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.shared.points import sample_of
from tests.lessons.lines import long_axis, on_data, printed, unlike_scales


@pytest.mark.parametrize("shift", [-2, -1, 0, 1])
def test_the_four_points_have_the_slope_found_by_hand(shift):
    shown = create("negative-ridge", preset="four-points", shift=shift).frame().numbers
    assert_allclose([shown["sxx"], shown["sxy"], shown["sigma2"], shown["pole"]], [34, 12, 10, -3.4])
    assert shown["slope"] == pytest.approx(12 / (34 + 10 * shift))
    assert shown["mirrored_slope"] == pytest.approx(12 / (34 - 10 * shift))


@pytest.mark.parametrize("draw", range(5))
def test_ridge_meets_tls_at_minus_one_whatever_the_noise(draw):
    lesson = create("negative-ridge", shift=-1, noise=0.3 * (draw + 1), draw=draw)
    assert lesson.frame().numbers["slope"] == pytest.approx(
        long_axis(*lesson.frame().marks["points"].values())
    )


def test_data_of_unlike_scales_are_put_on_one_scale(csv_file):
    """Standardised, the TLS slope is the ratio of the two spreads."""
    path, x, y = unlike_scales(csv_file)
    lesson = on_data("negative-ridge", path, shift=-1)
    shown = lesson.frame().numbers
    assert_allclose([shown["slope"], shown["tls_slope"], printed(lesson)["slope"]], y.std() / x.std())
    assert shown["slope"] > 1.05 * shown["ols_slope"]
    assert "standard deviations" in lesson.remark()
    lesson.standardise = False
    assert lesson.frame().numbers["slope"] == pytest.approx(long_axis(x, y))
    assert "Tick" in lesson.remark()


@pytest.mark.parametrize("shift", [0, 2])
def test_the_slopes_stay_on_their_axis_at_the_greatest_noise(shift):
    lesson = create("negative-ridge", noise=2, shift=shift)
    axis, marks = lesson.cached_scene().panes["slopes"].y, lesson.frame().marks
    for name in ("slope", "tls_place", "ols_place", "redrawn"):
        assert axis.low < marks[name]["y"].min() and marks[name]["y"].max() < axis.high, name


def test_noise_brings_the_pole_nearer_and_adds_about_the_tls_cost_to_the_diagonal():
    poles = [create("negative-ridge", noise=noise).frame().numbers["pole"] for noise in (0.5, 1, 2)]
    assert poles == sorted(poles) and poles[-1] < -1
    lesson = create("negative-ridge")
    true, added, costs = np.sum(sample_of(lesson).x ** 2), [], []
    for lesson.draw in range(60):
        shown = lesson.frame().numbers
        added, costs = [*added, shown["sxx"] - true], [*costs, shown["sigma2"]]
    assert np.mean(added) == pytest.approx(np.mean(costs), rel=0.2)
