"""Firefox and WebKit on each delivery: a slider, a drag, a question, 3-D, and every lesson's picture."""

import io

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.script import script
from tests.browser import test_formulas as formulas
from tests.servers import eventually, lsqlab_serve
from tests.wide.engines import ENGINES, window_of

LECTURE = """format = 1
[[steps]]
lesson = "line"
preset = "three-points"
set = { lam = 2 }
hide = ["ridge"]
caption = "What is the slope?"
answer = { readout = "slope", within = 0.005 }
"""


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    with window_of(request.param) as window:
        yield window


@pytest.fixture
def window(engine):
    yield engine
    assert engine.faults() == []


@pytest.fixture(scope="module")
def addresses(tmp_path_factory, export):
    lecture = tmp_path_factory.mktemp("lecture") / "week.toml"
    lecture.write_text(LECTURE)
    options = ("basics", "line", "--lecture", lecture)
    with lsqlab_serve("--lecture", lecture) as server:
        yield {
            "served": server.url,
            "plain": export(*options).as_uri(),
            "live": export(*options, "--live").as_uri(),
        }


def opened(window, addresses, delivery, keys):
    window.open(f"{addresses[delivery]}#{keys}")
    window.all({"served": "[data-socket=open]", "plain": "body", "live": "[data-engine=up]"}[delivery], 180)
    return window.settle()


every_delivery = pytest.mark.parametrize("delivery", ["served", "plain", "live"])


@every_delivery
def test_a_slider(window, addresses, delivery):
    assert opened(window, addresses, delivery, "lesson=line").number("slope") == 0.3
    slider = window['[data-control="lam"]']
    window.drag(slider, -slider.size["width"] // 2 - 8, 0)
    eventually(lambda: window.number("slope") == 0.6)


@every_delivery
def test_a_drag(window, addresses, delivery):
    """A plain export has no points to drag, but it has handles that move sliders."""
    lesson, readout = ("basics&preset=by-hand", "misfit") if delivery == "plain" else ("line", "slope")
    before = opened(window, addresses, delivery, f"lesson={lesson}").number(readout)
    window.drag(window.all('[data-plot="fit"] .handle')[-1], 0, 80)
    eventually(lambda: window.number(readout) != before)
    assert delivery == "plain" or window.number(readout) < before


@every_delivery
def test_a_question(window, addresses, delivery):
    opened(window, addresses, delivery, "slide=1")["[data-student]"].send_keys(delivery, Keys.ENTER)
    for answer, verdict in (("0.5", "wrong"), ("0.25", "right")):
        window.settle()["[data-answer]"].clear()
        window["[data-answer]"].send_keys(answer)
        window['[data-action="check"]'].click()
        window.all(f'[data-verdict="{verdict}"]')
    eventually(lambda: window.number("slope") == 0.25)


def coloured_share(window):
    """How much of the figure is neither white, grey nor black."""
    picture = np.asarray(Image.open(io.BytesIO(window[".figure"].screenshot_as_png)).convert("RGB"))
    return (np.ptp(picture, axis=2) > 40).mean()


@pytest.mark.parametrize("name", NAMES)
def test_every_lesson_paints_python_s_numbers(window, served, name):
    window.open(f"{served}#lesson={name}&theme=light")
    shown = {
        each.get_attribute("data-readout"): each.get_property("textContent")  # with its hidden spare zeros
        for each in window.all("[data-readout]")
    }
    expected = create(name).frame().readouts
    assert shown == {key: expected.get(key, "—") for key in shown}
    assert coloured_share(window) > 0.003


def test_the_valley_turns(window, served):
    plots = describe("valley")["plots"]
    view = next(name for name, view in script("valley").views.items() if "z" in plots[view.plots[0]])
    window.open(f"{served}#lesson=valley&view={view}&theme=light")
    assert coloured_share(window) > 0.02
    window.drag(window[".turn"], 120, 0)
    eventually(lambda: "turn=" in window.driver.current_url)


def test_formulas_and_labels_are_set_in_our_font(window, export, tmp_path):
    (tmp_path / "talk.toml").write_text(formulas.LECTURE)
    window.open(export("line", "--lecture", tmp_path / "talk.toml").as_uri())
    formulas.assert_set_in_our_font(window.driver.execute_script(formulas.MEASURE))
