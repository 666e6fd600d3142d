"""`lsqlab mark`: hand-ins as course sites deliver them."""

import csv
import json
import random
import zipfile
from collections import Counter

import pytest

from lsqlab.viz.cli import main
from lsqlab.viz.homework import handins
from lsqlab.viz.homework.fingerprints import of_format_1
from tests.lecture_files import load
from tests.servers import ROOT

LAMS = [1, 2, 5, 10]


@pytest.fixture
def hand_in(stored_sheet):
    def make(student, lam_for_goal=10, **changes):
        lam = LAMS[handins.variant_of(student, "q1", 4)]
        answers = {
            "q1": {"given": [round(1 / (2 + lam), 2)]},
            "flatten": {"given": [0.0], "values": {"lam": lam_for_goal}},
            "q3": {"given": [2]},
        }
        fields = {"kind": "lsqlab hand-in", "format": 1, "sheet": of_format_1(load(stored_sheet).questions)}
        return json.dumps(fields | {"student": student, "answers": answers} | changes)

    return make


@pytest.fixture
def mark(stored_sheet, tmp_path, capsys):
    def run(*paths, status=0):
        assert (
            main(["mark", str(stored_sheet), *map(str, paths), "-o", str(tmp_path / "marks.csv")]) == status
        )
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return {
                row["student"]: int(row["score"]) for row in csv.DictReader(file)
            }, capsys.readouterr().err

    return run


def test_a_stored_hand_in_is_marked_the_same(mark):
    assert mark(ROOT / "tests/stored/hand-in-format-1.json") == ({"s1234": 3}, "")


def test_a_class_in_folders_and_flat_in_a_zip(hand_in, mark, tmp_path):
    chance = random.Random(1)
    lams = {f"s{number}": chance.uniform(0, 16) for number in range(300)}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for i, (student, lam) in enumerate(lams.items()):
            name = f"Participant_{i}_assignsubmission_file/work.json" if i % 2 else f"{i}_LATE_9_work-1.txt"
            archive.writestr(name, hand_in(student, lam).encode(["utf-8", "utf-8-sig", "utf-16"][i % 3]))
        archive.writestr("__MACOSX/._work.json", "junk")
        archive.extractall(tmp_path / "class")
    expected = {student: 2 + (round(1 / (2 + lam), 4) <= 0.1) for student, lam in lams.items()}
    assert mark(tmp_path / "class.zip") == mark(tmp_path / "class") == (expected, "")


def test_bad_files_are_named_and_skipped(hand_in, mark, tmp_path):
    files = {
        "cut.json": (hand_in("a")[:-9], "damaged"),
        "essay.pdf": ("%PDF-1.4", "not an lsqlab hand-in"),
        "list.json": ("[1]", "not an lsqlab hand-in"),
        "other.json": (hand_in("b", sheet="0"), "other questions"),
        "later.json": (hand_in("c", format=3), "format 2, not 3"),
        "nobody.json": (hand_in(" "), "no student"),
        "odd.json": (hand_in("d", answers={"q1": {"given": ["x"]}}), "damaged"),
        "huge.json": (hand_in("e", answers={"q1": {"given": [10**400]}}), "damaged"),
        "long.json": (" " * 1_100_000, "too large"),
        "z-first.json": (hand_in("Kim  LEE", 1, saved="2027-01-01"), "repeated"),
        "second.json": (hand_in("kim lee", saved="2027-01-02"), None),
    }
    (folder := tmp_path / "in").mkdir()
    for name, (text, _) in files.items():
        (folder / name).write_text(text)
    marks, said = mark(folder, status=3)
    assert marks == {"kim lee": 3}
    for name, (_, reason) in files.items():
        assert reason is None or any(f"{name}: " in line and reason in line for line in said.splitlines()), (
            name
        )


def test_a_claim_in_a_file_earns_nothing(hand_in, mark, tmp_path):
    copied = json.loads(hand_in("a", 1, score=4))
    other = next(
        name for name in "bcdefg" if handins.variant_of(name, "q1", 4) != handins.variant_of("a", "q1", 4)
    )
    (tmp_path / "a.json").write_text(json.dumps(copied | {"student": other}))
    (tmp_path / "b.json").write_text(hand_in("z", "nonsense"))
    assert mark(tmp_path / "a.json", tmp_path / "b.json")[0] == {other: 1, "z": 2}


@pytest.mark.parametrize("student", ["=SUM(A1)", "+1", "@a", "\t-2", "＝1", "a;=1\n=2"])
def test_a_name_stays_text(hand_in, mark, tmp_path, student):
    (tmp_path / "a.json").write_text(hand_in(student))
    mark(tmp_path / "a.json")
    for separator in ",;":
        _, row = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()
        assert all(cell[0] not in "=+-@＝" for cell in next(csv.reader([row], delimiter=separator)))


def test_variants_are_shared_out_evenly_and_differ_between_questions():
    students = [f"2027{number:04}" for number in range(1600)]
    pairs = Counter(tuple(handins.variant_of(each, name, 4) for name in ("q1", "q2")) for each in students)
    assert len(pairs) == 16 and min(pairs.values()) > 60


def test_two_uploaders_with_one_name_get_two_rows_and_a_zip_in_a_zip_is_opened(hand_in, mark, tmp_path):
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as own:
        own.writestr("work.json", hand_in("s1", 1))
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("Student A_7_assignsubmission_file/work.json", hand_in("s1"))
        archive.write(tmp_path / "own.zip", "Student B_8_assignsubmission_file/work.zip")
    assert "Each has its own row" in mark(tmp_path / "class.zip")[1]
    rows = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["submission"], row["score"]) for row in rows] == [("Student A_7", "3"), ("Student B_8", "2")]


def test_a_student_with_no_row_is_named_in_the_output_and_the_status(hand_in, mark, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("studenta_7_91_work.json", hand_in("s1"))
        archive.writestr("studenta_7_92_essay.pdf", "%PDF")
    assert mark(tmp_path / "class.zip")[0] == {"s1": 3}
    with zipfile.ZipFile(tmp_path / "class.zip", "a") as archive:
        archive.writestr("studentb_LATE_8_93_essay.pdf", "%PDF")
    assert mark(tmp_path / "class.zip", status=3)[1].endswith("look at them yourself: studentb_8\n")
