"""The page neither loses nor changes what the user did, and its words agree with its figure."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import SIZES, Tab
from tests.servers import ROOT, lsqlab_serve, static_files

THREE = "lesson=line&preset=three-points"
FILE = b"a,b,c\n1,1,9\n2,2,7\n3,2,4\n4,7,1\n"


def edit_points(tab, name):
    tab[".more"].evaluate("(folded) => (folded.open = true)")
    tab.button(name).click()
    return tab.settle()


def test_every_edit_can_be_undone_and_redone(tab, served):
    tab.open(served, THREE)

    def seen():
        return tab.settle().texts(), tab[".handle:visible"].count(), tab["[data-layer]:checked"].count()

    edits = [
        lambda: tab.type("lam", "10"),
        lambda: tab.drag(tab['[data-control="lam"]'], 60, 0),
        lambda: tab.drag(tab[".handle:visible"].first, 20, -50),
        lambda: edit_points(tab, "Add point"),
        lambda: edit_points(tab, "Remove point"),
        lambda: tab['[data-layer="squares"]'].click(),
        lambda: tab['[data-control="preset"]'].select_option("outlier"),
        lambda: tab.button("Step 3").click(),
    ]
    history = [seen()]
    for edit in edits:
        edit()
        history.append(seen())
        assert history[-1] != history[-2]
    for i, before in enumerate(history[-2::-1]):
        tab['[data-action="undo"]'].click() if i % 2 else tab.press("Control+z")
        assert seen() == before
    expect(tab['[data-action="undo"]']).to_be_disabled()
    for after in history[1:]:
        assert tab.press("Control+Shift+z") and seen() == after


def test_a_refused_value_leaves_nothing_to_undo(tab, served):
    tab.open(served, THREE).type("lam", "10").type("lam", "-1").says("0 or more")
    tab.press("Control+z").reads(slope="0.3333")


@pytest.mark.parametrize("delivery", ["served", "site"])
@pytest.mark.slow
def test_data_columns_and_deletions_last_until_the_tab_closes(tab, served, export, delivery):
    site = export("line", "tls", "calibration", "--live", name="course/")
    with static_files(site) as server:
        url = served if delivery == "served" else f"{server.url}line.html"
        tab.open(url, "lesson=line").load(FILE, y="b", x="a")
        edit_points(tab.type("lam", "0"), "Remove point").reads(slope="0.5000")
        for name in ("tls", "calibration"):
            expect(tab.visit(name)[".source"]).to_contain_text("3 rows fitted")
        tab.page.go_back()
        tab.settle("tls").reads(ols_slope="0.5000")
        tab.page.go_back()
        tab.settle("line").page.reload()
        tab.settle("line").reads(slope="0.5000")
        assert not re.search("points|guess", tab.page.url)
        other = Tab(tab.page.context.new_page()).open(url, "lesson=line")
        assert other['[data-control="preset"]'].input_value() == "six-points"
        assert tab.page.evaluate("indexedDB.databases()") == []
        tab.button("Reset").click()
        tab.settle().type("lam", "0").reads(slope="1.8000")


def test_back_and_the_clicker_return_to_the_last_step(tab, served):
    last = tab.open(served, "lesson=line")[".dots button"].count()
    tab.open(served, f"lesson=line&step={last}").button("Next step").click()
    tab.settle("valley").page.go_back()
    expect(tab.settle("line").button(f"Step {last}")).to_have_attribute("aria-current", "step")
    tab.button("Present").click()
    tab.press("PageDown").settle("valley").press("PageUp").settle("line")
    expect(tab.page).to_have_url(re.compile(f"lesson=line&step={last}&present=1"))


@pytest.mark.slow
def test_a_lost_server_leaves_the_figure_marked_as_stale(new_tab):
    tab = new_tab(errors_expected=True)
    with lsqlab_serve() as server:
        tab.open(server.url, THREE).page.wait_for_selector('[data-socket="open"]')
    tab.says("was lost")
    tab['[data-control="lam"]'].press("End")
    tab.page.wait_for_timeout(500)
    tab.says("was lost")
    assert float(tab[".side > .readouts"].evaluate("e => getComputedStyle(e).opacity")) < 0.5


@pytest.mark.parametrize("exported", [False, True])
def test_by_hand_keeps_the_rule_s_lambda(tab, served, export, exported):
    tab.open(export("choose").as_uri() if exported else served, "lesson=choose&preset=by-rule")
    tab['[data-control="rule"]'].select_option("discrepancy")
    error = tab.settle()['[data-readout="error"]'].text_content()
    tab['[data-control="rule"]'].select_option("hand")
    tab.settle().reads(error=error)
    assert tab[".notice"].inner_text() == ""


@pytest.mark.parametrize("size", [(1280, 720), (360, 740)])
def test_the_plots_hold_still_when_a_status_appears(new_tab, served, size):
    tab = new_tab(*size).open(served, "lesson=choose&preset=misjudged")
    before = tab[".plots"].bounding_box()
    expect(tab.type("stated", "0.25")[".status"]).to_contain_text("no answer")
    assert tab[".plots"].bounding_box() == before


def test_reset_stops_play(tab, served):
    time = tab.open(served, "lesson=arm")['[data-box="time"]']
    start = time.input_value()
    tab.button("Play").click()
    expect(time).not_to_have_value(start)
    tab.button("Reset").click()
    tab.page.wait_for_timeout(400)
    assert (time.input_value(), tab.button("Play").count()) == (start, 1)


def test_a_site_keeps_its_place_and_its_full_screen(tab, export, stored_lecture):
    site = export("line", "tls", "--lecture", stored_lecture, name="site/")
    tab.open((site / "line.html").as_uri(), "slide=2").visit("tls").button("Next step").click()
    tab.settle("line").reads(slope="0.2000")
    tab.button("Present").click()
    tab.press("PageUp").settle("valley")
    assert tab.page.evaluate("Boolean(document.fullscreenElement)")


@pytest.mark.slow
def test_a_site_s_menu_follows_back_and_leads_to_the_contents(new_tab, export):
    site = export("line", "tls", "calibration", "--live", name="course/")
    tab = new_tab(800, 600).open((site / "line.html").as_uri()).visit("tls")
    tab.page.go_back()
    expect(tab.settle("line")[".lessons-menu summary"]).to_contain_text("Line")
    tab[".brand a"].click()
    expect(tab[".lessons li"]).to_have_count(3)


def test_reset_returns_to_the_teacher_s_points(tab, export):
    tab.open(export("line", "--set", "points=1,1;2,2;3,2", "lam=1.1").as_uri()).slide("lam", 0)
    expect(tab.page).to_have_url(re.compile("lam=0"))
    tab.page.reload()
    tab.settle().reads(slope="0.5000")
    tab.button("Reset").click()
    tab.reads(slope="0.3226")


def test_a_plain_export_has_each_landmark_and_says_when_it_snaps(tab, new_tab, served, export):
    server = new_tab()
    for each, url in ((server, served), (tab, export("line").as_uri())):
        each.open(url, "lesson=line&preset=outlier").slide("weight", 1)[".landmarks button"].last.click()
        expect(each.settle()[".landmarks button"].last).to_have_attribute("aria-pressed", "true")
    assert tab.number("slope") == server.number("slope")
    tab.open(export("line").as_uri(), "lesson=line&lam=3.3").says("3.3 became 3.")


def test_a_caption_s_numbers_follow_and_it_is_marked_as_left_behind(tab, served):
    expect(tab.open(served, "lesson=overview&step=2")[".caption"]).to_contain_text("0.3.")
    tab.type("lam", "10000")
    expect(tab.page).to_have_url(re.compile("lam=10000"))
    for _ in range(2):
        expect(tab[".left-behind .caption"]).to_contain_text("0.0010")
        tab.page.reload()
    tab.button("Back to this step").click()
    expect(tab[".steps:not(.left-behind) .caption"]).to_contain_text("slope, 0.3.")


@pytest.mark.slow
def test_a_lecture_s_caption_follows_loaded_data(tab, tmp_path, csv_file):
    lecture = tmp_path / "talk.toml"
    lecture.write_text(
        'format = 1\n[[steps]]\nlesson = "line"\nset = { lam = 0 }\ncaption = "It is {slope}."'
    )
    with lsqlab_serve("--lecture", lecture, "--data", csv_file(a=[1, 2, 3], b=[1, 2, 2])) as server:
        expect(tab.open(server.url)[".caption"]).to_have_text("It is 0.5000.")
        tab.load(FILE, y="b", x="a").button("Next step").click()
        expect(tab[".caption"]).to_have_text("It is 1.8000.")


def test_a_drag_ends_when_the_step_changes(tab, served):
    x, y = tab.centre(tab.open(served, "lesson=line&step=1&present=1")[".handle:visible"].first)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.press("PageDown").page.mouse.move(x + 30, y + 30, steps=3)
    tab.page.mouse.up()
    tab.assert_agrees_with_python()
    assert "step=2" in tab.page.url and "points" not in tab.page.url


def test_a_tilt_is_part_of_the_state(tab, served):
    level = tab.open(served, "lesson=valley").pixels()
    tab.drag(tab['[data-plot="sum3"] .overlay'], 0, 40)
    tilted = tab.pixels()
    assert tilted != level
    assert tab.press("Control+z").pixels() == level
    assert tab.press("Control+Shift+z").pixels() == tilted
    expect(tab.page).to_have_url(re.compile(r"camera\.tilt=\d"))
    tab.page.reload()
    assert tab.settle().pixels() == tilted
    tab.button("Reset").click()
    assert tab.settle().pixels() == level


@pytest.mark.parametrize("source", ["served", "exported", "own data"])
def test_a_pin_is_part_of_the_state(tab, served, export, source):
    tab.open(export("line").as_uri() if source == "exported" else served, "lesson=line")
    if source == "own data":
        tab.load(FILE, y="b", x="a").drag(tab[".handle:visible"].first, 0, -20)
    ridge = tab.pixels()["fit/ridge"]
    tab.button("Pin").click()
    assert "fit/ridge/pinned" not in tab.settle().press("Control+z").pixels()
    tab.press("Control+Shift+z").type("lam", "10")
    expect(tab.page).to_have_url(re.compile(r"&lam=10\b.*pin\.preset="))
    assert "points=" not in tab.page.url
    tab.page.reload()
    assert tab.settle().pixels()["fit/ridge/pinned"] == ridge != tab.pixels()["fit/ridge"]
    if source != "exported":
        tab.visit("valley").page.go_back()
        assert tab.settle("line").pixels()["fit/ridge/pinned"] == ridge


def test_a_slip_in_a_matrix_stays_in_its_box_until_it_is_mended(tab, served):
    rows = "1 0\n1 1\n1 2\n1 3..5\n1 4\n1 5"
    box, before = tab.open(served, "lesson=valley&preset=custom")['[data-box="A"]'], tab.readouts()
    box.fill(rows)
    box.blur()
    expect(tab[".matrix .refusal"]).to_contain_text("In row 4, “3..5” is not a number.")
    assert tab.settle().readouts() == before
    tab.type("lam", "0")
    expect(box).to_have_value(rows)
    for name, text in (("A", rows.replace("3..5", "3")), ("b", "0,5\n2,5\n4,5\n6,5\n8,5\n10,5")):
        tab[f'[data-box="{name}"]'].fill(text)
        tab[f'[data-box="{name}"]'].blur()
        tab.settle()
    tab.reads(x1="0.5000", x2="2.0000")
    assert tab[".refusal"].all_inner_texts() == ["", ""]


def test_back_to_the_contents_returns_to_where_they_were_left(new_tab, served):
    tab = new_tab(360, 740).open(served)
    link = tab['.lessons a[href*="lesson=tls"]']
    link.scroll_into_view_if_needed()
    left = tab.page.evaluate("scrollY")
    link.click()
    tab.settle("tls").page.go_back()
    expect(link).to_be_in_viewport()
    assert tab.settle().page.evaluate("scrollY") == left > 500


@pytest.mark.slow
def test_a_lecture_s_mistake_is_shown_until_it_is_mended(tab, tmp_path):
    lecture, good = tmp_path / "talk.toml", 'format = 1\n[[steps]]\nlesson = "line"\n'
    lecture.write_text(good)
    with lsqlab_serve("--lecture", lecture) as server:
        tab.open(server.url).page.wait_for_selector('[data-socket="open"]')
        lecture.write_text(good + "set = { lam = -1 }")
        tab.says("last good version")
        tab.type("lam", "3").says("lam) must be")
        assert "lam) must be" in server.log.read_text()
        for size in SIZES.values():
            tab.page.set_viewport_size(size)
            assert not tab.settle().unreadable(".notice", "nothing") + tab.unreadable(".top")
        lecture.write_text(good)
        expect(tab[".notice span"]).to_have_text("", timeout=30_000)


def test_a_homework_s_step_bar_is_one_row_in_sight(tab):
    with lsqlab_serve("--lecture", ROOT / "examples/ridge-homework.toml") as server:
        tab.open(server.url, "slide=2")
        for width, height in ((360, 740), (714, 500)):
            tab.page.set_viewport_size({"width": width, "height": height})
            expect(tab.settle().button("Next step")).to_be_in_viewport(ratio=1)
            assert tab[".stepper"].bounding_box()["height"] < 40
