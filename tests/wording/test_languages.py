"""Our catalogues are whole, and the page can say everything that Python sends it."""

import json
import re
from base64 import b64encode
from html import unescape

import pytest

from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from lsqlab.viz.protocol.host import Host, dumps
from lsqlab.viz.wording import english, extract, words_file
from lsqlab.viz.wording.choose import LANGUAGES, catalogue, choose
from lsqlab.viz.wording.overlay import Wording
from tests.node import node
from tests.servers import ROOT
from tests.wording.made_up import english_in


def said(wording, **what):
    return json.loads(node(ROOT / "tests/wording/say.mjs", {"wording": wording.for_page, **what}))


@pytest.fixture
def made_up(made_up_words):
    return Wording(phrases=words_file.read(made_up_words).phrases)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_all_the_pages_words(language):
    """`lsqlab words --language de --missing` lists what to add. A lesson may wait for its translation."""
    assert [each for each in english.of_page() if each not in catalogue(language)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_the_values_colours_symbols_and_formulas(language):
    def kept(text):
        marks = re.findall(r"\{[\w#]+\}|\]\(\w+\)|\$[^$]+\$|[λσκηφρ\U0001d400-\U0001d7ff]", text)
        return sorted(marks), re.match("[,:;]? |", text)[0] != ""

    assert [
        (source, text) for source, text in catalogue(language).items() if kept(source) != kept(text)
    ] == []


def test_what_is_left_in_english_shows_as_english():
    german = choose(None, "de-CH", None, pytest.fail)
    unknown = ["My own lesson has gone from bad to worse.", "It must be said that nothing fits", "", "1e-5"]
    assert said(german, texts=[*unknown, f"{unknown[0]} Column 'Reset' is empty."]) == [
        *unknown,
        f"{unknown[0]} Die Spalte 'Reset' ist leer.",
    ]
    assert [n[1] for n in walk(Words(wording=german).blocks("An article."))] == [{"lang": "en"}]


def test_a_notation_reaches_frames_as_it_does_labels_but_spares_the_users_names():
    texts = ["λ = 3, √λ, λ² and σ₁𝑢₁", "𝑥̂₁ at 𝑡, η (eta) and σx"]
    for name in ("hansen", "statistics"):
        wording = choose(name, None, None, pytest.fail)
        assert said(wording, texts=texts) == [*map(wording.notation.text, texts)]
    own = ["σ (MPa)", "Column 'η' is empty.", "singular value σ"]
    assert said(wording, texts=own, names=["σ (MPa)"]) == [*own[:2], "singular value 𝑑"]


def test_scripts_and_python_give_the_phrases_that_the_page_looks_up(tmp_path):
    script = "/** t`no` */ f(t`Step ${{ a: 1 }.a} of ${g(t`all`)}`, `not ${x}`, out`no`)"
    assert [*extract.in_script(script)] == ["Step {0} of {1}", "all"]
    (tmp_path / "m.py").write_text(
        'def f(n):\n "A docstring."\n how = "up" if n else "down"\n'
        ' d["a key"] = f"Go {how} {n} step{\'s\' * n}. Rest."'
    )
    ways = {f"Go {how} {{0}} {steps}." for how in ("up", "down") for steps in ("step", "steps")}
    assert {*extract.in_python(tmp_path / "m.py")} == {*ways, "Rest."}


def test_no_lessons_frames_keep_any_english(made_up):
    host, replies = Host(), []
    for name in NAMES:
        words = script(name)
        states = [(preset, {}) for preset in words.presets if preset != DATA_PRESET]
        states += [
            (step.preset, step.set) for step in [*words.steps, *words.article] if step.preset and step.set
        ]
        states += [(states[0][0], {control: "?"}) for control in create(name).controls]
        for preset, values in states:
            request = {"op": "frame", "lesson": name, "preset": preset, "values": values, "marks": []}
            replies.append(json.loads(dumps(host.answer(request))))
    texts = []
    for reply in said(made_up, replies=replies):
        if "error" in reply:
            texts.append(reply["error"])
            continue
        axes = [pane[axis] for pane in reply["scene"]["panes"].values() for axis in "xy"]
        texts += [axis["title"] for axis in axes] + [text for axis in axes for _, text in axis["ticks"] or ()]
        frame = reply["frame"]
        texts += [frame["status"], *frame["readouts"].values()]
        texts += [label for marked in frame["landmarks"].values() for label in marked]
    controls = [(key, each) for name in NAMES for key, each in create(name).controls.items()]
    in_links = " ".join(f"{key} {getattr(each, 'objects', '')}" for key, each in controls)
    refusals = [text for text in texts if "“?”" in text]
    assert english_in(refusals, re.findall("[A-Za-z]+", in_links)) == []
    assert english_in({*texts} - {*refusals}) == []


def test_nothing_said_of_a_users_file_keeps_any_english(made_up):
    host, texts, names = Host(), [], []
    for path in sorted((ROOT / "tests/data/files").iterdir()):
        reply = host.answer({"op": "read", "name": "файл", "content": b64encode(path.read_bytes()).decode()})
        data = {"key": reply.get("key"), "roles": {}}
        sheet = json.loads(dumps(host.answer({"op": "grid", "data": data}) if "key" in reply else reply))
        doubt = sheet.get("doubt") or {"text": "", "answers": []}
        found = [sheet.get("error", ""), sheet.get("summary", ""), *sheet.get("notes", []), doubt["text"]]
        found += [*(each["words"] for each in doubt["answers"]), *sheet.get("reasons", {}).values()]
        for method in ("ols", "ridge", "tls") if "roles" in sheet else ():
            fit = {"method": method, **({"lam": "gcv"} if method == "ridge" else {})}
            report = host.answer({"op": "report", "data": data | {"roles": sheet["roles"]}, "fit": fit})
            html = re.sub("<pre>.*</pre>", "", report.get("article", ""), flags=re.S)
            found += [report.get("error", ""), *map(unescape, re.split("<[^>]*>", html))]
        own = re.findall("[A-Za-z]+", str([sheet.get("columns"), [row[1] for row in sheet.get("rows", [])]]))
        names += [column["name"] for column in sheet.get("columns", []) if " " in column["name"]]
        texts += [(text.strip(), [*own, "JSON"]) for text in found]
    assert sum("which" in text for text, _ in texts) > 3 and any("Cook" in text for text, _ in texts)
    pairs = zip(said(made_up, texts=[text for text, _ in texts], names=names), texts, strict=True)
    assert {
        each for text, (_, own) in pairs for each in english_in([re.sub("'[^']*'", "", text)], own)
    } == set()
