"""The shared page: bad values, the address, steps, sharing and a lost server."""

import html
import re
import struct
import tomllib
from itertools import product
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script
from tests.browser.tab import PUBLISHED, SIZES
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
    expect(tab[".caption"]).to_contain_text("0.954")
    tab[".dots button"].last.click()
    tab.button("Next step").click()
    tab.settle(NAMES[NAMES.index("overview") + 1])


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
    tab.page.get_by_label("Address of the page").fill(PUBLISHED)
    for legend, kept in (("Plots", "fit"), ("Controls", "lam")):
        for box in tab.page.get_by_role("group", name=legend, exact=True).locator("input").all():
            box.set_checked(box.get_attribute("value") == kept)
    address = html.unescape(re.search('src="([^"]+)"', tab["dialog textarea"].input_value())[1])
    small = new_tab(320, 280).open(served, address.split("#")[1]).slide("lam", 0)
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
@pytest.mark.slow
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


def test_a_bad_value_in_a_link_spares_the_good_ones(tab, served, export):
    for url in (served, export("line").as_uri()):
        tab.open(url, f"{THREE}&noise=much&lam=10").says("“much”")
        tab.reads(slope="0.0833")


def test_embed_wants_an_address_that_students_can_open(tab, served, export):
    for url, advice in ((served, "lsqlab export line"), (export("line").as_uri(), "Put this file")):
        tab.open(url, "lesson=line").share("Embed")
        expect(tab["dialog"]).to_contain_text(advice)
        address, snippet = tab.page.get_by_label("Address of the page"), tab["dialog textarea"]
        for local in ("", "page.html", "http://127.0.0.1:5006/", "http://localhost/", "file:///page.html"):
            address.fill(local)
            expect(snippet).to_be_hidden()
        address.fill(f"{PUBLISHED}#lesson=tls")
        assert f'src="{PUBLISHED}#lesson=line&amp;' in snippet.input_value()
    plots = tab.page.get_by_role("group", name="Plots").locator("label").all_inner_texts()
    assert plots and all(" " in title.strip() for title in plots)


def test_tab_stops_once_in_a_plot_and_enter_goes_through_its_points(tab, served):
    tab.open(served, "lesson=tls")
    reached = []
    while "INPUT" not in reached:
        tab.page.keyboard.press("Tab")
        reached.append(tab.page.evaluate("document.activeElement.tagName"))
        assert len(reached) < 20 and "DIV" not in reached
    points = tab['[data-plot="tls"] [data-handle]']
    points.first.focus()
    expect(points.nth(1)).not_to_be_focused()
    tab.press("Enter")
    expect(points.nth(1)).to_be_focused()
    tab.press("Shift+Enter", "Shift+Enter")
    expect(points.last).to_be_focused()


@pytest.mark.parametrize("tab", [SIZES["upright"] | {"has_touch": True, "is_mobile": True}], indirect=True)
def test_a_finger_scrolls_over_a_slider_and_closes_a_menu(tab, served):
    touch = tab.page.context.new_cdp_session(tab.open(served, "lesson=line").page)
    box = tab['[data-box="lam"]']

    def swipe(dx, dy):
        track = tab['[data-control="lam"]'].bounding_box()
        x, y = track["x"] + 25, track["y"] + track["height"] / 2
        for i, kind in enumerate(["touchStart", *["touchMove"] * 6]):
            finger = {"x": x + i * dx / 6, "y": y + i * dy / 6}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
            tab.settle()
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return float(tab.settle() and box.input_value())

    tab.button("Tools").tap()
    expect(tab[".tools"]).to_be_visible()
    tab[".heading h1"].tap(position={"x": 5, "y": 5})
    expect(tab[".tools"]).to_be_hidden()
    tapped = swipe(0, 0)
    assert tapped < swipe(36, 2) < 17.5
    tab.type("lam", "17.5")
    assert swipe(2, -90) == 17.5 and tab.page.evaluate("scrollY") > 30


def test_a_small_screen_shows_what_the_caption_speaks_of(tab, served):
    tab.page.set_viewport_size(SIZES["upright"])
    for step in (1, 2):
        expect(tab.open(served, f"lesson=sysid&step={step}")['[data-plot="responses"]']).to_be_in_viewport()
    for fragment in ("lesson=line", "lesson=line&step=3", "lesson=valley&step=2", "lesson=tls&step=2"):
        assert not tab.open(served, fragment).unreadable(".side > .readouts", "nothing"), fragment
    tab.page.set_viewport_size(SIZES["sideways"])
    assert not tab.open(served, "lesson=line&step=3").unreadable(".equations", "nothing")


def test_an_answer_that_leaves_its_plot_gets_a_pointer(tab, served):
    for size, noise in product(SIZES.values(), (0.0015, 0.003)):
        tab.page.set_viewport_size(size)
        tab.open(served, f"lesson=valley&preset=near-parallel&lam=0&noise={noise}")
        labels = tab['[data-plot="sum"] .label:visible'].all_inner_texts()
        assert any(re.match("[→↘↓] ridge", label) for label in labels), (size, noise, labels)


def test_a_long_number_fits_its_box_in_a_small_frame(new_tab, served):
    tab = new_tab(520, 560).open(served, "lesson=line&embed=1")
    box = tab['[data-box="lam"]']
    for text in ("0.00049", "0.0004912", "1.234e-7"):
        tab.type("lam", text)
        expect(box).to_have_value(text)
        assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth")
