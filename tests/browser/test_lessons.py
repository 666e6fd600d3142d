"""Every lesson, served: its controls, its steps and its layout."""

import re

import numpy as np
import pytest

from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.script import script


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_every_control_shows_python_s_frame_and_every_layer_draws(tab, served, name):
    controls = {key for key, spec in describe(name)["controls"].items() if spec["kind"] != "points"}
    controls -= {key for key, when in script(name).when.items() if "data" in when.split()}
    idle = controls | set(script(name).layers)
    places = [f"step={number + 1}" for number in range(len(script(name).steps))]
    places += [
        f"preset={preset}&view={view}"
        for preset in script(name).presets
        for view in script(name).views_of(preset)
    ]
    for place in (place for place in places if idle and "preset=data" not in place):
        tab.open(served, f"lesson={name}&{place}")[".more"].evaluate("(folded) => (folded.open = true)")
        offered = "all => all.map((e) => e.dataset.control ?? e.dataset.layer)"
        for key in sorted(idle & set(tab[":is([data-control], [data-layer]):visible"].evaluate_all(offered))):
            element = tab[f':is([data-control="{key}"], [data-layer="{key}"]):visible']
            if not element.count():
                continue
            before = (tab.texts(), str(tab.pixels()))
            operate(element)
            if (tab.settle().texts(), str(tab.pixels())) != before:
                idle.remove(key)
                tab.assert_agrees_with_python()
            tab.press("Control+z")
    assert idle <= {"draw"} and ("draw" not in idle or not any(noisy_by_default(name)))


def noisy_by_default(name):
    """Where the noise starts at 0, a new draw of it changes nothing."""
    return [value for key, value in create(name).values().items() if key.startswith("noise")]


def operate(element):
    kind = element.evaluate("e => e.type")
    if kind == "range":
        element.press("PageDown" if element.input_value() == element.get_attribute("max") else "PageUp")
    elif kind == "select-one":
        element.select_option(index=int(not element.evaluate("e => e.selectedIndex")))
    elif kind == "textarea":
        element.fill(re.sub(r"\S+", "7", element.input_value(), count=1))
        element.blur()
    else:
        element.click()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080), (640, 360), (360, 740), (700, 500)])
@pytest.mark.slow
def test_nothing_is_clipped_covered_or_tiny(new_tab, served, width, height):
    """At every step, and at the ends of the main sliders. The last size is an embedded frame's."""
    tab, faults, embedded = new_tab(width, height), set(), width == 700

    def inspect(place):
        faults.update(f"{place}: {fault}" for fault in tab[".body"].evaluate("e => inspect.layoutFaults(e)"))

    for name in NAMES:
        for number in range(0 if embedded else len(script(name).steps), -1, -1):
            tab.open(served, f"lesson={name}&step={number}" + "&embed=1" * embedded)
            inspect(f"{name} step {number}")
        slider, plots = tab[".main-controls [type=range]"].first, tab[".plots"].bounding_box()
        assert plots["y"] + plots["height"] <= height and tab.centre(slider)[1] < height, name
        for end in (0, 1):
            tab.slide(slider.get_attribute("data-control"), end)
            inspect(f"{name} end {end}")
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize("width", [360, 700, 1500])
@pytest.mark.slow
def test_a_true_scale_is_true_at_any_width(tab, served, width):
    tab.open(served, "lesson=tls").page.set_viewport_size({"width": width, "height": 640})
    tab.page.wait_for_timeout(500)
    ratios = tab.page.evaluate("inspect.aspects()")
    assert ratios and ratios == pytest.approx([1] * len(ratios), rel=0.01)


def test_a_stretch_waits_for_the_hand_to_let_go(tab, served):
    thumb = tab.open(served, "lesson=tls&plots=tls")['[data-control="noise_x"]']
    x, y = tab.centre(thumb)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 300, y, steps=3)
    tab.reads(ols_slope="0.4249")
    assert tab.settle().page.evaluate("inspect.aspects()") == pytest.approx([1], rel=0.01)
    tab.page.mouse.up()
    tab.page.wait_for_function("Math.abs(inspect.aspects()[0] - 0.5) < 0.01")


@pytest.mark.parametrize("name", ["overview", "line", "valley", "filters", "calibration", "negative-ridge"])
@pytest.mark.slow
def test_nothing_but_the_data_moves_during_a_sweep(tab, served, name):
    def furniture():
        boxes = tab["figure, .equations, .readouts, .steps, [type=range]"].evaluate_all(
            "all => all.map((e) => e.getBoundingClientRect().toJSON())"
        )
        return boxes, tab.page.evaluate("inspect.frames()")

    before = tab.open(served, f"lesson={name}") and furniture()
    for fraction in (0, 0.3, 1):
        tab.slide("shift" if name == "negative-ridge" else "lam", fraction)
        assert furniture() == before


@pytest.mark.parametrize(
    "fragment",
    [
        "lesson=filters&lam=0&noise=0&view=picard",
        "lesson=valley&preset=singular&lam=0&view=digits",
        "lesson=choose&lam=0&noise=0",
    ],
)
def test_zero_on_a_log_axis_leaves_the_plot_intact(tab, served, fragment):
    pixels = tab.open(served, fragment).pixels()
    assert sum(any(0 < y < 500 for y in ys) for _, ys in pixels.values()) >= 4
    assert "NaN" not in " ".join(tab.texts())


def test_an_answer_that_leaves_the_plot_gets_an_arrow_with_its_value(tab, served):
    tab.open(served, "lesson=valley&preset=nudged&nudge=0.01")
    assert "↖ least squares (−9.0000, 11.0000)" in tab[".label:visible"].all_inner_texts()


def test_the_line_fills_a_wide_plot_until_its_squares_must_be_square(tab, served):
    tab.page.set_viewport_size({"width": 1200, "height": 400})
    fit = "lesson=line&embed=1&plots=fit"
    assert np.ptp(tab.open(served, fit).pixels()["fit/points"][0]) > 700
    x, y = (np.array(each[:4]) for each in tab.open(served, f"{fit}&layers=squares").pixels()["fit/squares"])
    assert np.ptp(x) == pytest.approx(np.ptp(y), abs=0.5)
