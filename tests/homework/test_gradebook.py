"""`lsqlab mark --gradebook` and `--report`. The files have the columns that Moodle 4.4 and Canvas write."""

import csv
import io
import json
import re
import zipfile

import pytest

from lsqlab.viz.cli import main
from tests.lecture_files import load

CHOICE = (
    'text = "Which is <b>odd</b>?"\nmarks = 6\ntries = 2\nanswer = { choices = ["<i>2", "3"], right = 2 }'
)
NUMBER = 'text = "Double 3."\nmarks = 2\nanswer = { value = 6, slips = [{ value = 9, hint = "Squared." }] }'

MOODLE = """\
\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum Grade",Changeable,Comments
"Participant 7","Student Å",1001,Submitted,,100.00,Yes,"Two
lines, and ""quotes""."
"Participant 8","Student B",1002,Submitted,10.00,100.00,Yes,
"Participant 9","Student C",1003,"No submission",,100.00,Yes,=1
"""
GERMAN = """ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden\r
Teilnehmer/in7;Student Å;Abgegeben;;10,00;Ja\r
Teilnehmer/in8;Student B;Abgegeben;;10,00;Ja\r
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 5 (81),Week 6 (82),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Å, Student",7,1001,a,One,4.00,,80.00
"B, Student",8,1002,b,One,5.00,EX,100.00
"""
IN_MOODLE = ["Student Å_7_assignsubmission_file/a.json", "Student B_8_assignsubmission_file/a.json"]


@pytest.fixture
def mark(write, tmp_path, capsys):
    """The first student has 6 of 8, at the second try. The second has 2 of 8."""
    sheet = write(CHOICE, NUMBER)
    questions = load(sheet).fingerprints

    def run(book, paths, *options, names=("x", "y")):
        with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
            for path, name, answers in zip(paths, names, ([[1, 2], [9]], [[1], [9, 6]]), strict=True):
                attempts = [
                    {"question": question, "id": "", "drawn": "", "at": at, "given": [given]}
                    for question, tried in zip(questions, answers, strict=True)
                    for at, given in enumerate(tried)
                ]
                about = {"kind": "lsqlab hand-in", "format": 2, "student": name, "questions": questions}
                archive.writestr(path, json.dumps(about | {"attempts": attempts}))
        (tmp_path / "book.csv").write_bytes(book.encode())
        files = [tmp_path / "class.zip", "--gradebook", tmp_path / "book.csv", "-o", tmp_path / "out.csv"]
        status = main(["mark", *map(str, [sheet, *files, *options])])
        return status, capsys.readouterr().err

    return run


def changes(book, tmp_path, delimiter=","):
    before, after = (
        list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        for text in (book, (tmp_path / "out.csv").read_bytes().decode())
    )
    return {
        (row, column): new
        for row, pair in enumerate(zip(before, after, strict=True))
        for column, (old, new) in enumerate(zip(*pair, strict=True))
        if old != new
    }


def test_moodle_s_worksheet_is_filled_by_its_own_numbers_and_scaled(mark, tmp_path):
    status, said = mark(MOODLE, IN_MOODLE)
    assert status == 0 and changes(MOODLE, tmp_path) == {(1, 4): "75.00", (2, 4): "25.00"}
    assert "Participant 9, Student C" in said and "10.00 is now 25.00" in said


def test_a_worksheet_in_another_language_keeps_its_commas(mark, tmp_path):
    assert mark(GERMAN, IN_MOODLE) == (0, "")
    assert changes(GERMAN, tmp_path, ";") == {(1, 3): "7,50", (2, 3): "2,50"}


def test_canvas_needs_its_column_and_an_excused_student_stays_so(mark, tmp_path):
    paths = ["åstudent_LATE_7_91_a.json", "bstudent_8_92_a-1.json"]
    status, said = mark(CANVAS, paths)
    assert status == 1 and "--column. It has: Week 5 (81); Week 6 (82)" in said
    status, said = mark(CANVAS, paths, "--column", "Week 6")
    assert status == 3 and "'EX'" in said and changes(CANVAS, tmp_path) == {(3, 6): "15.00"}


def test_a_group_s_number_is_no_student_s_and_a_typed_number_places_a_loose_file(mark, tmp_path):
    status, said = mark(MOODLE, ["Team_7_assignsubmission_file/a.json", "b.json"], names=("1001", " 1003"))
    assert status == 3 and "Team_7" in said and changes(MOODLE, tmp_path) == {(3, 4): "25.00"}


@pytest.mark.parametrize(
    "book", ["", "a,b\n1,2\n", "PK\x03\x04\x00", MOODLE.replace("100.00", "Good"), "ID,Section\n1,2"]
)
def test_any_other_file_gets_a_sentence(mark, book, tmp_path):
    status, said = mark(book, IN_MOODLE)
    assert status == 1 and "book.csv: " in said and not (tmp_path / "out.csv").exists()


def test_the_report_counts_students_and_keeps_text_as_text(mark, tmp_path):
    mark(MOODLE, IN_MOODLE, "--report", tmp_path / "class.html")
    page = (tmp_path / "class.html").read_text(encoding="utf-8")
    assert re.findall(r"<td>(\d)</td><td>(.*)</td>", page) == [
        ("2", "&lt;i&gt;2"),
        ("2", "The slip “Squared.”"),
    ]
    assert page.count("1 right, 0 of them at the first try. 0 did not try it. Tries on average: 1.5.") == 2
    assert "<b>odd" not in page and "Student Å" not in page
