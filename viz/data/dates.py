"""Dates and timestamps as people write them."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lsqlab.viz.data.numbers import is_missing, tidy

Integers = NDArray[np.int64]

ORDERS = ("dmy", "mdy")
DAY = 86_400 * 10**6
ABSENT, INVALID = np.iinfo(np.int64).max, np.iinfo(np.int64).min

_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:n]: i for i, name in enumerate(_MONTHS.split(), 1) for n in (3, 4, None)}
_NAME = rf"(?P<name>{'|'.join(_MONTH)})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,6})\d*)?)?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|GMT)?(?:(?P<sign>[+-])(?P<zone_hour>\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_FORMS = [
    re.compile(form + _TIME, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<year>\d{4})-(?P<month>\d\d)",
        rf"(?P<day>\d\d?)\.(?P<month>\d\d|\d(?=\.\d{{4}}))\.{_YEAR}",
        rf"(?P<first>\d\d?)[-/](?P<next>\d\d?)[-/]{_YEAR}",
        rf"(?P<day>\d\d?)\.?[- ]?{_NAME},?[- ]?{_YEAR}",
        rf"{_NAME} (?P<day>\d\d?),? (?P<year>\d{{4}})",
        rf"{_NAME}[- ](?P<year>\d{{4}})",
    )
]
_ZERO_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)


def _match(cell: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(cell) for form in _FORMS)), None)


def is_date(cell: str) -> bool:
    return _match(tidy(cell)) is not None


def instants(cells: Sequence[str]) -> Integers:
    """Microseconds since 1970, ABSENT or INVALID: a row for each of ORDERS and a column for each cell.

    Cells that differ only in their digits share a shape, which is matched once and then read in bulk.
    """
    text = "\n".join(cells)
    if not text.isascii() or text.count("\n") >= len(cells):
        text = "\n".join(tidy(cell).replace("\n", " ") for cell in cells)
    letters = text.encode("ascii", "replace")
    shapes = letters.translate(_ZERO_DIGITS).decode().split("\n")
    index = {shape: i for i, shape in enumerate(dict.fromkeys(shapes))}
    which = np.fromiter(map(index.__getitem__, shapes), int, len(shapes))
    codes = np.frombuffer(letters, np.uint8)
    starts = np.append(0, np.flatnonzero(codes == ord("\n")) + 1)
    groups = np.split(np.argsort(which, kind="stable"), np.cumsum(np.bincount(which))[:-1])
    result = np.empty((len(ORDERS), len(cells)), np.int64)
    for shape, rows in zip(index, groups, strict=True):
        if match := _match(tidy(shape)):
            result[:, rows] = _read(match, codes, starts[rows] + shape.index(match[0]))
        else:
            result[:, rows] = ABSENT if is_missing(cells[rows[0]]) else INVALID
    return result


def _read(match: re.Match[str], codes: NDArray[np.uint8], starts: Integers) -> list[Integers]:
    parts = {name: text.lower() for name, text in match.groupdict().items() if text}

    def field(name: str, default: int = 0) -> Integers:
        value = np.full(len(starts), 0 if name in parts else default, np.int64)
        for at in range(*match.span(name)) if name in parts else ():
            value = 10 * value + (codes[starts + at] - ord("0"))
        return value

    year, hour, minute, second = map(field, ("year", "hour", "minute", "second"))
    if len(parts["year"]) == 2:
        year += np.where(year < 69, 2000, 1900)
    on_clock = (hour <= (12 if "half" in parts else 24)) & (minute < 60) & (second <= 60)
    if "half" in parts:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    zone = (60 * field("zone_hour") + field("zone_minute")) * (-1 if parts.get("sign") == "-" else 1)
    time = ((60 * hour + minute - zone) * 60 + second) * 10**6
    time += field("fraction") * 10 ** (6 - len(parts.get("fraction", "")))

    def instant(day: Integers, month: Integers) -> Integers:
        months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
        date = months.astype("datetime64[D]") + (day - 1)
        valid = on_clock & (month >= 1) & (month <= 12) & (date.astype("datetime64[M]") == months)
        return np.where(valid, date.astype(np.int64) * DAY + time, INVALID)

    if "first" in parts:
        return [instant(field("first"), field("next")), instant(field("next"), field("first"))]
    return [instant(field("day", 1), field("month", _MONTH.get(parts.get("name", ""), 0)))] * 2
