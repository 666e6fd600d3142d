"""What links and lectures made for 0.1.0 name, and the numbers that they showed."""

import json

import pytest

from lsqlab.viz.course.describe import article, describe
from lsqlab.viz.lessons import create
from tests.servers import ROOT

RELEASED = json.loads((ROOT / "tests/stored/released-states.json").read_text(encoding="utf-8"))
# These were wrong when released. Each lesson's own tests hold the right values.
CORRECTED = {"calibration": {"size", "ols_size"}, "line": {"misfit", "penalty"}}

pytestmark = pytest.mark.parametrize("name", RELEASED)


def test_released_names_remain(name):
    description = describe(name)
    for kind in ("controls", "views", "layers", "plots", "presets"):
        assert set(RELEASED[name][kind]) <= set(description[kind]), kind
    assert set(RELEASED[name]["questions"]) <= {question["id"] for question in article(name)["steps"]}
    assert create(name).preset == next(iter(RELEASED[name]["presets"]))


def test_released_presets_and_steps_read_the_same(name):
    states = [{"preset": preset, "values": {}} for preset in RELEASED[name]["presets"]]
    states += [step["state"] for step in describe(name)["steps"]]
    shown = [*RELEASED[name]["presets"].values(), *RELEASED[name]["steps"]]
    assert len(states) >= len(shown)
    for state, then in zip(states, shown, strict=False):
        now = create(name, preset=state["preset"], **state["values"]).frame().readouts
        kept = then.keys() - CORRECTED.get(name, set())
        assert {key: now.get(key) for key in kept} == {key: then[key] for key in kept}, state
