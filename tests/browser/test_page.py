"""The shared page: bad values, the address, steps, sharing and a lost server."""

import html
import re
import struct
import tomllib
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from lsqlab.viz.lessons.kit.script import script
from tests.servers import lsqlab_serve

THREE = "lesson=line&preset=three-points"


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        ("lesson=line&lam=-1", "lam) must be"),
        ("lesson=line&lam=1e999", "lam) must be"),
        ("lesson=line&lam=<img src=x>", "<img src=x>"),
        ("lesson=line&points=1,2,3", "pairs"),
        ("lesson=line&preset=constructor", "preset must be"),
        ("lesson=line&preset=data", "data file"),
        ("lesson=nothing", "no lesson"),
    ],
)
def test_a_bad_link_gets_a_sentence_and_a_working_page(tab, served, fragment, words):
    tab.page.goto(f"{served}#{fragment}")
    tab.settle().says(words)
    tab.type("lam", "0").reads(slope="0.6000")
    assert tab[".notice"].inner_text() == ""


def test_a_bad_typed_value_keeps_the_state(tab, served):
    tab.open(served, THREE).type("lam", "10").type("lam", "1,000").says("lam) must be")
    assert tab['[data-box="lam"]'].input_value() == "10"
    tab.type("lam", "0,5").reads(slope="0.4000")
    tab[".landmarks button"].last.click()
    tab.reads(slope="0.2500")


def test_the_address_is_rewritten_at_rest_and_adds_no_history(tab, served):
    page = tab.open(served, THREE).page
    page.wait_for_timeout(500)
    length = page.evaluate("history.length")
    writes = tab['[data-control="lam"]'].evaluate(
        """async (slider) => {
            let writes = 0
            const replace = history.replaceState.bind(history)
            history.replaceState = (...given) => { writes++; replace(...given) }
            for (let i = 40; i >= 0; i--) {
                Object.assign(slider, {value: i}).dispatchEvent(new Event("input"))
                await new Promise(requestAnimationFrame)
            }
            return writes
        }"""
    )
    expect(page).to_have_url(re.compile(f"#{THREE}&lam=0&noise=0$"))
    assert writes <= 2 and page.evaluate("history.length") == length
    page.reload()
    tab.reads(slope="0.5000")


def test_navigation_keeps_each_lesson_as_it_was_left(tab, served):
    tab.open(served, THREE).type("lam", "10")
    tab.visit("tls").reads(tls_slope="1.0107")
    tab.page.go_back()
    tab.settle("line").reads(slope="0.0833")
    tab.visit("valley").visit("line").reads(slope="0.0833")


def test_a_slider_is_named_and_announces_its_value(tab, served):
    tab.open(served, "lesson=valley&lam=0.01")['[data-control="preset"]'].focus()
    for _ in range(2):
        tab.page.keyboard.press("Tab")
    slider = tab.page.get_by_role("slider", name="λ")
    expect(slider).to_be_focused()
    expect(slider).to_have_attribute("aria-valuetext", "0.01")
    assert all(len(text) > 20 for text in tab[".canvas"].evaluate_all("all => all.map((e) => e.ariaLabel)"))


def test_steps_run_on_into_the_next_lesson(tab, served):
    tab.open(served, "lesson=overview").button("Next step").click()
    tab.reads(slope="0.6000")
    tab.button("Step 5").click()
    expect(tab[".caption"]).to_contain_text("0.9535")
    tab[".dots button"].last.click()
    tab.button("Next step").click()
    tab.settle("line")


def test_pin_keeps_a_ghost(tab, served):
    ridge = tab.open(served, "lesson=line").pixels()["fit/ridge"]
    tab.button("Pin").click()
    tab.type("lam", "100")
    assert "pinned, λ = 17.5" in tab[".label:visible"].all_inner_texts()
    assert tab.pixels()["fit/ridge/pinned"] == ridge != tab.pixels()["fit/ridge"]
    tab.button("Reset").click()
    tab.reads(slope="0.3000")
    assert tab.settle().pixels()["fit/ridge"] == ridge
    assert "pinned" not in " ".join(tab[".label:visible"].all_inner_texts())


