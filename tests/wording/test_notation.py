"""A notation changes symbols, all at once, and nothing else."""

import json
import re

import pytest

from lsqlab.core.errors import InputError
from lsqlab.viz import bundle
from lsqlab.viz.course import describe, font
from lsqlab.viz.course.delimiters import take_formulas
from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.lectures.lecture import LectureFile, read_lecture
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.wording import english
from lsqlab.viz.wording.choose import choose
from lsqlab.viz.wording.notation import NAMED, Notation
from lsqlab.viz.wording.overlay import Wording
from tests.servers import ROOT

NOT_LETTERS = r"\\(text|class|begin|end|operatorname|mathrm)\{.*?\}|\\[a-zA-Z]+|@\w+@"
WORDINGS = {name: choose(name, None, None, pytest.fail) for name in NAMED}
WORDS = {"title", "headline", "text", "caption", "explain", "derivation", "choices", "why", "hints", "lead"}
WORDS |= {"plainLead", "math", "label", "doc", "about", "zTitle", "away", "pin", "options"}


def without_words(value, key=""):
    if key == "answer":
        value = value | {"slips": len(value["slips"])}
    if key == "readouts" and isinstance(value, dict):
        return {name: re.findall(r"[0-9]+", text) for name, text in value.items()}
    if isinstance(value, dict):
        return {name: without_words(item, name) for name, item in value.items() if name not in WORDS}
    return [without_words(item) for item in value] if isinstance(value, list) else value


def flat(node):
    return node if isinstance(node, str) else "".join(map(flat, node[2:]))


def set_in(notation, text):
    return Words(wording=Wording(Notation(notation))).blocks(text)


@pytest.mark.parametrize(
    ("notation", "ours", "theirs"),
    [
        ("statistics", r"$b = x_0 + x_1 t + η$", r"$y = β_0 + β_1 x + σ$"),
        ("statistics", r"$\frac{σ_i}{σ_i^2 + λ} \hat{x}$", r"$\frac{d_i}{d_i^2 + λ} \hat{β}$"),
        ("statistics", r"A $\text{A b}$ $\mathrm{b} A^T$ `σ` σx", r"A $\text{A b}$ $\mathrm{b} X^T$ `σ` σx"),
        ("statistics", r"$σ$ (sigma), η (eta), 𝑥̂₁ at 𝑡", r"$d$, σ (sigma), 𝛽̂₁ at 𝑥"),
        ("hansen", r"$σ^2 + \lambda I$, √λ and λ = 1", r"$σ^2 + λ^2 I$, λ and λ² = 1"),
        ("hansen", r"$2\sqrt{λ} + \sqrt{\class{penalty}{λ}}$", r"$2λ + \class{penalty}{λ}$"),
        ("hansen", r"$\sqrt{1 + λ} + λ_1$", r"$\sqrt{1 + λ^2} + λ_1^2$"),
        ("hansen", r"$λ^{-1}$ λ²", r"${(λ^2)}^{-1}$ (λ²)²"),
        ("sklearn", r"λ (lambda): $\|Ax - b\|^2 + λ w x$", r"α (alpha): $\|Xw - y\|^2 + α s w$"),
        ({"lambda": r"n\alpha"}, r"$1/λ$ and 1/λ", r"$1/{({nα})}$ and 1/(𝑛α)"),
        (r"A=H, x=\boldsymbol\theta", r"$Ax$ 𝐴𝑥", r"$H\boldsymbol\theta$ 𝐻𝜽"),
        ({"σ": "s_0"}, r"$σ^2$", r"$s_0^2$"),
    ],
)
def test_it_gives_what_a_lecturer_would_have_typed(notation, ours, theirs):
    def shape(nodes):
        return [(node[0], node[1].get("class"), flat(node)) for node in walk(nodes)]

    assert shape(set_in(notation, ours)) == shape(Words().blocks(theirs))


