"""Dragging on log axes edits real values."""

import pytest

from tests.lessons import log_lesson
from tests.servers import lsqlab_serve


def test_a_handle_on_log_axes_follows_the_pointer(tab, tmp_path):
    with lsqlab_serve("--lesson-dir", str(log_lesson.write(tmp_path / "logs"))) as server:
        handle = tab.open(server.url, "lesson=logs")[".handle:visible"]
        assert handle.get_attribute("aria-label").endswith("at 2, 0.001")
        assert tab.drag(handle, 40, 60) == pytest.approx(tab.centre(handle), abs=1.5)
        assert 1e-6 < tab.number("height") < 5e-4
