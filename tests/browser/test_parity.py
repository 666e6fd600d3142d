"""The server, the table and the engine show the same thing."""

import random

import pytest
from playwright.sync_api import expect

from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.protocol import wire


def sampled_states(name):
    """Every step, and each preset at stops chosen by chance."""
    chance = random.Random(name)
    yield from (f"step={number + 1}" for number in range(len(script(name).steps)))
    for preset, details in script(name).presets.items():
        if preset != "data":
            stops = wire.scene(create(name, preset=preset))["stops"]
            values = "".join(
                f"&{key}={chance.choice(stops[key])}" for key in details.tabulate if key in stops
            )
            yield f"preset={preset}{values}&view={chance.choice(script(name).views_of(preset))}"


def assert_same_picture(found, expected, place):
    for key in found.keys() | expected.keys():
        assert found.get(key, [[], []]) == expected.get(key, [[], []]), (place, key)


@pytest.mark.parametrize("live", [False, True], ids=["table", "engine"])
@pytest.mark.slow
def test_every_lesson_looks_the_same_as_served(new_tab, served, export, live):
    path = export("--live") if live else export()
    assert path.stat().st_size < (22e6 if live else 6e6)
    server, other = new_tab(), new_tab().open(path.as_uri())
    server.page.route("**/tables/*/*/*", lambda route: route.fulfill(status=204))  # so that Python answers
    if live:
        other.engine()
    for name in NAMES:
        states = list(sampled_states(name))
        # The engine runs the server's own code, so each preset is enough for it.
        for state in [each for each in states if not live or "preset" in each]:
            fragment = f"lesson={name}&{state}"
            server.open(served, fragment)
            other.open(path.as_uri(), fragment)
            expect(other[".notice span"]).to_have_text("")
            assert other.texts() == server.texts(), fragment
            assert_same_picture(other.pixels(), server.pixels(), fragment)
            lengths = [tab.page.evaluate("inspect.lengths()") for tab in (other, server)]
            assert lengths[0] == lengths[1], fragment
