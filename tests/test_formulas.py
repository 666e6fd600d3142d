"""TeX in a lecture is set as LaTeX would set it, or is reported by step and key."""

import io
import re
from base64 import b64decode

import pytest
from fontTools.ttLib import TTFont

from lsqlab.core.errors import InputError
from lsqlab.viz import bundle
from lsqlab.viz.course import font
from lsqlab.viz.course.describe import article, contents, describe, glossary
from lsqlab.viz.course.words import Words, math, walk
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES
from tests.servers import ROOT

SLIDES = ROOT / "tests/slides"
NAMED = {"msub", "msup", "msubsup", "munder", "munderover", "mover", "mfrac", "mtable", "mtr", "td"}


def outline(nodes):
    """A tree in short: `$…$` or `$$…$$` round each formula, `frac(a,b)` for its structure, and no spaces."""

    def short(node):
        if isinstance(node, str):
            return re.sub(r"[\s\u2061]", "", node)
        tag, attributes, *children = node
        if tag in NAMED:
            return f"{tag.removeprefix('m')}({','.join(map(short, children))})"
        mark = {"math": "$$", "inline-math": "$", "unset-math": "!"}.get(attributes.get("class"), "")
        return mark + attributes.get("data-live", "") + outline(children) + mark

    return "".join(map(short, nodes))


def lecture(tmp_path, text):
    (tmp_path / "talk.toml").write_text(f"format = 1\n{text}", encoding="utf-8")
    return read_lecture(tmp_path / "talk.toml")


RIGHT = {
    "aligned-columns": ["$$table(tr(s,=sub(S,xy)/(sub(S,xx)+λ)),tr(,=1/3))$$"],
    "argmin": ["=under(argmin,x)‖Ax−bsup(‖,2)$$"],
    "bold-symbols": ["$$𝜷≠β,𝐗𝐲≠Xy,𝐗≠X$$"],
    "brackets": [
        "(table(tr(1,2),tr(3,4)))|table(tr(1,2),tr(3,4))|",
        "{table(tr(1,i≤k),tr(0,otherwise))",
        "⏟),sup(bias,2))‖underover(∑,i=1,n)sub(x,i)‖,x∈sup(ℝ,n)$$",
        "a=b,(1))",
        "c=d,(2))",
    ],
    "display-after-text": ["Ridgeminimises$$‖Ax−bsup(‖,2)+λ‖xsup(‖,2)$$overallx."],
    "macros": ["$$A𝐱=b$$Solvefor$𝐱$."],
    "tex-delimiters": ["Choose$λ>0$andminimise$$‖Ax−bsup(‖,2)+λ‖xsup(‖,2)$$"],
    "tex-in-table": ["td(Ridge)td($λ‖xsup(‖,2)$)td(Lasso)td($λ∑|sub(x,j)|$)"],
}


@pytest.mark.parametrize("name", sorted({path.stem for path in SLIDES.iterdir()} - {"tex-escapes"}))
def test_ordinary_latex_is_set(name):
    read = read_lecture(SLIDES / f"{name}.toml")
    assert read["warnings"] == []
    for part in RIGHT[name]:
        assert part in outline(read["steps"][0]["text"])


def test_tex_in_double_quotes_is_reported_with_its_cure():
    times, beta = read_lecture(SLIDES / "tex-escapes.toml")["warnings"]
    assert times.startswith(r"tex-escapes.toml: step 1: key 'text': \times") and "single quotes" in times
    assert beta.startswith(r"tex-escapes.toml: step 1: key 'text': \beta")


