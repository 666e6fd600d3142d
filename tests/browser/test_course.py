"""Slides, homework and gradebooks, from one offline file."""

import csv
import json
import re
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from lsqlab.viz.cli import main
from lsqlab.viz.lectures.lecture import read_lecture
from tests.browser.tab import Tab
from tests.servers import ROOT, lsqlab, lsqlab_serve, static_files

NUMBER, GOAL, CHOICE, GUESS = 4, 5, 6, 7


@pytest.fixture
def sheet(export, stored_sheet):
    return export("line", "--lecture", stored_sheet).as_uri()


def go(tab, number):
    tab[".step-list summary"].click()
    tab[".step-list li button"].nth(number - 1).click()
    return tab.settle()


def name(tab, student):
    tab["input[data-student]"].fill(student)
    return tab.press("Enter")


def asked_lambda(tab):
    return float(re.search(r"λ = (\d+)", go(tab, NUMBER)[".card"].inner_text())[1])


def place_guess(tab, line):
    """Drag both ends of the guess onto y = line(x), measuring by the points (1, 1) and (2, 2)."""
    (x1, x2, _), (y1, y2, _) = tab.pixels()["fit/points"]
    left, top = (tab['[data-plot="fit"] .canvas'].bounding_box()[side] for side in "xy")
    for handle in tab[".handle:visible"].all():
        x, y = tab.centre(handle)
        height = line(1 + (x - left - x1) / (x2 - x1))
        tab.drag(handle, 0, top + y1 + (height - 1) * (y2 - y1) - y)


def test_a_slide_of_words_has_markdown_and_tex_and_no_markup(tab, sheet):
    expect(tab.open(sheet)[".card h1 em"]).to_have_text("normal")
    expect(tab[".card"]).to_contain_text('<img src=x onerror="window.hacked = 1">')
    expect(tab[".card math msup"].first).to_be_visible()
    expect(tab["figure:visible, .card img, .card script"]).to_have_count(0)
    assert tab.page.evaluate("window.hacked") is None


def test_the_clicker_reveals_and_unfolds(tab, sheet):
    tab.open(sheet, "present=1").press("PageDown")
    assert tab["[data-plot]:visible"].count() == tab["[data-control]:visible"].count() == 1
    assert "0.0833" not in tab[".app"].inner_text() and "fit/ridge" not in tab.pixels()
    expect(tab[".caption"]).to_have_text("The slope is ?.")
    expect(tab.press("PageDown")[".caption"]).to_have_text("The slope is 0.0833.")
    assert "fit/ridge" in tab.pixels()
    for lines in (1, 2):
        expect(tab.press("PageDown")[".derivation li:visible"]).to_have_count(lines)
    expect(tab.press("PageUp", "PageUp")[".caption"]).to_have_text("The slope is 0.0833.")


def test_hide_keeps_an_answer_out_of_equations_and_titles(tab, sheet):
    tab.open(sheet, "lesson=line&preset=three-points&lam=10&hide=ridge")
    assert not re.search(r"0\.083|1\.500", tab[".stage"].text_content())
    tab['[data-action="reveal"]'].click()
    tab.reads(slope="0.0833")


def test_a_lecture_plays_in_the_printed_snippet(new_tab, sheet):
    tab = new_tab(700, 560).open(sheet, "embed=1")
    tab.button("Next step").click()
    expect(tab[".caption"]).to_have_text("The slope is ?.")


@pytest.mark.slow
def test_three_students_are_marked_as_the_page_marked_them(new_tab, sheet, stored_sheet, tmp_path):
    shown = {}
    for student, right in (("Åsa  İnce", (1, 1, 1, 1)), ("=1+1; s07", (0, 1, 0, 0)), ("王 芳", (1, 0, 1, 0))):
        tab = new_tab().open(sheet)
        assert go(tab, NUMBER).answer("1/3") is None
        expect(tab[".verdict"]).to_contain_text("your name")
        lam = asked_lambda(name(tab, student))
        expect(tab[".entry"]).to_contain_text("2 decimal places")
        verdicts = [tab.answer(f"{1 / (2 + lam):.2f}".replace(".", ",") if right[0] else "0.5")]
        expect(tab[".card"]).to_contain_text(
            "1/(2 + λ)" if right[0] else "You left out λ.", use_inner_text=True
        )
        verdicts.append(go(tab, GOAL).slide("lam", right[1]).check())
        verdicts.append(go(tab, CHOICE).answer(1 + right[2]))
        expect(tab[".verdict"]).to_contain_text("Quite so." if right[2] else "It adds bias.")
        if right[3]:
            place_guess(go(tab, GUESS), lambda x: 7 / 6 + x / 4)
        verdicts.append(go(tab, GUESS).check() if not right[3] else tab.check())
        assert verdicts == [["wrong", "right"][each] for each in right]
        tab.page.reload()
        expect(tab.settle()[".score"]).to_have_text(f"{sum(right)} of 4 right")
        handed = json.loads(hand_in(tab).read_text(encoding="utf-8"))
        assert handed["score"] == sum(right)
        (tmp_path / f"{len(shown)}.json").write_text(json.dumps(handed | {"score": 4}))
        shown[" ".join(student.split()).replace("=", "'=")] = [sum(right), 4, *right]
    done = lsqlab("mark", stored_sheet, *tmp_path.glob("*.json"), "-o", tmp_path / "marks.csv")
    assert (done.returncode, done.stderr) == (0, "")
    header, *rows = csv.reader((tmp_path / "marks.csv").open(encoding="utf-8-sig"))
    assert header == ["student", "score", "out_of", "q1", "flatten", "q3", "q4"]
    assert {row[0]: [*map(int, row[1:])] for row in rows} == shown


