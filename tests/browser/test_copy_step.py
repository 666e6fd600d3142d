"""Copy this step, played, shows what was on screen. test_saving.py has the script and the CSV."""

import numpy as np
import pytest

from lsqlab.viz.course.steps import opened, variants
from lsqlab.viz.data import read_file
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.protocol.source import Source
from tests.lecture_files import load
from tests.servers import lsqlab_serve

COLUMNS = ["", ', weights = "w"', ', sigma_x = "sx", sigma_y = "sy"', ', weights = "w", sigma_y = "sy"']


@pytest.mark.slow
def test_every_lesson_and_preset_with_and_without_own_data(tab, tmp_path, csv_file):
    t = np.arange(1.0, 9)
    data = csv_file(a=t, b=t + np.sin(3 * t), w=1 + t % 3, sx=t / 20, sy=1 / t, c=np.cos(t))
    places = [(name, preset) for name in NAMES for preset in script(name).presets]
    steps = [f'lesson = "{name}"\npreset = "{preset}"' for name, preset in places if preset != "data"]
    steps += [
        f'lesson = "{name}"\ncolumns = {{ x = "a", y = "b"{more} }}'
        for name, preset in places
        for more in COLUMNS * (preset == "data")
    ]
    lecture, source = tmp_path / "talk.toml", Source(read_file(data))
    lecture.write_text("format = 1\n" + "".join(f"[[steps]]\n{step}\n" for step in steps))
    with lsqlab_serve("--lecture", lecture, "--data", data) as server:
        for number, step in enumerate(steps, 1):
            for slider in tab.open(server.url, f"slide={number}")[".main-controls [type=range]"].all()[:1]:
                slider.press("ArrowRight")
            if "weights" in step and tab[".handle:visible"].count():
                tab[".handle:visible"].first.press("Shift+ArrowUp")
            (tmp_path / "copy.toml").write_text("format = 1\n" + tab.settle().shared_text("Copy this step"))
            (copied,) = load(tmp_path / "copy.toml").steps
            lesson = opened(copied, source)
            lesson.apply(lesson.preset, variants(copied, lesson)[0][0])
            played, shown = lesson.frame().readouts, tab.readouts()
            assert shown == {name: played.get(name, "—") for name in shown}, step
        tab.page.goto("about:blank")
