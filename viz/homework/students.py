"""Sorts a class's files into students, and says of every file that is not simply one student's work."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from lsqlab.core.errors import InputError
from lsqlab.viz.homework import fingerprints, handins
from lsqlab.viz.homework.handins import Attempt, HandIn, identity
from lsqlab.viz.homework.submissions import File
from lsqlab.viz.lectures.lecture import Lecture


@dataclass(eq=False)
class Student:
    """`attempts` are those of all the student's files, by the fingerprint that their question has now."""

    name: str
    uploader: str
    path: str
    saved: str = ""
    attempts: dict[str, list[Attempt]] = field(default_factory=lambda: defaultdict(list))

    @property
    def drawn(self) -> list[str]:
        """Other names than the student's own that drew their numbers."""
        names = {each.drawn for tried in self.attempts.values() for each in tried if each.drawn}
        return sorted(name for name in names if identity(name) != identity(self.name))


@dataclass
class Class:
    """`unmarked` are the files that may stand for a student who has no row. `notes` say all that happened."""

    students: list[Student] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unmarked: list[File] = field(default_factory=list)


def _add(student: Student, handed: HandIn, lecture: Lecture) -> int:
    """Gives the number of answered questions that the lecture no longer has."""
    carried = fingerprints.carry_over(handed.questions, lecture.fingerprints)
    for attempt in handed.attempts:
        if question := carried.get(attempt.question):
            student.attempts[question].append(attempt)
    if handed.saved >= student.saved:
        student.name, student.saved = handed.student, handed.saved
    return len({attempt.question for attempt in handed.attempts} - carried.keys())


def gather(files: Iterable[File], lecture: Lecture) -> Class:
    """Files with one name in them are one student's only if they share an uploader, or else a log."""
    found, skipped = Class(), list[File]()
    known: dict[tuple[str, str], Student] = {}
    first_with_log: dict[str, Student] = {}
    for file in files:
        try:
            if file.fault:
                raise InputError(file.fault)
            handed = handins.parse(file.content, lecture)
        except InputError as error:
            found.notes.append(f"Skipped {file.path}: {error}")
            skipped.append(replace(file, content=b""))
            continue
        sources = [file.uploader] if file.uploader else handed.logs or [str(file.path.parent)]
        keys = [(identity(handed.student), source) for source in sources]
        if student := next((known[key] for key in keys if key in known), None):
            found.notes.append(f"{file.path}: it is repeated, and is marked together with {student.path}.")
        else:
            found.students.append(student := Student(handed.student, file.uploader, str(file.path)))
        known |= dict.fromkeys(keys, student)
        if lost := _add(student, handed, lecture):
            found.notes.append(f"{file.path}: {lost} of its questions changed since, and cannot be marked.")
        for other in {first_with_log.setdefault(log, student) for log in handed.logs} - {student}:
            found.notes.append(f"{file.path}: it holds work that is also in {other.path}.")
    found.students.sort(key=lambda student: (identity(student.name), student.uploader, student.path))
    for one, other in zip(found.students, found.students[1:], strict=False):
        if identity(one.name) == identity(other.name):
            found.notes.append(
                f"{one.path} and {other.path} both say {one.name!r:.60}. Each has its own row."
            )
    marked = {student.uploader for student in found.students} - {""}
    found.unmarked = [file for file in skipped if file.uploader not in marked]
    return found
