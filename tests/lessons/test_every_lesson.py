"""What must hold for all lessons alike."""

import random
import re
import tomllib
from itertools import product

import numpy as np
import pytest

from lsqlab.viz.course.answers import as_shown, is_right
from lsqlab.viz.course.describe import article, describe
from lsqlab.viz.course.lesson_check import try_out
from lsqlab.viz.lessons import NAMES, create, folder
from lsqlab.viz.lessons.kit.controls import Choice, Matrix, Points, Slider, Switch, Vector
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.protocol import wire

pytestmark = pytest.mark.parametrize("name", NAMES)


def built_in(name):
    return [preset for preset in script(name).presets if preset != "data"]


def assert_presentable(frame):
    text = " ".join([*frame.readouts.values(), frame.status])
    assert not re.search(r"\b(nan|inf|None)\b", text), text
    for mark in frame.marks.values():
        assert len(mark.get("x", ())) == len(mark.get("y", ()))
    wire.dumps(wire.frame(frame))


def test_frames_figure_and_words_agree(name):
    try_out(name)
    drawn = {mark["name"] for plot in describe(name)["plots"].values() for mark in plot["marks"]}
    assert {mark for preset in built_in(name) for mark in create(name, preset=preset).frame().marks} <= drawn
    assert set(create(name).cached_scene().panes) == set(describe(name)["plots"])


def test_the_words_are_complete(name):
    words, steps = script(name), article(name)["steps"]
    prose = " ".join(step.text for step in words.reading if not step.answer)
    assert 380 <= len(re.sub(r"\$\$?[^$]*\$\$?", "x", prose).split()) <= 1300
    assert len(words.steps) >= 3 and len(words.derivation) >= 3 and any(step["derivation"] for step in steps)
    assert len({step["answer"]["kind"] for step in steps if "answer" in step}) >= 3
    assert all(NAMES.index(earlier) < NAMES.index(name) for earlier in words.needs)
    for step in [*describe(name)["steps"], *steps]:
        for variant in step["variants"]:
            assert "—" not in variant["readouts"].values(), step["id"] or step["state"]
        assert len(step.get("answer", {}).get("why", ())) == len(step.get("answer", {}).get("choices", ()))


def test_a_question_can_be_answered_in_a_plain_export_and_is_not_given_away(name):
    for written, step in zip(script(name).article, article(name)["steps"], strict=True):
        kind, state = step.get("answer", {}).get("kind"), step["state"]
        lesson = create(name, preset=state["preset"])
        for variant in step["variants"] if kind in ("number", "goal") else ():
            if kind == "number":
                assert written.hide or state.get("readouts") == [], step["id"]
                continue
            free = [key for key in lesson.script.presets[lesson.preset].tabulate if key not in written.vary]
            free = [key for key in free if key in (written.controls or free)]
            stops = wire.scene(lesson)["stops"]
            grid = [stops.get(key) or getattr(lesson.controls[key], "objects", [False, True]) for key in free]

            def reached(point, free=free, variant=variant, lesson=lesson, readout=written.answer.readout):
                lesson.apply(lesson.preset, variant["values"] | dict(zip(free, point, strict=True)))
                return is_right([as_shown(lesson.frame(), readout)], variant["accept"])

            assert any(map(reached, product(*grid))), step["id"]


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
    if isinstance(control, Matrix | Vector):
        scale = 10.0 ** chance.randint(-9, 9)
        return np.reshape([scale * chance.randint(-2, 2) for _ in np.ravel(usual)], np.shape(usual))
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
            np.testing.assert_equal(dict(mark), dict(fresh.marks[key]))


def test_choosing_a_preset_in_python_sets_its_values_and_keeps_those_given_with_it(name):
    lesson, written = create(name), tomllib.loads((folder(name) / "lesson.toml").read_text(encoding="utf-8"))
    defaults = {key: control.default for key, control in lesson.controls.items()}
    for preset in [*built_in(name)[1:], built_in(name)[0]]:
        moved = script(name).presets[lesson.preset].tabulate[0]
        other = random_value(lesson.controls[moved], random.Random(preset), defaults[moved])
        setattr(lesson, moved, other)
        lesson.preset = preset
        for key, value in (defaults | written["presets"][preset].get("set", {})).items():
            np.testing.assert_equal(getattr(lesson, key), value, f"{preset}: {key}")
    lesson.param.update(preset=built_in(name)[-1], **{moved: other})
    assert getattr(lesson, moved) == other
