"""The drawing kit: its checks, and the geometry of its shapes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsqlab.viz.lessons.kit import shapes
from lsqlab.viz.lessons.kit.frame import Axis, Pane
from lsqlab.viz.lessons.kit.plot import Plot, Space

PANE = Pane(Axis(-2, 2), Axis(-1, 3))


@pytest.mark.parametrize(
    ("role", "options", "words"),
    [
        ("ridge", {"widht": 2}, "no option 'widht'"),
        ("ridge", {"size": 2}, "no option 'size'"),
        ("rigde", {}, "role must be one of .* not 'rigde'"),
        ("ridge", {"dash": "dots"}, "dash must be"),
        ("ridge", {"tells": "slope"}, "tells must be"),
        ("ridge", {"layer": "main squares|!sqares"}, "layer names 'sqares'"),
        ("ridge", {"layer": "rul=gcv"}, "layer names 'rul'"),
    ],
)
def test_a_slip_names_its_plot_mark_and_key(role, options, words):
    plot = Plot("fit", "", "")
    plot.line("sound", "ridge", layer="!squares|main rule=gcv")
    with pytest.raises(ValueError, match=f"Plot fit, mark best: .*{words}"):
        plot.line("best", role, **options)
        plot.describe({"main", "squares"}, {"rule"})


def test_a_control_that_the_lesson_lacks_is_named():
    plot = Plot("fit", "", "")
    plot.dots("knob", "ridge", slides=(None, "slop"))
    with pytest.raises(ValueError, match="Plot fit, mark knob: slides names 'slop'"):
        plot.describe((), {"slope"})
    with pytest.raises(ValueError, match="Plot bowl: turn names no control"):
        Space("bowl", "", "", z=(0, 1)).describe((), {"slope"})


@pytest.mark.parametrize("thinness", [1, 1e3, 1e7])
def test_bands_lie_on_their_heights_however_thin(thinness):
    rng = np.random.default_rng(3)
    turn = np.linalg.qr(rng.normal(size=(2, 2)))[0]
    A, centre, heights = np.diag([1, 1 / thinness]) @ turn, rng.normal(size=2), [0.2, 0.5, 1.0]
    mark = shapes.bands(PANE, centre, A, heights)
    rings = np.stack([mark["x"], mark["y"]], axis=-1).reshape(3, -1, 2)
    assert np.isnan(rings[:, -1]).all()
    for ring, height in zip(rings[:, :-1] - centre, heights, strict=True):
        assert_allclose(np.linalg.norm(ring @ A.T, axis=1), height, rtol=1e-6)
        angles = np.unwrap(np.arctan2(*(ring @ turn.T).T))
        assert abs(angles[-1] - angles[0]) > np.pi  # it goes round the minimum
    assert (np.diff(mark["shade"]) < 0).all()


def test_a_field_is_sent_with_its_top_row_first():
    x, y = np.array([0.0, 1, 2]), np.array([10.0, 20])
    mark = shapes.field(x, y, np.add.outer(y, x))
    assert mark["value"].tolist() == [20, 21, 22, 10, 11, 12] and mark["shape"].tolist() == [2, 3]
    assert mark["x"][:4].tolist() == [0, 2, 2, 0] and mark["y"][:4].tolist() == [10, 10, 20, 20]


def test_arrows_run_from_tail_to_tip_in_any_dimension():
    mark = shapes.arrows([0, 0, 1], [[1, 2, 3], [4, 5, 6]])
    assert_allclose(mark["z"], [1, 3, np.nan, 1, 6, np.nan])
    assert shapes.arrows([0, 0], [1, 2]).keys() == {"x", "y"}
