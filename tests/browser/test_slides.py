"""A lecturer's own slides: pictures, lists, words beside a figure, the speaker's window and a course site."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import PUBLISHED, Tab
from tests.servers import eventually, lsqlab_serve

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><circle cx="20" cy="15" r="9"/>
<script>top.ran = true</script><image href="http://localhost/other.png" width="1" height="1"/></svg>"""
TALK = r"""
format = 1
[[steps]]
title = "Lists"
incremental = true
text = "- one\n- two"
notes = 'Begin with $\lambda$ and a zebrafish.'
[[steps]]
title = "Pictures"
text = "![A disc](disc.svg) ![A tower](tower.png)\n\nThe last line."
[[steps]]
lesson = "line"
preset = "three-points"
set = { lam = 1 }
plots = ["fit"]
hide = ["ridge"]
text = "A few words."
explain = "And a few more."
notes = "The slope is {slope}."
[[steps]]
lesson = "line"
text = 'Wider: $\sqrt{a + b + c + d + e + f + g + h}$ $$a + b + c + d + e + f + g + h = \lambda$$'
[[steps]]
include = ["line.penalty", "line.slope"]
"""


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    (folder / "disc.svg").write_text(SVG)
    Image.new("RGB", (600, 2400), "teal").save(folder / "tower.png")
    (folder / "talk.toml").write_text(TALK)
    return folder / "talk.toml"


@pytest.fixture(scope="module")
def exported(export, talk):
    return export("line", "--lecture", talk, "--notes").as_uri()


def assert_pictures_are_drawn(tab):
    drawn = "[...document.querySelectorAll('[data-picture]')].filter((each) => each.naturalWidth).length == 2"
    tab.page.wait_for_function(drawn)


def assert_words_are_whole(tab):
    lacking = (
        "all => all.map((e) => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth))"
    )
    assert max(tab[".words"].evaluate_all(lacking)) <= 1 and not tab.unreadable(".words")


def test_lists_pictures_and_words_beside_a_figure(tab, exported):
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    expect(tab.open(exported, "present=1").page).to_have_title("talk")
    for key, items in [("PageDown", ["one"]), ("PageDown", ["one", "two"]), ("PageDown", [])]:
        assert tab.press(key)[".card li:visible"].all_inner_texts() == items
    assert_pictures_are_drawn(tab)
    assert_words_are_whole(tab)
    tower = tab["[alt='A tower']"].bounding_box()
    assert tower["height"] > 360 and tower["height"] == pytest.approx(4 * tower["width"], rel=0.01)
    for items in (["one", "two"], ["one"], []):
        assert tab.press("PageUp")[".card li:visible"].all_inner_texts() == items
    shares = []
    for slide in (3, 4, 5):
        tab.open(exported, f"slide={slide}&present=1")
        expect(tab[".card"]).to_have_attribute("data-step", str(slide))
        assert_words_are_whole(tab.settle())
        shares.append(tab[".figure-slot"].bounding_box()["width"] / 1280)
    assert shares[0] > 0.66 and shares[0] > shares[1] > shares[2] > 0.48
    tab.open(exported, "slide=1&read=1")
    expect(tab["article"]).to_be_visible()
    tab.page.emulate_media(media="print")
    expect(tab["[data-item]:visible, [data-picture]:visible"]).to_have_count(4)
    assert tab.page.evaluate("window.ran") is None and not [url for url in requests if url.startswith("http")]


def speakers_window(tab):
    with tab.page.expect_popup() as opened:
        tab.button("Notes").click()
    return Tab(opened.value)


def test_the_speakers_window_follows_the_slides_and_drives_them(tab, exported):
    speaker = speakers_window(tab.open(exported))
    expect(speaker[".card.notes"]).to_contain_text("zebrafish")
    expect(speaker["aside"]).to_contain_text("Clicks left on this one: 2")
    expect(speaker["[role=timer]"]).to_have_text(re.compile(r"\d+:\d\d"))
    assert_pictures_are_drawn(speaker)
    expect(speaker.button("Next ›")).to_be_in_viewport(ratio=1)
    speaker.button("Next ›").click()
    speaker.page.keyboard.press("Space")
    expect(tab[".card li:visible"]).to_have_count(2)
    speaker.page.keyboard.press("PageDown")
    expect(speaker[".preview .printed"]).to_be_visible(timeout=30_000)
    tab.button("Next step").click()
    expect(speaker[".card.notes"]).to_have_text("The slope is 0.3333.")
    assert "0.3333" not in tab[".body"].inner_text()
    top = tab[".card .text"].bounding_box()["y"]
    tab.button("Next step").click()
    expect(tab[".explain"]).to_be_visible()
    assert tab.settle()[".card .text"].bounding_box()["y"] == top
    tab.share("Embed")
    expect(tab["dialog"]).to_contain_text("without --notes")
    tab.scope.get_by_label("Address of the page").fill(PUBLISHED)
    assert 'title="talk"' in tab["dialog textarea"].input_value()


def test_a_served_hall_gets_the_pictures_and_never_the_notes(new_tab, talk, tmp_path):
    for name in ("talk.toml", "disc.svg", "tower.png"):
        (tmp_path / name).write_bytes(talk.with_name(name).read_bytes())
    with lsqlab_serve("--lecture", tmp_path / "talk.toml") as server:
        (secret,) = eventually(lambda: re.findall(r"#(speaker=\S+)", server.log.read_text()))
        student, lecturer, heard, replies = new_tab(), new_tab(), [], []
        student.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda m: heard.append(str(m)))
        )
        student.page.on("requestfinished", lambda request: replies.append(request.response()))
        assert_pictures_are_drawn(student.open(server.url, "slide=2"))
        lecturer.open(server.url, secret).page.reload()
        speaker = speakers_window(lecturer.settle())
        assert "speaker" not in lecturer.page.url
        lecturer.page.reload()
        expect(speaker[".lsqlab:not([inert]) .card.notes"]).to_contain_text("Begin with", timeout=30_000)
        speaker.button("Next ›").click()
        expect(lecturer[".card li:visible"]).to_have_count(1)
        for each in (student, lecturer):
            each.page.wait_for_selector("[data-socket=open]", timeout=60_000)
        (tmp_path / "talk.toml").write_text(TALK.replace("Begin", "End").replace("last line", "new line"))
        expect(speaker[".card.notes"]).to_contain_text("End with", timeout=30_000)
        expect(student[".card"]).to_contain_text("new line", timeout=30_000)
        expect(lecturer[".card li:visible"]).to_have_count(1)
        expect(student.button("Notes")).to_be_hidden()
        everything = "".join([*heard, *(str(reply.body()) for reply in replies)])
        assert "new line" in everything and "zebrafish" not in everything


@pytest.mark.parametrize("width", [714, 870])
def test_next_and_the_question_are_in_sight_in_a_course_sites_frame(tab, exported, tmp_path, width):
    frame = f'<iframe src="{exported}#slide=6" width={width} height=666 style="margin-top: 250px"></iframe>'
    (tmp_path / "site.html").write_text(frame)
    tab.page.goto((tmp_path / "site.html").as_uri())
    inside = Tab(tab.page, tab.page.frames[1]).settle()
    for part in (".next", ".back", ".card .text", "[data-action=check]"):
        expect(inside[part]).to_be_in_viewport(ratio=1)
        assert inside[part].bounding_box()["y"] < 690