@pytest.mark.parametrize("key", ["title", "text", "caption", "explain"])
@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        (r"$\frac{1$", "closing } is missing"),
        (r"$\frac{$", "closing } is missing"),
        (r"$\begin{foo}x\end{foo}$", 'Unknown environment "foo"'),
        (r"$\lamda$", r"\lamda is not a TeX command"),
        (r"$\left( x$", r"\right is missing"),
        (r"$\class{blue}{x}$", "not one of the colours"),
        (r"$\eqref{none}$", r"\label"),
        (r"$\def\a{\a\a}\a$", "uses itself"),
        ("$" + "{" * 5000 + "x" + "}" * 5000 + "$", "too long"),
        (r"$$x^2", "never closed"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_tex_is_reported_by_step_and_key_and_shown_as_typed(tmp_path, key, typed, sentence):
    read = lecture(tmp_path, f"[[steps]]\ntitle = 'a'\n[[steps]]\nlesson = 'line'\n{key} = '{typed}'")
    (warning,) = read["warnings"]
    assert warning.startswith(f"talk.toml: step 2: key {key!r}: ") and sentence in warning
    assert typed.replace(" ", "") in outline(read["steps"][1][key])


def test_bad_tex_in_a_lessons_equation_is_an_error():
    with pytest.raises(InputError, match="closing } is missing"):
        math(r"\frac{1")


def test_a_caption_takes_tex_with_live_numbers(tmp_path):
    (step,) = lecture(tmp_path, "[[steps]]\nlesson = 'line'\ncaption = 'So $x_1 = @slope@$ *here*'")["steps"]
    assert outline(step["caption"]) == "So$sub(x,1)=slope$*here*"
    assert "slope" in step["variants"][0]["readouts"]


def test_macros_hold_from_their_definition_on(tmp_path):
    read = lecture(
        tmp_path,
        r"""macros = { half = '\frac{#1}{2}' }
        [[steps]]
        text = '$\half{a}$ $\vx$'
        [[steps]]
        text = '\newcommand{\vx}{\mathbf{x}} \DeclareMathOperator*{\best}{best}'
        [[steps]]
        text = '$$\best_k \half\vx$$'""",
    )
    assert [outline(step["text"]) for step in read["steps"]] == [
        r"$frac(a,2)$!$\vx$!",
        "",
        "$$under(best,k)frac(𝐱,2)$$",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$\arg\min_x f$$", "$$argunder(min,x)f$$"),
        (r"$$\mathop{\mathrm{argmin}}_x f$$", "$$under(argmin,x)f$$"),
        (r"$a*b*c$ and $a_1 + b_1$", "$a∗b∗c$and$sub(a,1)+sub(b,1)$"),
        (r"$\text{if $x$ is}$", "$ifxis$"),
        ("It costs $5, or $6 with `$x$`.", "Itcosts$5,or$6with$x$."),
    ],
)
def test_markdown_and_tex_keep_out_of_each_others_way(text, expected):
    words = Words()
    nodes = words.blocks(text)
    assert (outline(nodes), words.warnings) == (expected, [])
    assert any(node[0] == "math" for node in walk(nodes)) != ("costs" in text)


@pytest.mark.parametrize(("before", "joins"), [("A", True), ("(A)", True), ("A =", False), ("", False)])
def test_a_coloured_sign_is_spaced_as_an_uncoloured_one(before, joins):
    (sign,) = (node for node in walk([math(before + r"\class{penalty}{- λ}")]) if node[2:] == ["−"])
    assert (sign[1] == {"form": "infix"}) == joins


def test_every_formula_of_the_glossary_and_the_contents_is_set():
    assert not re.findall(r"unset-math.{80}", str([glossary(), contents(*NAMES)]))


def opened(cut):
    return TTFont(io.BytesIO(b64decode(cut["file"])))


def test_a_served_page_has_every_character_of_the_lessons_formulas():
    shown = [glossary(), contents(*NAMES), *map(describe, NAMES), *map(article, NAMES)]
    has = set(map(chr, opened(bundle.settings(list(NAMES))["font"]).getBestCmap()))
    assert {each for each in font.characters(shown) if not each.isspace()} - has == set(), "add to font.USUAL"


def test_a_cut_has_its_letters_in_italic_and_brackets_that_stretch():
    cut = opened(font.font(frozenset("ξ(")))
    names = cut.getBestCmap()
    assert set(map(ord, "𝜉𝐴𝑏𝑥𝑡ℎ₁")) <= names.keys() and ord("∮") not in names
    assert names[ord("(")] in cut["MATH"].table.MathVariants.VertGlyphCoverage.glyphs


def test_a_damaged_cache_is_cut_again(tmp_path, monkeypatch):
    monkeypatch.setenv("LSQLAB_CACHE", str(tmp_path))
    first = font.font.__wrapped__(frozenset("x"))
    (kept,) = tmp_path.glob("fonts-*/*")
    kept.write_bytes(kept.read_bytes()[:-100])
    assert font.font.__wrapped__(frozenset("x")) == first
