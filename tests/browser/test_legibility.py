"""Every menu, dialog and notice can be read on a phone, upright or on its side, and on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PUBLISHED, SIZES
from tests.servers import ROOT, lsqlab_serve

EACH_SIZE = pytest.mark.parametrize("tab", SIZES.values(), indirect=True, ids=SIZES)
WITH_A_STATUS = ["lesson=choose&step=5", "lesson=arm&step=5", "lesson=tls&step=5"]
DOUBTFUL = (ROOT / "tests/data/files/minus-999.csv").read_bytes()


@pytest.fixture
def read(tab):
    """Reads what is under a selector, and fails the test at its end with all that could not be read."""
    faults = []

    def look(place, selector=".app", scroll="boxes"):
        faults.extend(f"{place}: {fault}" for fault in tab.unreadable(selector, scroll))

    yield look
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="module")
def homework():
    with lsqlab_serve("--lecture", ROOT / "examples/ridge-homework.toml") as server:
        yield server


@EACH_SIZE
def test_menus_and_dialogs(tab, served, read):
    def read_dialog(place):
        read(place, "dialog")
        tab["dialog"].get_by_role("button", name="Close").click()

    tab.open(served, "lesson=negative-ridge")
    read("page", scroll="page")
    tab[".lessons-menu summary"].click()
    read("lessons", ".lessons-menu .menu")
    tab.press("Escape").tools()
    read("tools", ".tools")
    tab[".share summary"].click()
    read("Share", ".share .menu")
    tab.press("Escape").share("Embed")
    read("Embed, with no address", "dialog")
    tab.page.get_by_label("Address of the page").fill(PUBLISHED)
    read_dialog("Embed")
    for item in ("Copy this step", "Copy as Python"):
        tab.share(item)
        read_dialog(item)
    tab.tools().button("Glossary").click()
    read_dialog("Glossary")
    tab.tools().button("Your data").click()
    read("Your data", "dialog")
    tab.upload(DOUBTFUL)
    read("Your data, with a question", "dialog")
    tab.upload(b"load (kg),stretch (mm)\n1,2.1\n2,4.3\n3,5.8\n4,8.2\n5,9.9\n6,12.4\n", "spring.csv")
    expect(tab[".message"]).to_contain_text("6 rows")
    read("Your data, with a table", "dialog")
    tab.button("Report").click()
    expect(tab[".report-view"]).to_contain_text("stretch")
    read_dialog("Report")


@EACH_SIZE
def test_notices_statuses_and_terms(tab, served, read):
    for fragment in WITH_A_STATUS:
        expect(tab.open(served, fragment)[".status"]).not_to_be_empty()
        for part in (".top", ".status", ".steps"):
            read(fragment, part, scroll="nothing")
        read(fragment, scroll="page")
    tab.open(served, "lesson=line&lam=-1&noise=much&points=1").says("pairs")
    read("notice", ".notice")
    read("under a notice", ".top")
    tab.open(served, "lesson=valley&preset=custom").type("A", "1 2\n3 x")["[data-box=A]"].blur()
    expect(tab[".matrix .refusal"]).to_contain_text("row 2")
    read("refused matrix", ".side" if tab[".side"].bounding_box() else ".stage", scroll="page")
    terms = tab.open(served, "lesson=valley&read=1")["article [data-term]:visible"].all()
    for term in terms[:3]:
        term.evaluate("e => { scrollBy(0, e.getBoundingClientRect().top - 0.6 * innerHeight); e.click() }")
        read(f"term {term.inner_text()}", ".meaning")


@EACH_SIZE
def test_homework_bar_and_step_list(tab, homework, read):
    tab.open(homework.url, "slide=2")
    read("homework", scroll="page")
    read("homework bar", ".homework", scroll="nothing")
    tab[".step-list summary"].click()
    read("step list", ".step-list .menu")


@EACH_SIZE
def test_an_export_s_licences(tab, export, read):
    tab.open(export("line").as_uri()).share("Licences")
    read("Licences", "dialog")


def test_the_detector_sees_each_kind_of_fault(tab):
    tab.page.set_content(
        """<main style="font: 16px sans-serif; white-space: nowrap">
        <p style="width: 30px; overflow: hidden">a clipped line</p>
        <p style="width: 30px; overflow: hidden; text-overflow: ellipsis">a shortened line</p>
        <select style="width: 40px"><option>a shortened choice</option></select>
        <p style="position: fixed; left: -20px; top: 300px">half gone</p>
        <p style="position: relative">hidden away
          <i style="position: absolute; inset: 0; background: red; pointer-events: none"></i></p>
        <p style="height: 30px; padding-top: 0; overflow: auto"><br><br><br>scrolled in a box</p>
        <p style="margin-top: 2000px">far down</p></main>"""
    )
    tab.page.add_script_tag(path=ROOT / "tests/browser/legibility.js")
    faults = {
        "“a clipped line” is clipped by p",
        "“a shortened line” is ellipsised",
        "“a shortened choice” is ellipsised",
        "“half gone” is off screen",
        "“hidden away” is covered by i",
    }
    assert set(tab.unreadable("main")) == faults
    faults.add("“far down” is off screen")
    assert set(tab.unreadable("main", "boxes")) == faults
    assert set(tab.unreadable("main", "nothing")) == faults | {"“scrolled in a box” is clipped by p"}


def test_the_detector_sees_a_narrow_menu_and_a_status_over_the_top_bar(tab, served):
    tab.open(served, WITH_A_STATUS[0]).page.add_style_tag(
        content=""".app .share .menu { width: auto; overflow: visible }
        .app .share .menu button { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
        .app .status { position: fixed !important; inset: 0.3em 0.5em auto; z-index: 8 }"""
    )
    tab[".share summary"].dispatch_event("click")
    assert "“Copy as Python” is ellipsised" in tab.unreadable(".share .menu")
    tab.page.set_viewport_size(SIZES["upright"])
    assert "“Explore” is covered by p.status" in tab.unreadable(".top")
