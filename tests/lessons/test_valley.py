"""The valley's numbers, the shapes that it draws, and what its words claim."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.valley.digits import correct_digits
from lsqlab.viz.lessons.valley.surface import HALF_LENGTH, HALF_WIDTH, TOP, lengthwise
from tests.lessons.test_own_system import answer, points


def frame_of(**values):
    return create("valley", **values).frame()


@pytest.mark.parametrize(
    ("nudge", "exact", "ridge"),
    [
        (0, (1, 1), (0.9972580451, 0.9977567863)),
        (0.001, (0, 2), (0.9974823665, 0.9980312061)),
        (0.002, (-1, 3), (0.9977066878, 0.9983056259)),
    ],
)
def test_a_nudge_moves_least_squares_and_not_ridge(nudge, exact, ridge):
    frame = frame_of(preset="nudged", nudge=nudge)
    assert frame.numbers["b2"] == pytest.approx(2.001 + nudge)
    assert_allclose([frame.numbers["ols_x1"], frame.numbers["ols_x2"]], exact, atol=1e-9)
    assert_allclose(answer(frame), ridge, rtol=1e-9)
    assert frame.numbers["kappa"] == pytest.approx(4002.00075)


def test_ridge_creates_no_information():
    frame = frame_of(preset="near-parallel", lam=0.01, noise=0, truth="uneven")
    assert_allclose([frame.numbers["b1"], frame.numbers["b2"]], (2, 2.002))
    assert_allclose(answer(frame), (0.997, 0.998), atol=5e-4)
    assert_allclose(answer(frame_of(preset="near-parallel", lam=1e-5, noise=0, truth="uneven")), 1, atol=0.03)


def test_the_two_limits_and_the_shrinking_between_them():
    for lam in (1e-12, 1, 4, 1e12):
        frame = frame_of(preset="singular", lam=lam)
        assert_allclose(answer(frame), 4 / (4 + lam))
        assert frame.readouts["shortest"] == "(1,\u00a01)"
    many = frame_of(preset="singular", lam=0)
    assert "parallel" in many.status and "ridge" not in many.marks and "x1" not in many.readouts


def test_with_no_single_answer_the_floor_is_drawn_level():
    frame = frame_of(preset="singular", lam=0)
    for name in ("misfit", "penalty", "sum"):
        along, rise = points(frame.marks[f"floor_{name}"])
        assert np.ptp(along) > 5 and not rise.any()
    assert "floor_best" not in frame.marks and frame.readouts["answer"] == "a whole line"


def test_the_bowl_fades_away_as_it_flattens():
    deepest = [frame_of(lam=lam).marks["penalty"]["shade"].max() for lam in (1e-8, 1e-4, 1e-2, 1)]
    assert deepest == sorted(set(deepest)) and deepest[0] < 0.01 and deepest[-1] == 1


def test_step_4_does_not_offer_the_shrunken_answer_as_a_perfect_fit():
    caption = create("valley").script.steps[3].caption
    assert caption.index("{shortest}") < caption.index("off that line") < caption.index("{answer}")


def test_the_typical_errors_are_those_of_many_repeats():
    lesson = create("valley")
    A, numbers = lesson.example(), lesson.frame().numbers
    assert A.tolist() == [[1, 1], [1, 1.3]]
    repeats = A @ [1, 1] + 0.1 * np.random.default_rng(0).normal(size=(40_000, 2))
    for name, lam in (("ols_error", 0), ("error", 0.2)):
        x = np.linalg.solve(A.T @ A + lam * np.eye(2), A.T @ repeats.T)
        assert numbers[name] == pytest.approx(np.sqrt(np.mean(np.sum((x - 1) ** 2, axis=0))), rel=0.02)
    assert frame_of(lam=10).numbers["error"] > numbers["ols_error"]


def test_closing_the_angle_always_lengthens_the_valley():
    kappas = []
    for angle in (44, 40, 35, 30, 27, 26, 20, 10, 1, 1e-3):
        lesson = create("valley", preset="angle", angle=angle)
        (a, c), (b, d) = lesson.example()
        assert np.degrees(np.arctan2(a * d - b * c, a * c + b * d)) == pytest.approx(angle)
        kappas.append(lesson.frame().numbers["kappa"])
    assert kappas == sorted(kappas)


@pytest.mark.parametrize("angle", [30, 7, 1, 1e-3])
@pytest.mark.parametrize("lam", [0, 1e-6, 0.2])
def test_the_floor_is_drawn_in_the_units_of_the_present_valley(angle, lam):
    lesson = create("valley", preset="angle", angle=angle, lam=lam, noise=0)
    weak = np.linalg.svd(lesson.example(), compute_uv=False)[1] ** 2
    marks = lesson.frame().marks
    for name, steepness in (("misfit", weak), ("penalty", lam), ("sum", weak + lam)):
        curvature = np.polyfit(*points(marks[f"floor_{name}"]), 2)[0]
        assert curvature == pytest.approx(steepness / (weak + lam), abs=1e-6)


@pytest.mark.parametrize("lam", [1e-4, 0.01, 0.1])
def test_a_thin_valley_is_widened_until_its_bowl_shows_and_says_so(lam):
    frame = frame_of(preset="near-parallel", lam=lam)
    p, q, z = points(frame.marks["sum3"])
    assert np.ptp(p) > HALF_WIDTH / 2 and np.ptp(q) > HALF_LENGTH
    assert z[q == q.max()].min() > z.min() + TOP / 3
    ring = points(frame.marks["sum"])[:, :72]
    reach = np.linalg.svd(ring - answer(frame)[:, None], compute_uv=False)
    assert reach[0] / reach[1] == pytest.approx(
        frame.numbers["kappa_ridge"] / frame.numbers["stretch"], rel=0.05
    )
    assert reach[0] / reach[1] < 6 and frame.readouts["stretch"] in frame.readouts["widened"]
    assert np.ptp(frame.marks["floor_sum"]["x"][frame.marks["floor_sum"]["y"] < 10]) > 5


@pytest.mark.parametrize("lam", [0, 0.02, 0.2, 10, 100])
def test_the_surfaces_are_the_true_costs_above_their_minima_on_one_scale(lam):
    lesson = create("valley", lam=lam)
    frame, A, b = lesson.frame(), lesson.example(), lesson.readings()
    assert frame.readouts["widened"] == ""
    floor = np.vstack([points(frame.marks["plain_cloud3"]), np.ones(60)])
    inside = frame.marks["plain_cloud3"]["opacity"] == 1
    to_x = np.linalg.lstsq(floor.T[inside], points(frame.marks["plain_cloud"]).T[inside])[0].T
    drawn, costs = [], []
    for name, strength in (("under3", 0), ("sum3", lam), ("sum3_low", lam)):
        p, q, z = points(frame.marks[name])
        x = to_x @ [p, q, p**0]
        stacked, target = np.vstack([A, strength**0.5 * np.eye(2)]), np.append(b, [0, 0])
        least = np.linalg.lstsq(stacked, target)[1]
        drawn.extend(z)
        costs.extend(np.sum((stacked @ x - target[:, None]) ** 2, axis=0) - least)
    assert_allclose(np.array(drawn) / TOP, np.array(costs) / max(costs), atol=1e-9)
    assert_allclose(x[:, 0], answer(frame))


def test_a_thin_valley_is_drawn_exactly_wherever_its_lowest_point_is():
    lesson = create("valley", angle=1e-4)
    outermost = points(lesson.frame().marks["misfit"])[:, -74:]
    assert np.abs(outermost).max() < 100
    misses = lesson.example() @ outermost - lesson.readings()[:, None]
    assert_allclose(np.linalg.norm(misses, axis=0), 3.2, rtol=1e-6)


def test_the_stacked_system_loses_half_the_digits():
    stacked, normal = correct_digits(1e-8)
    assert stacked > 6.5 and normal < 1


def test_a_hundredth_firms_the_thin_valley_and_spares_the_total():
    frame = frame_of(preset="near-parallel", lam=0.01)
    assert 10 < frame.numbers["kappa_ridge"] < 30
    assert answer(frame).sum() == pytest.approx(2, abs=0.01)
    assert frame.landmarks["lam"]["smallest eigenvalue"] == pytest.approx(0.00001 / 40, rel=1e-3)


def test_the_sum_closes_over_the_floor_and_becomes_round():
    ratios = []
    for lam in (0.2, 1, 10, 100):
        p, q, z = points(frame_of(lam=lam).marks["sum3"])
        assert np.abs(q).max() < HALF_LENGTH and z[q == q.max()] == pytest.approx(TOP)
        ratios.append(np.ptp(q) / np.ptp(p))
    assert ratios == sorted(ratios, reverse=True) and ratios[-1] < 1.05


@pytest.mark.parametrize("preset", ["gentle", "near-parallel", "singular", "surface"])
@pytest.mark.parametrize("lam", [1e-4, 0.01, 0.2, 3, 100])
def test_the_lowest_point_is_lowest_on_screen_as_the_picture_opens(preset, lam):
    """To a fiftieth of the surface's height, since any round bottom bulges a little towards the eye."""
    lesson = create("valley", preset=preset, lam=lam)
    turn, tilt = np.radians([lesson.turn, describe("valley")["plots"]["sum3"]["tilted"]])
    up = [np.sin(tilt) * np.sin(turn), np.sin(tilt) * np.cos(turn), np.cos(tilt)]
    marks = lesson.frame().marks
    assert up @ points(marks["sum3_low"]) < (up @ points(marks["sum3"])).min() + TOP / 50
    assert np.abs(lengthwise(*points(marks["sum3"])[:2])).max() <= HALF_LENGTH + 1e-9


def test_each_condition_number_is_that_of_the_matrix_that_the_article_names():
    shown, A = frame_of(lam=0.5).numbers, np.array([[1, 1], [1, 1.3]])
    matrices = {
        "kappa": A,
        "kappa_ridge": np.vstack([A, 0.5**0.5 * np.eye(2)]),
        "kappa_normal": A.T @ A,
        "kappa_normal_ridge": A.T @ A + 0.5 * np.eye(2),
    }
    for name, matrix in matrices.items():
        assert shown[name] == pytest.approx(np.linalg.cond(matrix)), name
    for end, name in (("", "kappa_normal"), ("_ridge", "kappa_normal_ridge")):
        assert_allclose([shown[f"shallow{end}"], shown[f"steep{end}"]], np.linalg.eigvalsh(matrices[name]))
