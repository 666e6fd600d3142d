import pytest

from lsqlab.viz.course.answers import is_right
from lsqlab.viz.course.words import walk
from lsqlab.viz.lectures.lecture import read_lecture
from tests.servers import ROOT

GOOD = 'format = 1\n[[steps]]\nlesson = "line"\n[[steps]]\n'
LINE = GOOD + 'lesson = "line"\n'


def as_read(step):
    """A step's caption, with its own numbers."""

    def text(node):
        if isinstance(node, str):
            return node
        return step["variants"][0]["readouts"].get(node[1].get("data-slot"), "".join(map(text, node[2:])))

    return "".join(map(text, step["caption"]))


def test_a_stored_lecture_opens_whole(stored_lecture):
    first, second, third = read_lecture(stored_lecture)["steps"]
    assert as_read(first) == "<script>window.hacked = 1</script> slope 0.2500, in blue, {unknown}"
    assert first["state"]["values"] == {"lam": 2, "points": ((1, 1), (), (2, 2), (3, 2))}
    assert (second["state"]["view"], third["state"]["preset"]) == ("parts", "six-points")


def test_a_name_that_is_no_readout_is_warned_of_by_step_and_key(stored_lecture):
    (warning,) = read_lecture(stored_lecture)["warnings"]
    assert warning.startswith("lecture-format-1.toml: step 1: key 'caption': {unknown}")


def test_a_caption_is_plain_text(tmp_path):
    caption = "2 * 3 * 4 costs $5 or $6, a_b_c, 1. `x` \\ &amp;"
    (tmp_path / "talk.toml").write_text(f"{GOOD}lesson = 'line'\ncaption = '{caption}'")
    assert as_read(read_lecture(tmp_path / "talk.toml")["steps"][1]) == caption


def test_words_cannot_run_scripts_or_make_requests(tmp_path):
    text = r"""![a](http://example.com/a.png) [b](javascript:alert(1)) <b onclick=x>c</b>
    $\href{javascript:x}{y}$ $\style{background:url(x)}{z}$ $\text{<img src=x>}$"""
    (tmp_path / "talk.toml").write_text(f"{GOOD}text = '''{text}'''")
    nodes = list(walk(read_lecture(tmp_path / "talk.toml")["steps"][1]["text"]))
    assert not {node[0] for node in nodes} & {"img", "b", "script"}
    assert {(key, value) for node in nodes for key, value in node[1].items()} == {
        ("href", "http://example.com/a.png"),
        ("class", "inline-math"),
        ("class", "missing-picture"),
        ("class", "unset-math"),
    }


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem)
def test_an_example_has_all_its_numbers(path):
    assert read_lecture(path)["warnings"] == []


def test_right_answers_come_from_the_frame(stored_sheet):
    """On three points, the slope is 1/(2 + λ) and the line passes through (2, 5/3)."""
    number, _, _, guess = (step for step in read_lecture(stored_sheet)["steps"] if "answer" in step)
    for variant in number["variants"]:
        slope = 1 / (2 + variant["values"]["lam"])
        assert variant["accept"][0] == pytest.approx([slope - 0.005, slope + 0.005])
        assert is_right([round(slope, 2)], variant["accept"]) and is_right([0.5], variant["slips"][0])
    (variant,) = guess["variants"]
    assert is_right([5 / 3 + (x - 2) / 4 for x in variant["guess"]["xs"]], variant["accept"])
    assert not is_right(variant["guess"]["at"], variant["accept"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("caption", ["Größe ± 2", "é", "naïve café – “x”"])
def test_a_lecture_as_editors_save_it(tmp_path, encoding, caption):
    path = tmp_path / "talk.toml"
    path.write_bytes(f'{GOOD}lesson = "tls"\ncaption = "{caption}"\n'.replace("\n", "\r\n").encode(encoding))
    assert as_read(read_lecture(path)["steps"][1]) == caption


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (GOOD + 'lesson = "lime"', "step 2: key 'lesson': There is no lesson"),
        (GOOD + 'caption = "x"', "step 2: key 'lesson': missing"),
        (GOOD + 'lesson = "line"\nlam = 1', "step 2: key 'lam': unknown"),
        (GOOD + 'lesson = "line"\nset = { lam = -1 }', "step 2: key 'set.lam': .*λ .lam. must be"),
        (GOOD + 'lesson = "line"\nset = { lambda = 1 }', "step 2: key 'set.lambda'"),
        (GOOD + 'lesson = "line"\npreset = "data"', "step 2: key 'preset': This state needs a data file"),
        (GOOD + 'lesson = "line"\nview = "3d"', "step 2: key 'view'"),
        (GOOD + 'lesson = "low-rank"\nview = "maps"', "step 2: key 'view'"),
        (GOOD + 'lesson = "line"\nlayers = [1]', "step 2: key 'layers'"),
        (GOOD + 'lesson = "line"\ncaption = 3', "step 2: key 'caption': must be text"),
        (GOOD + "lesson = line", "line 5"),
        (LINE + 'hide = ["slop"]', "step 2: key 'hide': 'slop'"),
        (LINE + 'plots = ["fits"]', "step 2: key 'plots': 'fits'"),
        (LINE + 'controls = ["lambda"]', "step 2: key 'controls'"),
        (LINE + "vary = { lam = [1, -1] }", "step 2: key 'vary.lam'"),
        (LINE + "vary = { lam = [] }", "step 2: key 'vary'"),
        (LINE + 'columns = { y = "a" }', "step 2: key 'columns'"),
        (LINE + 'answer = { readout = "slop" }', "step 2: key 'answer.readout'"),
        (LINE + 'answer = { readout = "slope", below = 1 }', "step 2: key 'answer': the goal is met"),
        (LINE + 'answer = { readout = "slope", right = 1 }', "step 2: key 'answer.right'"),
        (LINE + 'answer = { choices = ["a", "b"], right = 3 }', "step 2: key 'answer.right'"),
        (LINE + 'answer = { guess = "points" }', "step 2: key 'answer.guess'"),
        (LINE + "answer = {}", "step 2: key 'answer'"),
        (GOOD + 'text = "?"\nanswer = { readout = "slope" }', "step 2: key 'lesson': missing"),
        (GOOD + r'text = "$\lambda$"', "line 5.*between single quotes"),
        (GOOD + "text = 'a'\nmacros = { v2 = 'x' }", "step 2: key 'macros': 'v2' cannot name a command"),
        (GOOD + "text = 'a'\nmacros = { vx = 1 }", "step 2: key 'macros': vx must be TeX"),
        ('[[steps]]\nlesson = "line"', "key 'format': missing"),
        ("format = 2\nslides = 1", "reads format 1, not 2"),
        ("format = 1\nsteps = []", "from 1 to 200 steps"),
        ("#" * 1_100_000, "at most 1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_reported_by_step_and_key(tmp_path, text, sentence):
    (tmp_path / "talk.toml").write_text(text)
    with pytest.raises(ValueError, match=f"^talk.toml: .*{sentence}"):
        read_lecture(tmp_path / "talk.toml")