def test_play_and_scrub_move_a_slider(tab, served):
    tab.open(served, "lesson=arm&time=55").button("Play").click()
    expect(tab['[data-box="time"]']).to_have_value("60")
    tab.open(served, "lesson=choose").drag(tab['[data-plot="error"] .overlay'], -120, 0)
    assert float(tab['[data-box="lam"]'].input_value()) < 0.005


def test_the_theme_reaches_the_plots(new_tab, served):
    tab = new_tab(color_scheme="dark").open(served, "lesson=line")
    colour = "inspect.colour('ridge')"
    assert tab.page.evaluate(colour) == "#5cb0ff"
    tab.button("Switch between light and dark").click()
    assert tab.page.evaluate(colour) == "#0862c4"


def test_sharing(tab, served):
    tab.open(served, "lesson=line&step=2&lam=1e30&points=1,1;;2,2;3,2")
    snippet = tab.shared_text("Embed")
    assert re.fullmatch(
        r'<iframe src="http[^"<]+&amp;embed=1" [^<]*data-external="1"></iframe>\n<p><a .*</a></p>\n', snippet
    )
    (step,) = tomllib.loads(tab.shared_text("Copy this step"))["steps"]
    assert step["set"] == {"lam": 1e30, "noise": 0, "points": [[1, 1], [], [2, 2], [3, 2]]}
    assert step.get("layers") == script("line").steps[1].layers
    assert "1e+30" in tab.shared_text("Copy as Python")
    with tab.page.expect_download() as saved:
        tab.share("Save picture")
    picture = saved.value.path().read_bytes()
    assert picture[1:4] == b"PNG" and struct.unpack(">I", picture[16:20])[0] > 1500 and len(picture) > 20_000


def test_one_plot_and_one_slider_fit_a_small_frame(tab, new_tab, served):
    tab.open(served, "lesson=line").share("Embed")
    for legend, kept in (("Plots", "fit"), ("Controls", "lam")):
        for box in tab.page.get_by_role("group", name=legend, exact=True).locator("input").all():
            box.set_checked(box.get_attribute("value") == kept)
    address = html.unescape(re.search('src="([^"]+)"', tab["dialog textarea"].input_value())[1])
    small = new_tab(320, 280).open(*address.split("#")).slide("lam", 0)
    assert small["[data-plot]:visible"].count() == small["[data-control]:visible"].count() == 1
    assert small.page.evaluate("[document.documentElement.scrollWidth, document.body.scrollHeight]") == [
        320,
        280,
    ]
    assert small["[data-plot]:visible"].bounding_box()["height"] > 190


def test_an_svg_has_its_labels_as_text(tab, served):
    labels = tab.open(served, "lesson=line")["[data-label]:visible"].all_inner_texts()
    with tab.page.expect_download() as saved:
        tab.share("Save as SVG")
    texts = {"".join(each.itertext()) for each in ElementTree.parse(saved.value.path()).findall(".//{*}text")}
    assert labels and {line for label in labels for line in label.splitlines()} <= texts


@pytest.mark.parametrize("own_data", [False, True])
def test_the_page_returns_to_its_state_after_a_restart(new_tab, own_data):
    tab = new_tab(errors_expected=True)
    with lsqlab_serve() as server:
        tab.open(server.url, THREE)
        if own_data:
            tab.upload(b"a,b\n1,1\n2,2\n3,2\n")
            tab.button("Close").click()
        tab.type("lam", "10").drag(tab[".handle:visible"].first, 0, -60)
        slope = tab['[data-readout="slope"]'].inner_text()
    tab.says("connection to the server was lost")
    with lsqlab_serve(port=server.port):
        expect(tab[".notice span"]).to_have_text("", timeout=30_000)
        tab.reads(slope=slope)
        assert tab['[data-control="preset"]'].input_value() == ("data" if own_data else "three-points")
        tab.type("lam", "1e9").reads(slope="0.0000")
