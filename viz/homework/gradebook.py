"""Fills in a course site's own file of grades: Moodle's grading worksheet, or Canvas's gradebook."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lsqlab.core.errors import InputError
from lsqlab.viz.data.text import decode
from lsqlab.viz.homework.handins import identity
from lsqlab.viz.homework.students import Student

MOST_BYTES = 50_000_000
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_NEITHER = "this is neither Moodle's grading worksheet nor Canvas's gradebook. Download it again."

Row = list[str]


@dataclass(frozen=True)
class _Layout:
    """`students` are the rows by the site's number for each. `maxima` are those of the grade columns."""

    students: dict[str, Row]
    maxima: dict[int, str]
    names: slice
    ids: slice


def _canvas(heading: Row, rows: list[Row]) -> _Layout:
    at = heading.index("ID")
    points = next((row for row in rows if row[0].strip() == "Points Possible"), None)
    if points is None:
        raise InputError("its row of Points Possible is missing. Export the gradebook again.")
    maxima = {i: points[i] for i, title in enumerate(heading) if re.fullmatch(r".* \(\d+\)", title, re.S)}
    maxima = {i: most for i, most in maxima.items() if _NUMBER.fullmatch(most)}
    students = {row[at]: row for row in rows if row[at]}
    return _Layout(students, maxima, slice(0, at), slice(at + 1, heading.index("Section")))


def _moodle(heading: Row, rows: list[Row]) -> _Layout:
    """Its headings follow the site's language. So the grade is known by the maximum that stands after it."""
    numbers = [re.fullmatch(r"\D+(\d+)", row[0]) for row in rows]
    if not rows or not all(numbers):
        raise InputError(_NEITHER)
    maxima = {
        i: most
        for i in range(2, len(heading) - 2)
        if _NUMBER.fullmatch(most := rows[0][i + 1])
        and all(row[i + 1] == most and (not row[i] or _NUMBER.fullmatch(row[i])) for row in rows)
    }
    students = {number[1]: row for number, row in zip(numbers, rows, strict=True) if number}
    return _Layout(students, maxima, slice(0, 2), slice(2, min(maxima, default=3) - 1))


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, identity(name)))


@dataclass
class Filled:
    """`unmatched` says why each has no grade. `absent` are the site's students with no hand-in."""

    content: bytes = b""
    count: int = 0
    unmatched: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)


class Gradebook:
    def __init__(self, path: Path, column: str | None) -> None:
        if path.stat().st_size > MOST_BYTES:
            raise InputError("a gradebook may be at most 50 MB.")
        content = path.read_bytes()
        text = decode(content)
        self._encoding = "utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "utf-8"
        first, _, _ = text.partition("\n")
        self._ending = "\r\n" if first.endswith("\r") else "\n"
        try:
            self._delimiter = max(",;\t", key=lambda each: len(next(csv.reader([first], delimiter=each))))
            self._rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self._delimiter))
        except csv.Error:
            raise InputError(_NEITHER) from None
        heading, *rows = [row for row in self._rows if any(row)] or [[]]
        if any(len(row) < len(heading) for row in rows):
            raise InputError(_NEITHER)
        self._layout = (_canvas if {"ID", "Section"} <= {*heading} else _moodle)(heading, rows)
        self._column = self._choose(heading, column)

    def _choose(self, heading: Row, name: str | None) -> int:
        columns = [i for i, most in self._layout.maxima.items() if float(most.replace(",", "."))]
        if not columns:
            raise InputError("no assignment in it is graded in points. Give it a maximum in the course site.")
        named = [i for i in columns if name in (None, heading[i], heading[i].rpartition(" (")[0])]
        if len(named) != 1:
            titles = "; ".join(heading[i] for i in columns)
            raise InputError(f"say which column to fill, with --column. It has: {titles}")
        return named[0]

    def _name(self, row: Row) -> str:
        return ", ".join(row[self._layout.names])

    def _number_of(self, student: Student, by_id: Mapping[str, set[str]]) -> str | None:
        """The site's number in the upload's name, if the name agrees: a group has numbers of its own.

        A file that did not come through the site is placed by the student number or address typed into it.
        """
        if not student.uploader:
            numbers = by_id.get(identity(student.name), set())
            return min(numbers) if len(numbers) == 1 else None
        name, _, number = student.uploader.rpartition("_")
        cells = self._layout.students.get(number, [])[self._layout.names]
        return number if cells and _letters(name) in map(_letters, [*cells, "".join(cells)]) else None

    def fill(self, shares: Mapping[Student, float]) -> Filled:
        """Each share of the marks, scaled to the site's maximum. Every other cell stays as it was."""
        layout, filled = self._layout, Filled()
        by_id, found = defaultdict[str, set[str]](set), defaultdict[str | None, list[Student]](list)
        for number, row in layout.students.items():
            for cell in row[layout.ids]:
                by_id[identity(cell)].add(number)
        for student in shares:
            found[self._number_of(student, by_id)].append(student)
        filled.unmatched = [
            f"{each.path}: no row of the gradebook is this student's." for each in found[None]
        ]
        most = layout.maxima[self._column]
        for number, row in layout.students.items():
            students, old = found[number], row[self._column]
            if not students:
                filled.absent.append(self._name(row))
            elif len(students) > 1:
                names = ", ".join(f"{each.name!r:.60}" for each in students)
                filled.unmatched.append(f"{self._name(row)}: several hand-ins are theirs, by {names}.")
            elif old and not _NUMBER.fullmatch(old):
                filled.unmatched.append(f"{self._name(row)}: their grade is {old!r:.20}, and was left so.")
            else:
                grade = f"{shares[students[0]] * float(most.replace(',', '.')):.2f}"
                row[self._column] = grade.replace(".", ",") if "," in most else grade
                filled.count += 1
                if old and float(old.replace(",", ".")) != float(grade):
                    filled.replaced.append(f"{self._name(row)} ({old} is now {row[self._column]})")
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter, lineterminator=self._ending).writerows(self._rows)
        filled.content = text.getvalue().encode(self._encoding)
        return filled
