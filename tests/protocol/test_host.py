"""A host always replies, and a bad request changes nothing."""

import json
from base64 import b64encode

import numpy as np
import pytest

from lsqlab.viz import bugs, view
from lsqlab.viz.data.options import Options
from lsqlab.viz.protocol.host import Host


def ask(host, **request):
    return json.loads(host.answer_text(json.dumps({"op": "frame", "lesson": "line", "values": {}} | request)))


def read(host, content):
    return ask(host, op="read", name="mine.csv", content=b64encode(content).decode())


@pytest.mark.parametrize(
    ("request_", "named"),
    [
        *(
            ({"values": {"noise": 1, "lam": bad}}, "lam")
            for bad in (-1, "abc", None, True, [1], 1e300, 10**400, float("nan"))
        ),
        *(
            ({"values": {"points": bad}}, "points")
            for bad in (3, [[1]], [[1, "a"]], [[0, 0]] * 61, [[1e200, 0]])
        ),
        ({"values": {"draw": 0.5}}, "whole number"),
        ({"values": {"penalise_intercept": "yes"}}, "true or false"),
        ({"values": {"name": "x"}}, "no control"),
        ({"lesson": "sysid", "values": {"length": 10**9}}, "length"),
        ({"lesson": "../core"}, "no lesson"),
        ({"preset": "nothing"}, "preset"),
        ({"preset": "data"}, "data file"),
        ({"op": "__init__"}, "understood"),
        ({"values": [1]}, "understood"),
        ({"data": {"key": "gone", "roles": {}}}, "no longer loaded"),
        ({"op": "read", "name": "a", "content": "", "decimal": "3"}, "decimal"),
    ],
)
def test_a_bad_request_gets_a_sentence_and_changes_nothing(request_, named):
    host = Host()
    before = host.lesson("line").values()
    assert named in ask(host, id=7, **request_)["error"]
    assert host.lesson("line").values() == before
    assert ask(host)["frame"]["readouts"]["slope"] == "0.3000"


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000, "null"])
def test_text_that_is_no_request_is_answered(text):
    assert "error" in json.loads(Host().answer_text(text))


JUNK = [None, True, -1, 0.5, 10**30, 10**400, np.nan, "", "é", "t", [], [1], [[1, 2]], ["t"], {}, {"x": 1}]


def test_no_malformed_request_is_taken_for_a_bug():
    """Each field in turn, at any depth, is left out or spoilt. A logged bug fails the test."""
    host, content = Host(), b"t,h,s\n1,1,1\n2,2,1\n4,3,2\n3,2,1\n"
    roles = {"x": ["t"], "y": "h", "sigma_y": None, "weights": None}
    data = {"key": read(host, content)["key"], "roles": roles, "points": [[], [2, 3], [4, 3], [3, 2]]}
    state = {"lesson": "calibration", "preset": "data", "values": {"lam": 1}, "data": data}
    reading = {"name": "a", "content": b64encode(content).decode(), **json.loads(json.dumps(vars(Options())))}

    def spoilt(message):
        yield message | {"other": 1}
        for key, value in message.items():
            yield {name: kept for name, kept in message.items() if name != key}
            for junk in [*JUNK, *(spoilt(value) if isinstance(value, dict) else ())]:
                yield message | {key: junk}

    for request in (
        {"op": "frame", "scene": "", "marks": [], **state},
        {"op": "csv", **state},
        {"op": "points", "data": data, "points": data["points"]},
        {"op": "grid", "data": data},
        {"op": "report", "data": data, "fit": {"method": "ridge", "lam": 1, "intercept": True}},
        {"op": "read", **reading, "near": 2, "by_column": {"0": {"missing": ["1"], "dates": "dmy"}}},
    ):
        assert "error" not in json.loads(host.answer_text(json.dumps(request)))
        for each in spoilt(request):
            assert json.loads(host.answer_text(json.dumps(each))).get("error") != bugs.SENTENCE, each


@pytest.mark.parametrize(
    ("lesson", "preset", "values"),
    [
        ("overview", "both-penalised", {"points": [[0, 1e100], [5e-324, 1e50]]}),
        ("line", "six-points", {"points": [[1, 2]], "guess": [[1e-300, -1], [5e-324, 5e-324]]}),
        ("calibration", "prior", {"lam": 1e100, "noise": 1e-300}),
    ],
)
def test_extreme_values_have_a_frame(lesson, preset, values):
    assert "frame" in ask(Host(), lesson=lesson, preset=preset, values=values)


def test_the_scene_is_sent_only_when_it_changes():
    host = Host()
    key = ask(host)["scene"]["key"]
    assert "scene" not in ask(host, scene=key, values={"lam": 3, "points": [[0, 0], [9, 9]]})
    assert "scene" in ask(host, scene=key, preset="three-points")


def test_a_bad_file_leaves_the_present_data_in_place():
    host = Host()
    choice = {"key": read(host, b"t,h\n1,1\n2,2\n4,\n3,2\n")["key"], "roles": {}}
    first = ask(host, data=choice, values={"lam": 0})
    assert (first["frame"]["readouts"]["slope"], first["source"]) == (
        "0.5000",
        "3 rows fitted; 1 left out for a missing value.",
    )
    assert "error" in read(host, b"\x00\x01\x02")
    assert "doubt" in ask(host, op="grid", data={"key": read(host, b"only\n1\n5\n")["key"], "roles": {}})
    assert ask(host, data=choice, values={"lam": 0})["frame"] == first["frame"]
    assert ask(Host(), data=choice)["resend"]


def test_view_checks_its_arguments(csv_file):
    assert view("valley", preset="singular", lam=0.5).lesson.param.values().items() >= {
        ("lam", 0.5),
        ("angle", 0),
    }
    assert view("tls", data=csv_file(a=[1, 2, 4], b=[1, 3, 2])).lesson.points == ((1, 1), (2, 3), (4, 2))
    for bad in ({"lam": -1}, {"lambda_": 1}, {"preset": "none"}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            view("line", **bad)
    with pytest.raises(ValueError, match="lam"):
        view("line").lesson.lam = float("nan")


def test_a_view_takes_numpy_numbers_and_survives_a_refused_preset():
    lesson = view("line").lesson
    with pytest.raises(ValueError, match="preset"):
        lesson.preset = "data"
    lesson.lam = np.int64(3)
    assert (lesson.preset, lesson.frame().readouts["lam"]) == ("six-points", "3")
