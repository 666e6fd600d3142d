"""The lesson on total least squares."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.lessons.shared import lines
from lsqlab.viz.lessons.shared.points import sample_of
from tests.lessons.lines import long_axis, on_data, printed, segments

WEIGHTED = {"x": [1, 2, 3, 4, 5], "y": [2, 4, 6, 8, 20], "w": [1, 1, 1, 1, 0.01]}


@pytest.mark.parametrize("unit", [0.01, 0.1, 10, 100])
def test_with_the_actual_errors_the_units_do_not_matter(unit):
    lesson = create("tls", preset="units", known=True, unit=unit)
    assert lesson.frame().numbers["tls_slope"] == pytest.approx(
        long_axis(lesson.sample().x, lesson.sample().y)
    )
    assert lesson.frame().readouts["tls_slope"] == "1.0107"


def test_copied_python_keeps_the_weights(csv_file):
    shown = printed(on_data("tls", csv_file(**WEIGHTED), {"weights": "w"}))
    x, y, w = WEIGHTED.values()
    assert shown["ols_slope"] == pytest.approx(np.polyfit(x, y, 1, w=np.sqrt(w))[0])
    assert shown["tls_slope"] == pytest.approx(long_axis(x, y, w))
    assert shown["reverse_slope"] == pytest.approx(1 / np.polyfit(y, x, 1, w=np.sqrt(w))[0])


def test_the_saved_errors_are_given_with_and_without_their_weights(csv_file):
    path = csv_file(**WEIGHTED, sx=np.full(5, 0.2), sy=np.full(5, 0.5))
    saved = on_data("tls", path, {"weights": "w", "sigma_x": "sx", "sigma_y": "sy"}).columns()
    assert_allclose(saved["weight"], WEIGHTED["w"])
    assert_allclose(saved["sigma_y"], 0.5)
    assert_allclose(saved["sigma_y / √weight"], [0.5, 0.5, 0.5, 0.5, 5])


@pytest.mark.parametrize("preset", ["vertical", "assumed"])
def test_no_noise_at_all_gets_the_lessons_own_sentence(preset):
    assert create("tls", preset=preset, sigma_x=0, sigma_y=0).frame().status == lines.EXACT


def test_huge_noise_gives_the_long_axis_of_the_noise():
    lesson = create("tls", noise_x=1e100, noise_y=1e100)
    x, y = lesson.sample().x / 1e100, lesson.sample().y / 1e100
    assert lesson.frame().numbers["tls_slope"] == pytest.approx(long_axis(x, y))


@pytest.mark.parametrize("known", [False, True])
def test_any_extremes_give_a_line_or_a_sentence(known):
    lesson = create("tls", known=known)
    pair = ("noise_x", "noise_y") if known else ("sigma_x", "sigma_y")
    for values in itertools.product([0, 1e-300, 1, 1e100], repeat=2):
        lesson.param.update(dict(zip(pair, values, strict=True)))
        frame = lesson.frame()
        assert "tls" in frame.marks or frame.status.endswith(".")
        assert "nan" not in str(frame.readouts) + frame.status


def test_a_plain_export_asks_only_for_what_it_tabulates():
    preset = script("tls").presets["data"]
    assert "sigma_y" not in preset.tabulate
    assert "the output" in preset.lead and "the output" not in preset.plain_lead


def test_a_right_angle_is_claimed_only_where_it_is_drawn():
    for sigma_x in (0, 0.4, 1, 2):
        frame = create("tls", preset="assumed", sigma_x=sigma_x).frame()
        starts, ends = segments(frame.marks["tls_misses"])
        square = np.allclose((ends - starts) @ [1, frame.numbers["tls_slope"]], 0)
        assert square == (frame.readouts["way"] == "orthogonal residuals") == ("corners" in frame.marks)


def test_the_stretch_that_is_named_makes_the_residuals_orthogonal():
    frame = create("tls", noise_x=2).frame()
    starts, ends = segments(frame.marks["tls_misses"])
    assert frame.readouts["squeezed"] == "𝑡 ÷ 2"
    assert_allclose(((ends - starts) * [1, 2]) @ [1, 2 * frame.numbers["tls_slope"]], 0, atol=1e-12)


@pytest.mark.parametrize("sigma_x", [0, 0.4, 1, 2])
def test_the_close_up_shows_the_real_misses_in_its_own_stretch(sigma_x):
    frame = create("tls", preset="assumed", sigma_x=sigma_x).frame()
    stretch, (starts, ends) = [1, max(sigma_x, 1)], segments(frame.marks["tls_misses"])
    (origin,), (foot,) = segments(frame.marks["near_miss"])
    line = np.column_stack([frame.marks["near_line"][axis] for axis in "xy"])
    along = line[1] - line[0]
    assert along[1] / along[0] == pytest.approx(stretch[1] * frame.numbers["tls_slope"])
    assert np.linalg.det([along, foot - line[0]]) == pytest.approx(0, abs=1e-9)
    assert np.linalg.det([(ends[0] - starts[0]) * stretch, foot - origin]) == pytest.approx(0, abs=1e-9)
    assert (abs(foot @ along) < 1e-9) == ("near_corner" in frame.marks) == (sigma_x >= 1)


def test_the_signs_for_right_angles_are_square_in_the_stretched_picture():
    frame = create("tls", noise_x=2).frame()
    corners = np.column_stack([frame.marks["corners"]["x"], 2 * frame.marks["corners"]["y"]])
    along, out = corners[1] - corners[0], corners[3] - corners[0]
    assert frame.numbers["stretch"] == 2 and along @ out == pytest.approx(0, abs=1e-12)
    assert along[1] / along[0] == pytest.approx(2 * frame.numbers["tls_slope"])


def test_the_four_points_have_the_slopes_found_by_hand():
    """Σx² = 34, Σxy = 12 and Σy² = 16, whose matrix has eigenvalues 40 and 10."""
    shown = create("tls", preset="four-points").frame().numbers
    assert_allclose([shown[f"{name}_slope"] for name in ("ols", "tls", "reverse")], [12 / 34, 1 / 2, 16 / 12])
    assert_allclose([shown["tls_cost"], shown["v0"], shown["v1"]], [10, 2 / 5**0.5, 1 / 5**0.5])


def test_many_points_sag_by_the_share_that_is_shown():
    lesson, rng = create("tls", noise_x=2), np.random.default_rng(0)
    true = np.tile(sample_of(lesson).x, 5000)
    slope = np.polyfit(true + 2 * rng.normal(size=len(true)), true + rng.normal(size=len(true)), 1)[0]
    assert lesson.frame().numbers["share"] == pytest.approx(slope, abs=0.005)


def test_a_cost_curve_has_fewer_places_only_for_many_points_with_their_own_errors():
    counts = [
        len(lines.curve_places({"sigma_x": np.ones(rows), "sigma_y": 1.0}, 0, 1))
        for rows in (9, 20_000, 10**6)
    ]
    assert counts[0] == len(lines.curve_places(lines.EQUAL, 0, 1)) > counts[1] > counts[2] >= 15
