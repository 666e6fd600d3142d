"""A student's work, in any order of actions. The page's side runs in Node, on lectures that Python read."""

import json
import random
from pathlib import Path

from lsqlab.viz.export.scorm import MOST_QUESTIONS
from lsqlab.viz.homework import fingerprints, handins, marking, students, submissions
from lsqlab.viz.lectures.lecture import read_lecture
from tests.lecture_files import load
from tests.node import node
from tests.servers import ROOT

HERE = Path(__file__).parent

NUMBER = 'id = "n"\ntext = "Double {a}."\nvary = { a = [1, 2, 3] }\nanswer = { value = "2*a" }'
LIMITED = (
    'id = "l"\ntext = "Halve {a}."\nvary = { a = [1, 3] }\nanswer = { value = "a/2" }\ntries = 3\nmarks = 2.5'
)
CHOICE = 'id = "c"\ntext = "Which is odd?"\nanswer = { choices = ["2", "3", "4"], right = 2 }'
TICKS = (
    'id = "t"\ntext = "Which are even?"\nanswer = { choices = ["6", "7", "8"], right = [1, 3] }\ntries = 2'
)
SHUFFLED = TICKS.replace('"6", "7", "8"], right = [1, 3]', '"7", "8", "6"], right = [2, 3]')
OTHER = 'id = "c"\ntext = "Which is prime?"\nanswer = { choices = ["8", "9", "11"], right = 3 }'
SAME_CHOICES = [each.replace("Which", "What") for each in (CHOICE, OTHER.replace('"c"', '"d"'))]

# Each version mends words, moves questions and choices, or changes one question's numbers.
FIRST = {"n": NUMBER, "l": LIMITED, "c": CHOICE, "t": TICKS}
SECOND = {"t": SHUFFLED, "n": NUMBER.replace("Double", "Now double"), "l": LIMITED, "c": CHOICE}
THIRD = {"t": SHUFFLED, "n, changed": NUMBER.replace("[1, 2, 3]", "[4, 5]"), "l": LIMITED, "c": CHOICE}


def test_random_actions_lose_no_mark_and_mark_agrees(write):
    sheets = [[FIRST, SECOND, THIRD], [{"c": OTHER, "n": NUMBER.replace("[1, 2, 3]", "[7, 8]")}]]
    paths = [[write(*version.values()) for version in sheet] for sheet in sheets]
    lectures = [[read_lecture(path) for path in each] for each in paths]
    for versions, played in zip(sheets, lectures, strict=True):
        for version, lecture in zip(versions, played, strict=True):
            for meaning, step in zip(version, lecture["steps"], strict=True):
                step["meaning"] = meaning
    handed = json.loads(node(HERE / "random_actions.mjs", {"sheets": lectures}))
    assert len(handed) > 50 and len({each["score"] for each in handed}) > 5
    latest = [load(each[-1]) for each in paths]
    for each in handed:
        sheet, played = latest[each["sheet"]], lectures[each["sheet"]][-1]["steps"]
        (student,) = students.gather([submissions.File(Path("a"), each["file"].encode())], sheet).students
        questions = [marking.Question(*pair, None) for pair in zip(sheet.steps, played, strict=True)]
        assert sum(q.mark(student.attempts[q.fingerprint]).marks for q in questions) == each["score"], each


def test_rare_cases_and_stored_answers(write, stored_sheet):
    chance, folder = random.Random(0), ROOT / "tests/stored"

    def sheet():
        parts = [("aaa", "bbb", "ccc"), ("dddd", "eeee"), ("ffff", "gggg"), ("...", "hhh", "iii")]
        return list(dict.fromkeys("".join(map(chance.choice, parts)) for _ in range(chance.randint(1, 4))))

    long = 'text = "{a} %d"\nvary = { a = [1.23456789e-123, -2.3456789e-123] }\nanswer = { value = "a/7" }'
    given = {
        "quiz": read_lecture(write(CHOICE, OTHER.replace('"c"', '"d"'))),
        "mended": read_lecture(write(CHOICE.replace("right = 2", "right = 3"), OTHER.replace('"c"', '"d"'))),
        "otherQuiz": read_lecture(write(*SAME_CHOICES)),
        "sheet": read_lecture(write(NUMBER, LIMITED)),
        "longest": read_lecture(write(*(long % i for i in range(MOST_QUESTIONS)))),
        "stored": json.loads((folder / "answers-format-1.json").read_text())
        | {"lecture": read_lecture(stored_sheet), "handIn": (folder / "hand-in-format-1.json").read_text()},
        "variants": [
            (n, handins.variant_of(n, "q1", 97)) for n in ("Åsa  İnce", "王 芳", "ＡＢ ß", "ΟΔΟΣ", "s1")
        ],
        "carried": [
            (
                a,
                b,
                fingerprints.carry_over(a, b),
                [fingerprints.is_same_homework(a, b, t) for t in (False, True)],
            )
            for a, b in ((sheet(), sheet()) for _ in range(300))
        ],
    }
    assert "# fail 0" in node(HERE / "cases.mjs", given)