@pytest.mark.parametrize("name", NAMES)
def test_no_notation_changes_a_number_a_mark_or_a_name(name):
    """Frames and tables are never given a wording, so this is all that it could reach."""
    wordings = list(WORDINGS.values())
    for wording in wordings if name == "line" else [wordings[NAMES.index(name) % len(wordings)]]:
        for part in (describe.describe, describe.article):
            assert without_words(part(name, wording)) == without_words(part(name))
            slots = (
                re.findall(r'data-(?:slot|live)": "\w+', json.dumps(part(name, *w))) for w in ([wording], [])
            )
            assert next(slots) == next(slots)


def test_no_old_symbol_is_left():
    told = [part("line", WORDINGS["sklearn"]) for part in (describe.describe, describe.article)]
    told[0] = told[0] | {"controls": [control["label"] for control in told[0]["controls"].values()]}
    text = json.dumps(told, ensure_ascii=False)
    assert "α" in text and not re.findall(r'.{20}(?:λ|\(lambda|𝐴|𝑏|"mi", \{\}, "[Abt]")', text)


def test_a_lecturers_slides_and_fingerprints_stay_but_our_derivation_follows(tmp_path):
    path = tmp_path / "lecture.toml"
    path.write_text(
        (ROOT / "examples/ridge-homework.toml")
        .read_text("utf-8")
        .replace("format = 1", 'format = 1\nnotation = "hansen"')
        + '\n[[steps]]\nlesson = "line"\ntext = "My $λ$ and λ"\nderivation = true\n',
        "utf-8",
    )
    usual = read_lecture(path, solve_goals=False)
    hansen = read_lecture(
        path, solve_goals=False, wording=choose(*LectureFile(path).wording_keys(), pytest.fail)
    )
    assert hansen["steps"][-1].pop("derivation") != usual["steps"][-1].pop("derivation")
    assert hansen == usual


def test_the_glossarys_table_changes_only_in_our_column():
    def columns(wording):
        rows = [row[2:] for row in walk(describe.glossary(wording)["notation"]) if row[0] == "tr"]
        return [[flat(cell) for cell in column] for column in zip(*rows, strict=True)]

    usual, changed = columns(Wording()), columns(WORDINGS["statistics"])
    assert changed.pop(1)[1:4] == ["X", "y", "β"] and usual.pop(1)[1:4] == ["A", "b", "x"]
    assert changed == usual
    assert [node[0] for node in describe.glossary(WORDINGS["hansen"])["notation"]] == ["table"]


def test_the_font_has_a_notations_letters(monkeypatch):
    monkeypatch.setattr(font, "font", lambda used: used)
    wording = choose({"x": r"\boldsymbol\xi", "b": r"\psi"}, None, None, pytest.fail)
    assert set("𝝃ψ𝜓") <= bundle.settings(["line"], exported=True, wording=wording)["font"]


def test_a_letter_with_two_meanings_is_warned_of():
    choose({"x": "w"}, None, None, (warnings := []).append)
    assert warnings == ["notation: w now stands for both x and w. Give one of them another symbol."]


@pytest.mark.parametrize(
    "table", ["stats", 3, {"Ax": "y"}, {"2": "y"}, {"A": ""}, {"A": 1}, {"A": r"\nope"}, {"A": "@lam@"}]
)
def test_a_bad_table_is_refused(table):
    with pytest.raises(InputError, match=r"^notation: "):
        choose(table, None, None, pytest.fail)


@pytest.mark.parametrize("name", NAMED)
def test_no_lesson_already_uses_a_letter_that_a_notation_brings(name):
    """Or that letter would mean two things."""
    brought = {letter for letter in NAMED[name].values() if len(letter) == 1} - NAMED[name].keys()
    written = {key: text for lesson in NAMES for key, text in english.lesson_texts(lesson).items()}
    clashes = []
    for key, text in (written | english.guide_texts()).items():
        formulas = [text] if key[-1] in ("tex", "numbers") else [f.tex for f in take_formulas(text, True)[1]]
        letters = re.sub(NOT_LETTERS, "", "".join(formulas))
        clashes += [(key, letter) for letter in brought & set(letters) if key != ("glossary", "notation")]
    assert clashes == []
