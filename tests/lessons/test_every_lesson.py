"""What must hold for all lessons alike."""

import random
import re
import subprocess
import sys

import numpy as np
import pytest

from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.controls import Choice, Points, Slider, Switch
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.page import wire
from lsqlab.viz.page.describe import describe

pytestmark = pytest.mark.parametrize("name", NAMES)


def built_in(name):
    return [preset for preset in script(name)["presets"] if preset != "data"]


def assert_presentable(frame):
    text = " ".join([*frame.readouts.values(), frame.status])
    assert not re.search(r"\b(nan|inf|None)\b", text), text
    for mark in frame.marks.values():
        assert len(mark["x"]) == len(mark["y"])
    wire.dumps(wire.frame(frame))


def test_a_model_needs_only_what_the_engine_carries(name):
    code = (
        "import sys; carried = {*sys.stdlib_module_names, 'numpy', 'param', 'lsqlab'}\n"
        "class Guard:\n"
        "    def find_spec(self, module, *_):\n"
        "        top = module.partition('.')[0]\n"
        "        if top not in carried or module == 'numpy.random':\n"
        "            raise ModuleNotFoundError(module)\n"
        "sys.meta_path.insert(0, Guard())\n"
        "from lsqlab.viz.page.host import Host\n"
        f"print(len(Host().picture(Host().lesson({name!r}))['frame']['marks']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 0


def test_frames_figure_and_words_agree(name):
    description = describe(name)
    states = [{"preset": preset, "values": {}} for preset in built_in(name)]
    states += [step["state"] for step in description["steps"] + description["questions"]]
    frames = [create(name, preset=state["preset"], **state["values"]).frame() for state in states]
    marks = [mark for plot in description["plots"].values() for mark in plot["marks"]]
    assert {mark["name"] for mark in marks if "fixed" not in mark} == {
        mark for f in frames for mark in f.marks
    }

    templates = [plot["title"] for plot in description["plots"].values()]
    templates += [mark.get(key, "") for mark in marks for key in ("label", "away")]
    wanted = {
        *re.findall(r"\{(\w+)\}", " ".join(templates)),
        *(row["name"] for row in description["readouts"]),
    }
    wanted |= {
        slot for item in description["equations"] for slot in re.findall(r'data-live="(\w+)"', item["math"])
    }
    assert wanted <= {readout for frame in frames for readout in frame.readouts}
    assert set(create(name).stage().panes) == set(description["plots"])


def test_the_words_are_complete(name):
    description = describe(name)
    assert 3 <= len(description["steps"]) <= 6
    assert 1 <= len(description["questions"]) <= 2
    for step in description["steps"] + description["questions"]:
        words = step.get("caption") or step["answer"]
        assert not re.search(r"[{}]|—", words), words
        view = description["views"][step["state"].get("view", next(iter(description["views"])))]
        assert "view" not in step["state"] or step["state"]["preset"] in view.get(
            "presets", description["presets"]
        )
        assert set(step["state"].get("layers", ())) <= set(description["layers"])
    for item in description["equations"] + description["derivation"]:
        assert "\\" not in item.get("math", "") and "@" not in item.get("math", "")


def test_each_end_of_each_slider_gives_a_picture(name):
    for preset in built_in(name):
        lesson = create(name, preset=preset)
        for control, stops in wire.scene(lesson)["stops"].items():
            for value in (stops[0], stops[-1]):
                lesson.apply(preset, {control: value})
                assert_presentable(lesson.frame())


def random_value(control, chance, usual):
    if isinstance(control, Points):
        count = control.fixed or chance.choice([0, 1, 2, 3, 8, 60])
        return [(chance.randint(0, 3), chance.uniform(-3, 3)) for _ in range(count)]
    if isinstance(control, Switch):
        return chance.random() < 0.5
    if isinstance(control, Choice):
        return chance.choice(list(control.objects))
    assert isinstance(control, Slider)
    return chance.choice([*control.bounds, *control.get_soft_bounds(), usual, usual])


def test_any_allowed_state_gives_a_frame_that_does_not_depend_on_the_last(name):
    chance, lesson = random.Random(name), create(name)
    for _ in range(6 if name == "sysid" else 40):
        preset = chance.choice(built_in(name))
        usual = lesson.preset_values(preset)
        values = {
            key: random_value(c, chance, usual[key])
            for key, c in lesson.controls.items()
            if chance.random() < 0.5
        }
        lesson.apply(preset, values)
        frame, fresh = lesson.frame(), create(name, preset=preset, **values).frame()
        assert_presentable(frame)
        assert (frame.readouts, frame.status, frame.marks.keys()) == (
            fresh.readouts,
            fresh.status,
            fresh.marks.keys(),
        )
        for key, mark in frame.marks.items():
            np.testing.assert_array_equal(mark["y"], fresh.marks[key]["y"])


def test_choosing_a_preset_in_python_sets_its_values(name):
    lesson = create(name)
    for preset in built_in(name):
        lesson.preset = preset
        assert lesson.values() == create(name, preset=preset).values()