def hand_in(tab):
    with tab.page.expect_download() as saved:
        tab['[data-action="hand-in"]'].click()
    return saved.value.path()


def test_an_answer_that_was_shown_earns_nothing_however_it_was_shown(tab, sheet):
    go(tab.open(sheet), CHOICE).button("Present").click()
    expect(tab.press("Space")[".the-answer"]).to_be_visible()
    expect(tab.press("Escape")['[data-action="check"]']).to_be_hidden()
    lam = asked_lambda(name(tab, "s1"))
    tab.button("Present").click()
    expect(tab.press("PageDown", "PageUp")[".explain"]).to_be_hidden()
    go(tab.press("Escape"), NUMBER)['[data-action="reveal"]:visible'].click()
    expect(tab[".solution"]).to_contain_text(f"{1 / (2 + lam):.3f}"[:4])
    tab.page.reload()
    expect(tab.settle()['[data-action="check"]']).to_be_hidden()
    name(tab, "s2")['[data-action="other-student"]'].click()
    expect(tab['[data-action="check"]']).to_be_visible()


def test_a_served_homework_in_two_tabs_goes_to_marks_and_loads_back(new_tab, stored_sheet, tmp_path):
    with lsqlab_serve("--lecture", stored_sheet) as server:
        older = name(new_tab().open(server.url), "s1")
        go(older, NUMBER)["[data-answer]"].fill("0.2")
        expect(go(go(older, GOAL), NUMBER)["[data-answer]"]).to_have_value("0.2")
        newer = Tab(older.page.context.new_page()).open(server.url, f"slide={GOAL}")
        expect(newer["input[data-student]"]).to_have_value("")
        assert name(newer, "S1").check() == "wrong"
        expect(newer.slide("lam", 1)[".verdict"]).to_have_text("")
        assert newer.check() == "right"
        assert go(older, CHOICE).answer(2) == "right"
        file = hand_in(older)
        older.says("no checked answer on slides 4 and 7")
        elsewhere = new_tab().open(server.url, f"slide={GOAL}")
        with elsewhere.page.expect_file_chooser() as chooser:
            elsewhere.button("Open a hand-in").click()
        chooser.value.set_files(file)
        expect(elsewhere[".score"]).to_have_text("2 of 4 right")
        expect(elsewhere[".now"]).to_have_text("It is now 0.0010.")
    assert main(["mark", str(stored_sheet), str(file), "-o", str(tmp_path / "marks.csv")]) == 0
    assert (tmp_path / "marks.csv").read_text().splitlines()[1] == '"s1",2,4,0,1,1,0'


def test_a_link_cannot_change_a_student_s_numbers_or_show_the_answer(tab, sheet):
    lam = asked_lambda(name(tab.open(sheet), "s1"))
    tab.open(sheet, f"lesson=line&preset=three-points&lam=1000&hide=&reveal=1&slide={NUMBER}")
    assert "fit/ridge" not in tab.pixels() and tab.answer(f"1/{2 + lam}") == "right"
    tab.reads(slope=f"{1 / (2 + lam):.4f}")


def test_a_guess_stays_where_it_was_put_while_the_reader_scrolls(tab, sheet):
    card = name(tab.open(sheet, "read=1"), "s1")[f'[data-step="{GUESS}"] .text']
    card.scroll_into_view_if_needed()
    tab.settle() and card.click()
    place_guess(tab.settle(), lambda x: 7 / 6 + x / 4)
    tab[f'[data-step="{GOAL}"] .text'].click()
    assert tab.settle().check(f'[data-step="{GUESS}"]') == "right"


def test_ticks_hints_tries_and_marks(tab, export, tmp_path):
    (path := tmp_path / "own.toml").write_text(
        'format = 1\n[[steps]]\ntext = "Which are odd?"\nmarks = 3\ntries = 2\n'
        'hints = ["First.", "Second."]\n'
        'answer = { choices = ["1", "2", "3"], right = [1, 3] }'
    )
    tab.open(export("line", "--lecture", path).as_uri())['[data-action="hint"]'].click()
    expect(tab[".hints li"]).to_have_text(["First."])
    assert tab.answer(1) == "wrong"
    expect(tab[".worth"]).to_have_text("3 marks. You have one try left.")
    assert tab.answer(3) == "right"
    tab['[data-action="hand-in"]'].click()
    tab.says("Type your name")
    tab["input[data-student]"].fill("s1")
    assert json.loads(hand_in(tab).read_text())["score"] == 3


