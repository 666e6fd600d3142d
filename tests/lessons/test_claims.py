"""The numbers on screen, and what the teaching text says of them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV

from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.lessons.marquardt import curve
from lsqlab.viz.lessons.shared import deblur


class Numbers:
    def __init__(self, name, **values):
        self.lesson = create(name, **values)
        self.frame = self.lesson.frame()

    def __getattr__(self, readout):
        return float(self.frame.readouts[readout].split(" ±")[0])


def at_step(name, number):
    step = script(name).steps[number - 1]
    return Numbers(name, preset=step.preset, **step.set)


@pytest.mark.parametrize(
    ("lam", "slope", "intercept"), [(0, 1 / 2, 2 / 3), (1, 1 / 3, 1), (10, 1 / 12, 3 / 2)]
)
def test_three_points(lam, slope, intercept):
    shown = Numbers("line", preset="three-points", lam=lam)
    assert_allclose([shown.slope, shown.intercept], [slope, intercept], atol=5e-5)


def test_a_weight_of_three_is_three_copies():
    points = [(1, 1), (2, 2), (3, 0)]
    assert (
        Numbers("line", points=points, weight=3).slope
        == Numbers("line", points=points + points[-1:] * 2).slope
    )


def test_removing_a_point_leaves_the_others_their_noise():
    lesson = create("line", noise=1)
    before = lesson.frame().marks["points"]["y"]
    lesson.points = (lesson.points[0], (), *lesson.points[2:], (3, 3))
    assert_allclose(lesson.frame().marks["points"]["y"], [before[0], np.nan, *before[2:], 3])


@pytest.mark.parametrize("both", [False, True])
def test_the_overview_contours_are_level_curves_of_the_cost(both):
    shown = Numbers("overview", lam=3, penalise_intercept=both)
    x, y = np.array(shown.lesson.points).T
    c, s = (shown.frame.marks["contours"][axis][:37] for axis in "xy")
    cost = ((y - c[:, None] - s[:, None] * x) ** 2).sum(axis=1) + 3 * (s**2 + both * c**2)
    assert_allclose(cost, cost[0], rtol=1e-10)
    assert (shown.slope > shown.ols_slope) == both


def test_filters():
    assert (at_step("filters", 2).gain, at_step("filters", 3).gain) == (0.09999, 0.9901)
    assert 1 / deblur.SIGMA[-1] > 1000
    shown = Numbers("filters")
    expected = Ridge(0.09, fit_intercept=False).fit(deblur.A, shown.lesson.measured()).coef_
    assert_allclose(shown.frame.marks["ridge"]["y"], expected, atol=1e-10)
    assert at_step("filters", 1).error > at_step("filters", 6).error > shown.error


def test_tls():
    assert Numbers("tls", preset="pearson").tls_slope == -0.5456
    shown = Numbers("tls")
    assert_allclose([shown.ols_slope, shown.tls_slope, shown.reverse_slope], [0.77, 1.01, 1.30], atol=0.02)
    assert Numbers("tls", preset="assumed", sigma_x=0).tls_slope == shown.ols_slope
    assert Numbers("tls", preset="assumed", sigma_y=0).tls_slope == shown.reverse_slope
    assert create("tls", preset="vertical").frame().readouts["tls_slope"] == "vertical"
    assert "tls" not in create("tls", preset="round").frame().marks


def test_changed_units_give_the_tls_slope_of_the_changed_data():
    shown = Numbers("tls", preset="units")
    cloud = shown.lesson.sample()
    direction = np.linalg.eigh(np.cov(cloud.x, 10 * cloud.y))[1][:, -1]
    assert shown.tls_slope == pytest.approx(direction[1] / direction[0] / 10, abs=5e-5)


def test_choose():
    shown = Numbers("choose")
    peer = RidgeCV(np.geomspace(1e-3, 1, 400), fit_intercept=False).fit(deblur.A, shown.lesson.measured())
    assert shown.loo_lam == pytest.approx(peer.alpha_, rel=0.03)
    best = [Numbers("choose", noise=noise).best_lam for noise in (0.01, 0.03, 0.06, 0.1)]
    assert best == sorted(best)
    little, much = at_step("choose", 1), at_step("choose", 2)
    assert little.variance > 100 * little.bias2 and much.bias2 > 100 * much.variance
    assert "no answer" in at_step("choose", 5).frame.status


def test_calibration():
    plain, held = at_step("calibration", 1), at_step("calibration", 2)
    assert plain.x0 > 3 and plain.x1 < -3 and held.rms < 1.1 * plain.rms
    assert at_step("calibration", 3).x0 > held.x0 + 0.5
    assert at_step("calibration", 4).x0 == Numbers("calibration", standardize=True).x0
    end = Numbers("calibration", preset="prior")
    assert (end.mean0, end.mean1, end.idle_sd) == (end.x0, end.x1, end.prior_sd)
    longley = Numbers("calibration", preset="longley", lam=0)
    assert longley.x5 / longley.lesson.source().X[:, 5].std() == pytest.approx(1829.15, rel=1e-3)  # NIST
    assert longley.x1 < 0
    free = Numbers("calibration", preset="longley", lam=1e4, free=True)
    assert free.x0 > 50 * max(abs(getattr(free, f"x{j}")) for j in range(1, 6))


def test_the_arm():
    shown = Numbers("arm")
    assert shown.free_peak > 5 * shown.damped_peak and shown.damped_worst < 0.1
    assert at_step("arm", 1).free_peak == pytest.approx(at_step("arm", 1).damped_peak, rel=0.1)
    assert at_step("arm", 4).damped_worst > shown.damped_worst
    assert "Stalled" in at_step("arm", 5).frame.status


def test_marquardt():
    assert [at_step("marquardt", n).frame.readouts["verdict"] for n in (1, 2, 3)] == [
        "rejected",
        "accepted",
        "accepted",
    ]
    assert at_step("marquardt", 3).cost < at_step("marquardt", 2).cost
    race = Numbers("marquardt", preset="race")
    assert race.rejections > 0 and race.newton_cost > 1e3
    assert race.marquardt_cost == pytest.approx(race.lesson.landscape()[0].cost, rel=1e-2)
    x, h = np.array([1.3, 0.8]), 1e-6 * np.eye(2)
    assert_allclose(
        curve.jacobian(x).T, [(curve.value(x + d) - curve.value(x - d)) / 2e-6 for d in h], atol=1e-8
    )


def test_negative_ridge():
    plain, total = at_step("negative-ridge", 2), at_step("negative-ridge", 3)
    assert total.slope == total.tls_slope and plain.slope == plain.ols_slope
    assert abs(total.bias) < 0.05 < -plain.bias and total.spread > plain.spread
    assert total.phi * total.ols_slope == pytest.approx(total.slope, abs=1e-3)
    past = create("negative-ridge", shift=-4.5).frame()
    assert "pole" in past.status and "ridge" not in past.marks


def test_low_rank():
    arrived = at_step("low-rank", 2)
    points = np.array(arrived.lesson.points)
    assert arrived.moved == pytest.approx(np.linalg.svd(points - points.mean(axis=0))[1][1] ** 2, rel=1e-3)
    assert at_step("low-rank", 3).moved > arrived.moved
    assert at_step("low-rank", 4).error2 == at_step("low-rank", 4).tail > 0
    assert Numbers("low-rank", preset="matrix", rank=3, noise=0).error2 == 0


def test_correlated():
    york = Numbers("correlated", preset="pearson-york")
    assert (york.slope, york.intercept, york.mswd, york.slope_error) == (-0.4805, 5.4799, 1.483, 0.058)
    assert Numbers("correlated", preset="two-minima").slope == 1.0288
    assert Numbers("correlated", rho=0.9).slope_error < Numbers("correlated", rho=-0.9).slope_error


def test_sysid():
    frame = create("sysid").frame()
    ls, tls, structured = (frame.marks[method]["x"] for method in ("ls", "tls", "structured"))
    assert ls.mean() < 0.9
    assert_allclose([tls.mean(), structured.mean()], 1.5, atol=0.04)
    assert tls.std() > 2 * structured.std()
    assert at_step("sysid", 1).ls_a1 == 1.5
    assert np.isnan(at_step("sysid", 4).frame.marks["lit_cells"]["x"]).sum() == 3
