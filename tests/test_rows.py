"""A row holds, at each stop of its slider, what the host says of that state alone."""

import gzip
import json
import random
from base64 import b64decode

import pytest

from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.controls import Draw, Slider
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host
from lsqlab.viz.tables import rows
from lsqlab.viz.tables.rows import RowHost
from lsqlab.viz.tables.tabulate import drawn_marks
from tests.visitor import upload


def ask(host, **request):
    return json.loads(host.answer_text(json.dumps({"op": "frame", "lesson": "line", "values": {}} | request)))


def row(host, between=lambda: None, **request):
    while (reply := ask(host, op="row", **request)).get("unfinished"):
        between()
    if packed := reply["table"]:
        content = gzip.decompress(b64decode(packed))
        return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])
    return None


def readouts(table, index):
    texts = {name: each[index if len(each) > 1 else 0] for name, each in table["readouts"].items()}
    return {name: text for name, text in texts.items() if text is not None}


@pytest.mark.parametrize("name", NAMES)
def test_a_row_agrees_with_single_frames_whatever_is_asked_meanwhile(name, monkeypatch):
    monkeypatch.setattr(rows, "SLICE", 0)
    chance, lesson, host = random.Random(name), create(name), RowHost()
    sliders = [
        key
        for key, each in lesson.controls.items()
        if isinstance(each, Slider) and not (isinstance(each, Draw) or each.camera or key in lesson.scene_on)
    ]
    presets, slider = lesson.param.preset.objects, chance.choice(sliders)
    state = {"lesson": name, "preset": chance.choice(presets), "marks": list(drawn_marks(name))}
    values = {"draw": 3} if "draw" in lesson.controls else {}

    def interrupt():
        return chance.random() < 0.1 and ask(host, lesson=name, preset=chance.choice(presets), marks=[])

    frames, packing = [], rows.packing
    monkeypatch.setattr(rows, "packing", lambda *given: frames.extend(given[1]) or packing(*given))
    table = row(host, interrupt, slider=slider, values=values, **state)
    ((_, stops),) = table["axes"]
    for index in chance.sample(range(len(stops)), 2):
        alone = ask(Host(), values=values | {slider: stops[index]}, **state)
        assert readouts(table, index) == alone["frame"]["readouts"]
        assert wire.frame(frames[index])["marks"] == alone["frame"]["marks"]
        assert table["scene"] == alone["scene"]


def test_a_row_of_one_s_own_data_has_the_ridge_slope_and_only_the_marks_asked_for():
    host = RowHost()
    data = {"key": ask(host, **upload(b"a,b\n1,1\n2,2\n3,2\n"))["key"], "roles": {}}
    table = row(host, slider="lam", preset="data", data=data, marks=["ridge"])
    ((_, stops),) = table["axes"]
    slopes = [float(text) for text in table["readouts"]["slope"]]
    assert slopes == pytest.approx([1 / (2 + lam) for lam in stops], abs=1e-4)
    assert list(table["marks"]) == ["ridge"]
    assert ask(RowHost(), op="row", slider="lam", preset="data", data=data)["resend"]


@pytest.mark.parametrize("wrong", [{}, {"slider": [1]}, {"slider": "lam", "values": None}])
def test_a_malformed_request_for_a_row_is_refused(wrong):
    assert "could not be understood" in ask(RowHost(), op="row", **wrong)["error"]


@pytest.mark.parametrize(("lesson", "slider"), [("sysid", "order"), ("line", "points"), ("line", "draw")])
def test_only_a_slider_that_leaves_the_scene_alone_has_a_row(lesson, slider):
    assert row(RowHost(), lesson=lesson, slider=slider) is None


def test_a_row_that_would_be_too_large_is_refused_at_its_first_frame(monkeypatch):
    monkeypatch.setattr(rows, "MOST_NUMBERS", 100)
    monkeypatch.setattr(rows, "SLICE", 0)
    assert ask(RowHost(), op="row", slider="lam", marks=list(drawn_marks("line")))["table"] is None
