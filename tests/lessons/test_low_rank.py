"""The lesson on the nearest matrix of lower rank."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import svdvals

from lsqlab.core import low_rank
from lsqlab.viz.lessons import create
from tests.lessons.lines import on_data, printed, segments, unlike_scales


def printed_matrices(mark, shapes):
    ends = np.cumsum([rows * columns for rows, columns in shapes])[:-1]
    return [part.reshape(shape) for part, shape in zip(np.split(mark["value"], ends), shapes, strict=True)]


@pytest.mark.parametrize("draw", range(4))
def test_the_points_fall_at_right_angles_onto_the_plane(draw):
    lesson = create("low-rank", preset="plane", slide=1, draw=draw)
    frame, (A, b) = lesson.frame(), lesson.equations()
    normal = np.array([frame.numbers["x1"], frame.numbers["x2"], -1])
    starts, ends = segments(frame.marks["fallen"])
    assert_allclose(starts, np.column_stack([A, b]))
    assert_allclose(ends @ normal, 0, atol=1e-12)
    assert_allclose(np.cross(ends - starts, normal), 0, atol=1e-12)
    assert_allclose(np.column_stack([frame.marks["sheet"][axis] for axis in "xyz"]) @ normal, 0, atol=1e-12)
    assert_allclose([np.sum((ends - starts) ** 2), frame.numbers["moved"]], svdvals(starts)[-1] ** 2)


@pytest.mark.parametrize(("preset", "plot", "columns"), [("points", "table", 2), ("plane", "system", 3)])
@pytest.mark.parametrize("slide", [0, 0.35, 1])
def test_the_printed_matrices_add_up_and_lose_a_rank_on_arrival(preset, plot, columns, slide):
    frame = create("low-rank", preset=preset, slide=slide).frame()
    before, change, after = printed_matrices(frame.marks[f"{plot}_numbers"], 3 * [(10, columns)])
    assert_allclose(before + change, after, atol=1e-12)
    ranks = [np.linalg.matrix_rank(matrix, tol=0.25) for matrix in (before, after)]
    assert (
        ranks
        == [frame.numbers["rank_before"], frame.numbers["rank_after"]]
        == [columns, columns - (slide == 1)]
    )


def test_the_blocks_multiply_to_the_sum_and_only_the_last_singular_value_moves():
    blocks = []
    for slide in (0, 1):
        marks = create("low-rank", preset="plane", slide=slide).frame().marks
        U, S, Vt = printed_matrices(marks["block_numbers"], [(10, 3), (3, 3), (3, 3)])
        assert_allclose(U @ S @ Vt, printed_matrices(marks["system_numbers"], 3 * [(10, 3)])[2], atol=0.6)
        blocks.append(marks["block_numbers"]["value"])
    assert np.flatnonzero(blocks[0] != blocks[1]).tolist() == [30 + 8] and blocks[1][38] == 0


def test_the_saved_matrix_is_the_one_on_screen():
    lesson = create("low-rank", preset="matrix", rank=2)
    C, kept = np.hsplit(np.column_stack(list(lesson.columns().values())), 2)
    assert_allclose(np.clip(C / 2.2, -1, 1).ravel(), lesson.frame().marks["whole"]["shade"])
    assert np.linalg.matrix_rank(kept) == 2
    assert_allclose([np.sum((C - kept) ** 2), lesson.frame().numbers["error2"]], np.sum(svdvals(C)[2:] ** 2))


def test_the_saved_points_are_on_the_tilted_line():
    lesson = create("low-rank", preset="four-points", tilt=30, slide=0.5)
    saved, frame = lesson.columns(), lesson.frame()
    assert_allclose(saved["fitted y"] / saved["fitted x"], np.tan(np.arctan(0.5) + np.pi / 6))
    assert_allclose([saved["moved x"], saved["moved y"]], list(frame.marks["sliding"].values()))
    assert_allclose([frame.numbers["cost"], printed(lesson)["cost"]], 10 * 0.75 + 40 * 0.25)


def test_data_of_unlike_scales_move_at_right_angles_on_screen(csv_file):
    path, x, y = unlike_scales(csv_file)
    lesson = on_data("low-rank", path, slide=1)
    frame, on_screen = lesson.frame(), [1, 1 / lesson.cached_scene().panes["plane"].aspect]
    starts, ends = segments(frame.marks["trails"])
    assert_allclose(((ends - starts) * on_screen) @ [1, 1], 0, atol=1e-9)
    assert frame.numbers["sigma2"] == pytest.approx(len(x) * (1 - np.corrcoef(x, y)[0, 1]))
    assert np.abs(frame.marks["table_numbers"]["value"]).max() < 20


def test_after_a_drag_the_bar_keeps_its_true_height():
    points = [(-9, 9), (9, -9), (-12, -12), (12, 12)]
    frame = create("low-rank", points=points, slide=1).frame()
    assert np.nanmax(frame.marks["bar"]["y"]) == pytest.approx(4 * 81)


def test_only_three_layers_leave_a_squared_error_of_about_one():
    errors = [create("low-rank", preset="matrix", rank=rank).frame().numbers["error2"] for rank in range(9)]
    assert [rank for rank, error in enumerate(errors) if 0.9 <= error <= 2] == [3]


def test_the_worked_example_of_the_two_norms():
    dropped = np.diag([0, 4, 3])
    assert [np.linalg.norm(dropped, kind) for kind in ("fro", 2)] == [5, 4]
    assert low_rank(np.diag([12, 4, 3]), 1).error == pytest.approx(5)
