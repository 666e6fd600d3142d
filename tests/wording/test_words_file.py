"""`lsqlab words`, and the files that it writes."""

import json
import random

import pytest

from lsqlab.core.errors import InputError
from lsqlab.viz.cli import main
from lsqlab.viz.course import describe
from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.wording import words_file
from lsqlab.viz.wording.choose import choose
from lsqlab.viz.wording.words_file import WordsFile
from tests.servers import ROOT


@pytest.fixture
def load(tmp_path):
    def load(text, warn=pytest.fail, language=None):
        (tmp_path / "mine.toml").write_text(f"format = 1\n{text}", "utf-8")
        return choose(None, language, tmp_path / "mine.toml", warn)

    return load


def test_a_stored_file_opens_whole():
    wording = choose("statistics", None, ROOT / "tests/stored/words-format-1.toml", pytest.fail)
    line = describe.describe("line", wording)
    assert describe.catalog(["line"], wording)[0]["title"] == line["title"] == "The straight line"
    assert line["readouts"][0]["label"] == "Gradient"
    assert line["controls"]["noise"]["label"] == "More scatter"
    first = line["steps"][0]
    assert first["variants"][0]["readouts"].keys() == {"slope", "intercept"}
    assert ["mi", {}, "β"] in walk(first["caption"]) and first["caption"][-1] == ". <b>Look!</b>"
    assert "That gradient has no penalty." in json.dumps(describe.article("line", wording))
    assert "misfit" in describe.glossary(wording)["terms"]
    assert Words(wording=wording).plain("leftover") == [["span", {"data-term": "misfit"}, "leftover"]]
    assert wording.for_page["phrases"]["Reset"] == "Start again"
    assert describe.describe("line")["title"] == "Line"


def test_what_the_command_writes_changes_nothing(tmp_path, capsys):
    path = tmp_path / "words.toml"
    assert main(["words", "line", "-o", str(path)]) == 0
    written = words_file.read(path)
    assert {"Reset", "dose", "slope halved", "Extra noise", "Column {0} is empty."} <= written.phrases.keys()
    assert ("lessons", "line", "questions", "sinks", "answer", "choices", "2") in written.texts
    wording = choose(None, None, path, pytest.fail)
    assert not wording.texts and not wording.phrases
    assert main(["words", "line", "-o", str(path)]) == 1 and "exists" in capsys.readouterr().err


def test_any_text_is_read_back_as_written(tmp_path):
    chance = random.Random(0)
    texts = ["a" + "".join(chance.choices("''\"\\\n\t\r\x7f .λ{}#", k=8)) for _ in range(300)]
    words = WordsFile(
        "pt-BR", {("lessons", t, "x"): t for t in texts}, dict(zip(texts, texts[::-1], strict=True))
    )
    (tmp_path / "w.toml").write_bytes(words_file.written(words, "Hello").encode())
    assert words_file.read(tmp_path / "w.toml") == words


def test_what_no_longer_exists_is_warned_of_and_the_rest_is_used(load):
    text = (
        'lessons.line.titel = "A"\nlessons.line.headline = "B"\nphrases = { "Resett" = "C", "Undo" = "{0}" }'
    )
    wording = load(text, (warnings := []).append)
    assert warnings == [
        "mine.toml: key lessons.line.titel no longer exists, so it is not used. "
        "The nearest is “lessons.line.title”.",
        "mine.toml: the phrase “Resett” no longer exists, so it is not used. The nearest is “Reset”.",
        "mine.toml: the phrase “Undo” has no {0} to give, so it stays as it was.",
    ]
    assert wording.texts == {("lessons", "line", "headline"): "B"} and not wording.phrases


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("lessons.line.title = 3", "key 'lessons.line.title': must be text"),
        (r"lessons.line.lead = '$\frac{1$'", "key 'lessons.line.lead': this TeX cannot be read"),
        ("lessons.line.steps.2.caption = '{slop}'", "step 2: key 'caption': {slop} names no readout"),
        ("language = '\"><script>'", "language must be a code"),
        ("[", "mine.toml: "),
    ],
)
def test_a_mistake_is_named(load, text, sentence):
    with pytest.raises(InputError) as raised:
        load(text)
    assert sentence in str(raised.value)


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "w.toml").write_text("format = 2")
    with pytest.raises(InputError, match="reads `format = 1`, and it is 2"):
        words_file.read(tmp_path / "w.toml")


def test_what_stays_english_is_marked_as_english(load):
    wording = load("language = 'fr'\nlessons.line.steps.1.caption = 'Regardez.'")
    first, second, *_ = describe.describe("line", wording)["steps"]
    assert first["caption"] == ["Regardez."]
    assert {node[1]["lang"] for node in second["caption"]} == {"en"}
    with pytest.raises(InputError, match="give a words file too"):
        choose(None, "fr", None, pytest.fail)
