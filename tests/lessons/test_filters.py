"""The `filters` lesson: its numbers, its pictures, and what its words claim."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.linalg import LinearOperator, lsqr
from sklearn.linear_model import Ridge

from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.filters import picture, strip
from lsqlab.viz.lessons.filters.model import SAMPLED, waves
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.lessons.shared import deblur


def numbers(**state):
    return create("filters", **state).frame().numbers


def test_the_weak_wave_has_a_gain_of_a_tenth_against_a_thousand():
    shown = numbers(preset="probe")
    assert (shown["probe"], shown["lam"], shown["inverse"]) == (0.001, 0.01, 1000)
    assert shown["gain"] == pytest.approx(Ridge(0.01, fit_intercept=False).fit([[0.001]], [1]).coef_[0])


@pytest.mark.parametrize("probe", [0.0005, 0.001, 0.03, 0.3, 1, 4])
@pytest.mark.parametrize("lam", [0, 1e-7, 0.01, 0.09, 10])
def test_the_fractions_on_screen_work_out_as_written(probe, lam):
    text = create("filters", preset="probe", probe=probe, lam=lam).frame().readouts
    below = float(text["denominator"])
    assert float(text["probe"]) / below == pytest.approx(float(text["gain"]), rel=6e-4)
    assert float(text["square"]) / below == pytest.approx(float(text["phi"]), abs=1e-4)


@pytest.mark.parametrize("name", ["filters", "choose", "calibration"])
def test_no_exponent_stands_on_a_number_whose_width_changes(name):
    assert not [entry.tex for entry in script(name).equations if re.search(r"@}*\^", entry.tex)]


@pytest.mark.parametrize("lam", [0.0009, 0.01, 0.25])
def test_the_gain_peaks_where_half_is_kept(lam):
    frame = create("filters", preset="probe", lam=lam).frame()
    peak = numbers(preset="probe", lam=lam, probe=frame.numbers["knee"])
    assert (peak["phi"], peak["gain"]) == pytest.approx((0.5, peak["ceiling"]))
    assert frame.marks["gain"]["y"].max() <= peak["ceiling"] * (1 + 1e-12)


@pytest.mark.parametrize("lam", [1e-4, 0.09, 1])
def test_a_wave_is_drawn_as_ridge_would_recover_it(lam):
    """Blur one wave and sharpen it again: what comes back is that wave, times its share."""
    drawn = create("filters", lam=lam).frame().marks["waves"]["y"].reshape(strip.COUNT, -1)[:, :-1]
    middle = (strip.TOP + strip.BOTTOM) / 2
    whole = waves(np.ones(strip.COUNT))["y"].reshape(strip.COUNT, -1)[:, :-1] - middle
    recovered = Ridge(lam, fit_intercept=False).fit(deblur.A, deblur.A @ whole.T).coef_
    assert_allclose(drawn - middle, recovered, atol=1e-9)
    assert np.count_nonzero(np.diff(np.sign(whole)), axis=1).tolist() == SAMPLED


@pytest.mark.parametrize(("preset", "side"), [("picture", 64), ("harbour", 128)])
def test_a_photo_is_sharpened_as_by_a_solver_of_all_its_pixels(preset, side):
    lesson, known = create("filters", preset=preset, lam=1e-3), picture.photo_of(preset)
    marks = lesson.frame().marks
    photo, B = marks["photo"]["value"], known.blur

    def blur(x):
        return (B @ x.reshape(side, side) @ B).ravel()

    assert np.std(photo - blur(known.truth)) == pytest.approx(lesson.noise, rel=0.05)
    operator = LinearOperator((side**2, side**2), blur, blur)
    expected = lsqr(operator, photo, damp=1e-3**0.5, atol=1e-12, btol=1e-12)[0]
    assert_allclose(marks["sharp"]["value"], expected, atol=1e-7)


@pytest.mark.parametrize("preset", ["picture", "harbour"])
def test_the_photo_goes_from_noisy_through_sharp_to_blurred(preset):
    noisy, sharp, blurred = (numbers(preset=preset, lam=lam)["error"] for lam in (0, 1e-5, 0.1))
    assert noisy > 100 and blurred > 2 * sharp


def test_the_best_tick_has_the_least_error_and_is_drawn_beside_a_flat_answer():
    flat = create("filters", lam=10).frame()
    best = create("filters", lam=flat.landmarks["lam"]["best"]).frame()
    others = [create("filters", lam=lam).frame().numbers["error"] for lam in (0, 1e-3, 0.02, 0.3)]
    assert best.numbers["error"] < min(others) and "ideal" not in best.marks
    assert_allclose(flat.marks["ideal"]["y"], best.marks["ridge"]["y"])


@pytest.mark.parametrize("preset", ["blur", "picture"])
def test_without_noise_no_penalty_is_exact(preset):
    assert numbers(preset=preset, noise=0, lam=0)["error"] == 0 < numbers(preset=preset, noise=0)["error"]


def test_a_large_penalty_errs_by_bias_alone():
    shown = numbers(lam=1)
    assert shown["bias"] == pytest.approx(shown["error"], rel=0.05)
    assert shown["error"] > 2 * numbers()["error"]


def test_the_three_shares_quoted_in_the_article():
    shares = [numbers(preset="probe", probe=sigma)["phi"] for sigma in (1, 0.1, 0.01)]
    assert [f"{share:.0%}" for share in shares] == ["99%", "50%", "1%"]


def test_two_readings_a_pixel_lift_the_strongest_wave_above_one():
    assert deblur.SAMPLES == 2 * deblur.UNKNOWNS
    assert np.linalg.norm(deblur.A[::2], 2) < 1 < np.linalg.norm(deblur.A, 2)


def test_the_dots_are_the_singular_values_and_add_up_to_the_degrees_of_freedom():
    frame = create("filters").frame()
    dots, A = frame.marks["all_factors"], deblur.A
    hat = A @ np.linalg.solve(A.T @ A + 0.09 * np.eye(32), A.T)
    assert_allclose(dots["x"], np.linalg.svd(A, compute_uv=False))
    assert_allclose(dots["y"], np.linalg.eigvalsh(hat)[:-33:-1], atol=1e-12)
    assert frame.numbers["dof"] == pytest.approx(np.trace(hat))
    linked = [frame.numbers[f"kept{k}"] for k in range(strip.COUNT)]
    assert_allclose(frame.marks["sampled_factors"]["y"], linked)
