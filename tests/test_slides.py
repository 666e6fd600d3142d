"""What only a lecture's slides have: pictures, notes, lists that come an item at a time, and `include`."""

import io
import json
import os
import re
from base64 import b64decode
from gzip import decompress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from PIL import Image

from lsqlab.core.errors import InputError
from lsqlab.viz.cli import main
from lsqlab.viz.course.describe import article
from lsqlab.viz.course.words import walk
from lsqlab.viz.export.writer import Export
from lsqlab.viz.homework import printed
from lsqlab.viz.homework.fingerprints import of_format_1
from lsqlab.viz.homework.handins import variant_of
from lsqlab.viz.lectures import lecture, pictures
from lsqlab.viz.lectures.lecture import read_lecture
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.wording.choose import choose
from tests.lecture_files import load
from tests.servers import eventually, lsqlab_serve

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><circle r="9"/></svg>'
PRIVATE = "zebrafish"
NOTES = f"text = '![a](a.svg)'\nnotes = 'Say {PRIVATE}, {{{PRIVATE}}} and $\\{PRIVATE}$.'"


def bitmap(kind, size=(30, 20), **options):
    Image.new("1" if kind == "PNG" else "RGB", size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture
def talk(tmp_path):
    """Writes a lecture of these steps, beside a picture `a.svg`, and gives its path."""
    (folder := tmp_path / "week").mkdir()
    (folder / "a.svg").write_text(SVG.format('viewBox="0 0 40 10"'))

    def write(*steps, top=""):
        text = f"format = 1\n{top}\n" + "".join(f"[[steps]]\n{step}\n" for step in steps)
        (folder / "talk.toml").write_text(text, encoding="utf-8")
        return folder / "talk.toml"

    write.folder = folder
    return write


def images(nodes):
    return [node[1] for node in walk(nodes) if node[0] == "img"]


def on_its_side():
    (exif := Image.Exif())[0x0112] = 6
    return bitmap("JPEG", exif=exif)


@pytest.mark.parametrize(
    ("content", "kind", "ratio"),
    [
        (bitmap("PNG"), "png", 1.5),
        (bitmap("JPEG"), "jpeg", 1.5),
        (on_its_side(), "jpeg", 2 / 3),
        (bitmap("WEBP"), "webp", 1.5),
        (SVG.format('width="2in" height="72pt"').encode(), "svg+xml", 2),
        (SVG.format('width="100%" viewBox="-5,-5,30,1e1"').encode("utf-8-sig"), "svg+xml", 3),
    ],
    ids=range(6),
)
def test_a_picture_is_known_by_its_content_and_carried_once(talk, content, kind, ratio):
    (talk.folder / "figs").mkdir()
    for name in ("figs/größe 1.png", "copy"):
        (talk.folder / name).write_bytes(content)
    lecture = read_lecture(talk("text = '![The $x$ axis](<figs/größe 1.png>)'", "text = '![](copy)'"))
    (first,), (second,) = (images(step["text"]) for step in lecture["steps"])
    ((key, picture),) = lecture.pictures.found.items()
    assert first["data-picture"] == second["data-picture"] == key and first["alt"] == "The $x$ axis"
    assert (picture.content, picture.media_type) == (content, f"image/{kind}")
    assert float(re.match(r"--ratio: ([\d.]+)", first["style"])[1]) == pytest.approx(ratio, rel=1e-4)
    assert not lecture.warnings


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("../outside.png", "outside the lecture's folder"),
        ("%2e%2e/outside.png", "outside the lecture's folder"),
        ("link.png", "outside the lecture's folder"),
        ("{outside}", "outside the lecture's folder"),
        ("https://example.org/a.png", "web address"),
        ("//example.org/a.png", "web address"),
        ("absent.png", "is not in the lecture's folder"),
        (".", "is not in the lecture's folder"),
        ("a%00.png", "picture 'a"),
        ("talk.toml", "is not a PNG, JPEG, WebP or SVG"),
        ("cut.png", "damaged"),
        ("a.gif", "is not a PNG"),
        ("page.svg", "is not a PNG"),
        ("bare.svg", "needs xmlns"),
        ("long.png", "larger than 5 MB"),
        ("two words.png", "between < and >"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_named_and_the_lecture_still_opens(talk, address, words):
    (outside := talk.folder.parent / "outside.png").write_bytes(bitmap("PNG"))
    (talk.folder / "link.png").symlink_to(outside)
    files = {"cut.png": bitmap("PNG")[:-20], "a.gif": bitmap("GIF"), "page.svg": b"<html/>"}
    for name, content in (files | {"bare.svg": b"<svg/>", "long.png": b""}).items():
        (talk.folder / name).write_bytes(content)
    os.truncate(talk.folder / "long.png", pictures.MOST_BYTES + 1)
    path = talk("title = 'One'", f"title = 'Two'\nexplain = '![my plot]({address.format(outside=outside)})'")
    lecture = read_lecture(path, strict=True)
    (warning,), shown = lecture.warnings, lecture["steps"][1]["explain"]
    assert warning.startswith("talk.toml: step 2: key 'explain': ") and words in warning
    assert "my plot" in str(shown) and not images(shown) and not lecture.pictures.found


def test_check_fails_for_each_gap_on_a_slide_but_not_for_a_warning(talk, capsys):
    gaps = ["![a](none.png) ![b](talk.toml)", "![a](my plot.png)", r"$\frac{1$", r"$\beta is small"]
    path = talk("text = '![a](a.svg)'", *(f"text = '{gap}'" for gap in gaps), "txet = 'a'")
    assert main(["check", str(path)]) == 1
    said = capsys.readouterr().err
    assert re.findall(r"step (\d)", said) == [*"23456"] and "'none.png'" in said and "'talk.toml'" in said
    assert main(["check", str(talk("text = 'The set {zebra}'"))]) == 0
    assert "No mistakes. Warnings: 1." in capsys.readouterr().out


@pytest.mark.parametrize(
    "command", ["check {}", "mark {0} {0} -o m.csv", "export --lecture {} --scorm -o s.zip"]
)
def test_a_command_parses_the_lecture_once(talk, command, monkeypatch):
    parsed, parse = [], lecture.parse_toml
    monkeypatch.setattr(lecture, "parse_toml", lambda text: parsed.append(text) or parse(text))
    monkeypatch.chdir(talk("answer = { value = 1 }", "lesson = 'none'").parent)
    assert main(command.format("talk.toml").split()) == 1 and len(parsed) == 1


def test_the_limits_on_pixels_and_on_all_pictures(talk, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 599)
    monkeypatch.setattr(pictures, "MOST_BYTES_IN_ALL", 200)
    (talk.folder / "b.png").write_bytes(bitmap("PNG"))
    (talk.folder / "c.svg").write_text(SVG.format(" " * 100))
    lecture = read_lecture(talk(*(f"text = '![]({name})'" for name in ("a.svg", "a.svg", "b.png", "c.svg"))))
    pixels, in_all = lecture.warnings
    assert re.search("step 3.*million pixels", pixels) and re.search("step 4.*MB in all", in_all)
    assert len(lecture.pictures.found) == 1


def test_an_exclamation_mark_before_coloured_words_is_no_picture(talk):
    lecture = read_lecture(talk("text = 'Look![ridge](ridge)'"))
    assert lecture["steps"][0]["text"][0][2:4] == ["Look", "!"] and not lecture.warnings


def test_the_answer_key_carries_a_picture_once(talk):
    question = "vary = {n = [1, 2]}\ntext = '![](a.svg) ![](a.svg) {n}'\nanswer = {value = 'n'}"
    (talk.folder / "unasked.png").write_bytes(bitmap("PNG"))
    lecture = read_lecture(path := talk(question, "text = '![](unasked.png)'"))
    page = printed.key("", [(load(path).steps[0], lecture["steps"][0])], lecture.pictures)
    assert (page.count("<img"), page.count("data:image/")) == (2, 1)


def test_notes_are_in_no_message_and_only_the_terminal_hears_their_warnings(talk):
    lecture = read_lecture(talk("title = 'No notes'", NOTES))
    assert PRIVATE not in json.dumps(lecture)
    assert [PRIVATE in str(each) for each in lecture.for_speaker()["steps"]] == [False, True]
    assert [each[:30] for each in lecture.warnings] == ["talk.toml: step 2: key 'notes'"] * 2


@pytest.mark.parametrize("asked", [False, True])
def test_a_site_carries_pictures_once_and_notes_only_if_asked(talk, asked):
    files = Export(["line"], lecture=read_lecture(talk(NOTES)), notes=asked).site()
    packed = [part for text in files.values() for part in re.findall(r"H4sI[\w+/=]{20,}", text)]
    whole = b"".join(decompress(b64decode(part)) for part in packed) + "".join(files.values()).encode()
    assert (PRIVATE.encode() in whole) == asked
    assert whole.count(read_lecture(talk(NOTES)).pictures.found.popitem()[1].address.encode()) == 1


def test_a_server_follows_pictures_and_gives_notes_for_the_secret_alone(talk):
    with lsqlab_serve("--lecture", talk(NOTES), "--prefix", "hall") as server:
        home = f"{server.url}hall/"

        def post(route, body):
            return urlopen(Request(home + route, body.encode(), {"Origin": server.url[:-1]})).read().decode()

        def address():
            (image,) = images(json.loads(post("ask", ""))["lecture"]["steps"][0]["text"])
            return f"{home}pictures/{image['data-picture']}"

        (secret,) = eventually(lambda: re.findall(r"#speaker=([\w-]{20,})", server.log.read_text()))
        assert PRIVATE in post("notes", secret)
        public = [urlopen(home).read().decode(), post("ask", ""), post("ask", '{"op": "notes"}')]
        assert not any(PRIVATE in each or secret in each for each in public)
        for wrong in ("", secret[:-1], "é"):
            with pytest.raises(HTTPError, match="403") as refused:
                post("notes", wrong)
            refused.value.close()
        with urlopen(first := address()) as reply:
            assert reply.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
        (talk.folder / "a.svg").write_text(SVG.format('id="saved"'))
        eventually(lambda: address() != first)
        assert b"saved" in urlopen(address()).read()


def test_lists_come_an_item_at_a_time_only_where_asked(talk):
    text = 'text = "- a\\n  - b\\n- c\\n\\n1. d"'
    lecture = read_lecture(talk(text, f"{text}\nincremental = true", "text = 'a'\nincremental = true"))
    clicks = [
        [n[1].get("data-item") for n in walk(step["text"]) if n[0] == "li"] for step in lecture["steps"]
    ]
    assert clicks == [[None] * 4, [1, 2, 3, 4], []]
    assert [step["items"] for step in lecture["steps"]] == [0, 4, 0]
    assert lecture.warnings == ["talk.toml: step 3: key 'incremental': this step's text has no list."]


@pytest.mark.parametrize("notation", ["", "statistics"])
def test_an_included_article_is_the_lessons_own_in_the_lectures_notation(talk, notation):
    wording = choose(notation, "", "", print)
    path = talk("include = 'line'", top="macros = {hat = 'oops'}")
    slides, paragraphs = read_lecture(path, wording=wording)["steps"], article("line", wording)["steps"]

    def words(steps):  # an article marks each of the glossary's terms only once
        trees = [step["text"] + step["explain"] for step in steps]
        return [sorted("".join(c for n in walk(tree) for c in n[2:] if isinstance(c, str))) for tree in trees]

    assert words(slides) == words(paragraphs) and ("β" in str(slides)) == bool(notation)
    for key in ("state", "variants", "answer"):
        assert [each.get(key) for each in slides] == [each.get(key) for each in paragraphs]
    assert [each["fingerprint"] for each in slides if "answer" in each] == load(path).fingerprints


@pytest.mark.parametrize("name", NAMES)
def test_every_paragraph_can_be_included_by_its_id(talk, name):
    asked = {step.id for step in script(name).article if step.answer}
    ids = [step.id + "-text" * (step.id in asked and not step.answer) for step in script(name).article]
    slides = load(talk(f"lesson = '{name}'\ninclude = {ids[::-1]}")).steps
    assert [slide.text for slide in slides] == [step.text for step in script(name).article][::-1]


def test_included_questions_take_no_id_from_any_other(talk):
    own = "text = 'Two?'\nanswer = {value = 2}"
    again = "lesson = 'line'\ninclude = ['slope']\nmarks = 3\ntries = 2"
    questions = load(talk(own, "include = ['line.summary', 'line.slope']", again, own)).questions
    assert [step.id for step in questions] == ["q1", "line.slope", "line.slope.2", "q2"]
    assert [(step.marks, step.tries) for step in questions[1:3]] == [(1, None), (3, 2)]


def test_an_included_question_is_marked_like_any_other(talk):
    """The ridge slope through (1, 1), (2, 2) and (3, 2) is 1/(2 + λ)."""
    path, marks = talk("include = ['line.summary', 'line.slope']\nmarks = 3"), talk.folder / "marks.csv"
    for student, error in (("right", 0), ("wrong", 0.1)):
        slope = 1 / (2 + [3, 2, 5, 10][variant_of(student, "line.slope", 4)])
        hand_in = {"kind": "lsqlab hand-in", "format": 1, "sheet": of_format_1(load(path).questions)}
        hand_in |= {"student": student, "answers": {"line.slope": {"given": [slope + error]}}}
        (talk.folder / f"{student}.json").write_text(json.dumps(hand_in))
    assert main(["mark", str(path), *map(str, talk.folder.glob("*.json")), "-o", str(marks)]) == 0
    rows = marks.read_text(encoding="utf-8-sig").split()
    assert rows == ["student,score,out_of,line.slope", '"right",3,3,3', '"wrong",0,3,0']


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("include = ['line.prize']", "step 2: key 'include': 'prize' is not one of seedlings, variance,"),
        ("lesson = 'line'\ninclude = ['prize']", "step 2: key 'include': 'prize' is not one of seedlings,"),
        ("include = 'lime'", "step 2: key 'include': .*line"),
        ("include = []", "step 2: key 'include': name a lesson"),
        ("include = 3", "step 2: key 'include': must be text in quotes, or a list"),
        ("include = 'line'\ntext = 'a'", "step 2: key 'text': unknown. The keys are include, lesson"),
        ("lesson = 'line'\npreset = 'none'", "step 2: key 'preset'"),
        ("id = 'line.slope'\nanswer = {value = 1}", "step 2: key 'id': 'line.slope' is taken"),
        (f"include = {['line'] * 20}", "It may have 200"),
    ],
)
def test_a_mistake_is_reported_by_its_step_in_the_file(talk, step, words):
    with pytest.raises(InputError, match=words):
        read_lecture(talk("include = ['line.summary', 'line.slope']", step))
