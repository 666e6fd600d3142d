"""Notations and languages, as a student sees them."""

import json

import pytest
from playwright.sync_api import expect

from lsqlab.viz.lessons import NAMES
from tests.browser.tab import PUBLISHED, SIZES
from tests.servers import BIN, ROOT, lsqlab_serve, running
from tests.wording.made_up import english_in, in_words

HOMEWORK = """format = 1
title = "Дз"
[[steps]]
vary = { k = [1] }
text = "{k}?"
answer = { value = "k" }
hints = ["а", "б"]
marks = 2
tries = 2
[[steps]]
text = "?"
answer = { choices = ["а", "б"], right = [1] }
[[steps]]
lesson = "line"
text = "?"
answer = { readout = "slope", below = 0.1 }
[[steps]]
lesson = "line"
text = "?"
hide = ["ridge"]
answer = { guess = "ridge" }
"""
ALL_WORDS = """() => [
  ...document.querySelectorAll(".lsqlab :not(style, pre, pre *, code, textarea), title"),
].flatMap((e) => [
  ...[...e.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
  ...["aria-label", "title", "placeholder", "alt", "data-hint"].map((name) => e.getAttribute(name) ?? ""),
  ...["::before", "::after"].map((part) => getComputedStyle(e, part).content.match(/^"(.*)"$/)?.[1] ?? ""),
])"""


@pytest.fixture(scope="module")
def made_up(made_up_words, tmp_path_factory):
    (lecture := tmp_path_factory.mktemp("lecture") / "дз.toml").write_text(HOMEWORK, "utf-8")
    with lsqlab_serve("--words", made_up_words, "--lecture", lecture) as server:
        assert "Warning" not in server.log.read_text()
        yield server.url


@pytest.fixture
def look(tab):
    """Notes every word in the page, shown or hidden, and fails the test at its end if any was English."""
    seen = set()
    yield lambda: seen.update(tab.page.evaluate(ALL_WORDS))
    assert len(seen) > 50 and english_in(seen, ["lam"]) == []


@pytest.mark.slow
def test_a_made_up_language_leaves_no_english_in_any_lesson(tab, made_up, look):
    for name in NAMES:
        tab.open(made_up, f"lesson={name}&step=1")
        look()
        tab.open(made_up, f"lesson={name}&read=1")["article"].wait_for()
        look()
    assert tab["html"].get_attribute("lang") == "zxx" and not tab["[lang=en]"].count()


@pytest.mark.slow
def test_a_made_up_language_leaves_no_english_in_menus_data_or_homework(tab, made_up, look):
    def press(*names):
        for name in names:
            tab.button(in_words(name)).last.click()
            look()

    tab.open(made_up, "lesson=")
    look()
    tab.open(made_up, "lesson=line&lam=-1").says("“-1”")
    press("Glossary", "Close")
    for item in ("Embed", "Copy this step", "Copy as Python"):
        tab[".share summary"].click()
        press(item)
        if item == "Embed":
            for address in ("?", PUBLISHED):
                tab.page.get_by_label(in_words("Address of the page")).fill(address)
                look()
        press("Close")
    press("Your data")
    for content, sign in (("%PDF-1.7", "файл"), ("а,б\n1,2\n2,-999\n3,5\n4,7\n5,8\n", "'-999'")):
        tab["dialog input[type=file]"].set_input_files(
            {"name": "файл", "mimeType": "text/csv", "buffer": content.encode()}
        )
        expect(tab[".message"]).to_contain_text(sign)
        tab['dialog[aria-busy="false"]'].wait_for()
        look()
    press("It marks a missing value", "Report")
    tab[".lab-report"].wait_for()
    press("Close")
    tab.open(made_up, "slide=1")
    press("Hand in")
    tab[".homework input:visible"].fill("Аня")
    tab.press("Enter")
    for typed in ("?", "1,000", "5", "1"):
        tab["[data-answer]"].fill(typed)
        press("Check", *["Hint"] * (typed == "5"))
    for slide in (2, 3, 4):
        tab.open(made_up, f"slide={slide}")
        press("Check")
    press("Hand in", "Handout")


@pytest.mark.slow
def test_an_export_carries_its_own_language_and_notation_alone(new_tab, export):
    path = export("line", "--language", "de", "--notation", "hansen")
    assert path.stat().st_size < 1e6
    for size in SIZES.values():
        tab = new_tab(**size).open(path.as_uri(), "preset=three-points&lam=1")
        assert tab.unreadable(".app", "page") == []
    tab.reads(slope="0.3333")
    assert tab["html"].get_attribute("lang") == "de"
    expect(tab['[data-control="lam"]']).to_have_attribute("aria-label", "λ²")
    expect(tab[".landmarks"].first).to_contain_text("Steigung halbiert")
    tab.type("lam", "1.2345").says("Werte für λ², daher")
    tab.button("Lesen").click()
    expect(tab["article p[lang=en]"].first).to_be_visible()
    packed = tab.page.evaluate(
        """async () => { const text = document.querySelector('[data-part="settings"]').textContent
        const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))
        return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).text() }"""
    )
    assert json.dumps("Schließen") in packed and "Cerrar" not in packed and "Gelenktempo" not in packed


@pytest.mark.slow
def test_views_in_one_page_differ(tab, tmp_path):
    (tmp_path / "app.py").write_text(
        "import panel as pn\nfrom lsqlab.viz import view\n"
        "german = view('line', language='de', notation='sklearn')\n"
        "pn.Column(german, view('line'), view('line', language='es')).servable()"
    )
    with running(
        BIN / "panel", "serve", tmp_path / "app.py", "--address", "127.0.0.1", "--port", "PORT", cwd=ROOT
    ) as server:
        tab.page.goto(f"{server.url}app")
        expect(tab[".screen.painted"]).to_have_count(3, timeout=60_000)
        for box in tab['[data-box="lam"]'].all():
            box.fill("-1")
            box.press("Enter")
        expect(tab[".notice span"]).to_contain_text(["α (lam) muss", "λ (lam) must", "λ (lam) debe"])
        expect(tab['[data-action="undo"]']).to_have_text(["Rückgängig", "Undo", "Deshacer"])
        assert [each.get_attribute("lang") for each in tab[".lsqlab"].all()] == ["de", "en", "es"]