def test_a_scorm_package_reports_and_resumes(tab, export, stored_sheet, npm_package, tmp_path):
    with zipfile.ZipFile(export("--lecture", stored_sheet, "--scorm", name="sheet.zip")) as package:
        package.extractall(tmp_path)
    manifest = ElementTree.parse(tmp_path / "imsmanifest.xml")
    assert manifest.findtext(".//{*}item/{*}title") == "Sheet <1> & co"
    shutil.copy(npm_package("scorm-again@3") / "dist/scorm12.js", tmp_path)
    (tmp_path / "site.html").write_text(
        '<link rel="icon" href="data:,"><script src="scorm12.js"></script><script>'
        "window.API = new Scorm12API({}); const errors = window.errors = []\n"
        'API.loadFromJSON({ cmi: JSON.parse(localStorage.kept ?? \'{"core": {"student_id": "s1234"}}\') })\n'
        'API.on("LMSSetValue", () => API.lastErrorCode == 0 || errors.push(API.lastErrorCode))\n'
        'API.on("LMSCommit", () => { const { core: { student_id, lesson_status }, suspend_data } = API.cmi\n'
        "  localStorage.kept = JSON.stringify({ core: { student_id, lesson_status }, suspend_data }) })\n"
        f'</script><iframe src="{manifest.find(".//{*}resource").get("href")}"'
        " width=1200 height=680></iframe>"
    )

    def launch():
        tab.page.goto(f"{server.url}site.html")
        return Tab(tab.page, tab.page.wait_for_selector("iframe").content_frame()).settle()

    def reported():
        return tab.page.evaluate("[API.cmi.core.score.raw, API.cmi.core.lesson_status, errors]")

    with static_files(tmp_path) as server:
        inner = launch()
        expect(inner["input[data-student]"]).to_have_value("s1234")
        assert inner.answer(f"1/{2 + asked_lambda(inner)}") == "right"
        assert reported() == ["25", "incomplete", []]
        inner = launch()
        expect(go(inner, NUMBER)["[data-verdict=right]"]).to_be_visible()
        go(inner, GOAL).slide("lam", 1).check()
        go(inner, CHOICE).answer(2)
        go(inner, GUESS).check()
        assert reported() == ["75", "completed", []]
        assert tab.page.evaluate("API.cmi.core.toJSON().exit") == "suspend"
        rows = tab.page.evaluate("API.cmi.interactions.childArray.map((each) => each.toJSON())")
        assert [row["result"] for row in rows] == ["correct"] * 3 + ["wrong"] and rows[1]["id"] == "flatten"
        assert tab.page.evaluate("API.cmi.core.lesson_location") == str(GUESS)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem)
def test_an_example_plays_by_clicker_alone(tab, export, path):
    steps = read_lecture(path)["steps"]
    first = next(step["state"]["lesson"] for step in steps if step["state"])
    tab.open(export(first, "--lecture", path).as_uri(), "present=1")
    faults = []
    for number, step in enumerate(steps, 1):
        expect(tab[".step-list summary"]).to_contain_text(f"{number} / {len(steps)}")
        hidden = step.get("answer") or step["explain"] or (step["state"] or {}).get("hide")
        tab.press(*["PageDown"] * (max(len(step["derivation"]) - 1, 0) + bool(hidden)))
        assert tab[".notice"].inner_text() == "" and not re.search(r"[{}]|= \?", tab[".body"].inner_text())
        spill = tab[".words"].evaluate("e => e.scrollHeight - e.clientHeight")
        faults += [f"slide {number} is {spill} px too long"] if spill > 1 and not step["derivation"] else []
        tab.press("PageDown")
    assert not faults


@pytest.mark.slow
def test_a_lesson_of_one_s_own_is_exported_live(tab, tmp_path):
    assert lsqlab("new", "my-mean", cwd=tmp_path).returncode == 0
    done = lsqlab("export", "my-mean", "--lesson-dir", "my-mean", "--live", "-o", "a.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    tab.open((tmp_path / "a.html").as_uri()).reads(mean="1.0000")
    tab.type("lam", "1.25").reads(mean="1.6000")


def test_a_printed_handout_has_the_numbers_of_its_revealed_figures(tab, sheet):
    expect(tab.open(sheet, "read=1")['[data-step="2"]']).to_contain_text("The slope is ?.")
    tab.page.emulate_media(media="print")
    expect(tab['[data-step="2"]']).to_contain_text("The slope is 0.0833.")
