"""Dates and times. A cell is read in one stated order of day, month and year, or not at all."""

import math
import re
from datetime import UTC, datetime
from functools import lru_cache

from dateutil import parser

from lsqlab.core.errors import InputError

CLOCK = re.compile(
    r"(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)(?: ?([ap])m)?|(\d+):([0-5]\d[.,]\d+)", re.IGNORECASE
)
DAY = 86_400

_NO_YEAR = datetime(4, 1, 1)
_FIGURES = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?=$|[T, ])|\d{4}-\d\d$")
_COMPACT = re.compile(r"^(\d\d?)(\d\d)((?:19|20)\d\d|(?<=^\d{4})\d\d)$")
STAMP = re.compile(r"((?:19|20)\d\d)([01]\d)(\d\d)(?:[T_ ]?(\d{4}|\d{6}))?")
_TIME_OF_DAY = re.compile(
    r"[T ]((?>(?:[01]?\d|2[0-4]):[0-5]\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?i:[AP]M))?))(?!\s*[AaPp])"
)
_MONTHS = "|".join(name for names in parser.parserinfo.MONTHS for name in names)
_NAMED = re.compile(rf"(?:\w+,? )?(?:\d+\w{{0,2}}\.?[- ]?)?(?:{_MONTHS})\.?,?[- ]?\d", re.IGNORECASE)


def looks_like_date(cell: str) -> bool:
    return len(cell) < 60 and bool(_FIGURES.match(cell) or _NAMED.match(cell))


@lru_cache(maxsize=DAY)
def seconds(cell: str, hours: bool) -> float:
    """Of h:mm:ss or m:ss.s, or with `hours` of h:mm. Infinity for anything else."""
    if not (
        match := CLOCK.fullmatch(re.sub(r"^\d+:\d\d(?= |$|[APap])", r"\g<0>:00", cell) if hours else cell)
    ):
        return math.inf
    hour = int(match[1]) % 12 + 12 * (match[4] in "pP") if match[4] else float(match[1] or 0)
    return 3600 * hour + 60 * float(match[2] or match[5]) + float((match[3] or match[6]).replace(",", "."))


def iso_instants(cells: list[str]) -> list[float]:
    """Seconds since 1970, if all the cells are like 2024-01-31 12:00, and all or none of them have a zone."""
    try:
        return _since_1970([*map(datetime.fromisoformat, cells)]) if cells[0][4:5] == "-" else []
    except (ValueError, TypeError):
        return []


def instant(cell: str, order: str) -> float:
    """Seconds since 1970, or infinity. `order` matters only where the cell does not show its own."""
    if not (clock := _TIME_OF_DAY.search(cell)):
        return _day(cell, order)
    time = clock[1].replace(":60", ":59")  # a leap second
    return _day(cell.replace(clock[1], "00:00", 1), order) + seconds(time, True) + (time != clock[1])


@lru_cache(maxsize=4096)
def _day(text: str, order: str) -> float:
    """The parser is slow, so it is shown only the day, which many rows of a long log share."""
    if stamp := STAMP.fullmatch(text + "01" * (order == "ym" and len(text) == 6)):
        text = "{}-{}-{}T{}".format(*stamp.groups("00"))
    if (moments := iso_instants([text])) or stamp or order == "ym":
        return moments[0] if moments else math.inf
    text = _COMPACT.sub(r"\1/\2/\3", text)
    figures = _FIGURES.match(text)
    if re.match(r"\d{4}", text):
        order = "ymd"
    elif figures and figures[2] == "." and len(figures[4]) == 4:
        order = "dmy"
    try:
        moment = parser.parse(
            re.sub(r"(UTC|GMT)(?=[+-])", "", text) if looks_like_date(text) else "",
            default=_NO_YEAR,
            dayfirst=order == "dmy",
            yearfirst=order == "ymd",
            tzinfos=_zone,
        )
        [since] = _since_1970([moment])
    except (ValueError, OverflowError):
        return math.inf
    # Where the stated order gives no date, the parser tries the others.
    fields = dict(zip(order, figures.group(1, 3, 4), strict=True)) if figures and figures[1] else None
    swapped = fields and (
        (int(fields["d"]), int(fields["m"])) != (moment.day, moment.month) or len(fields["y"]) < 2
    )
    return math.inf if swapped or moment.year == _NO_YEAR.year else since


def _since_1970(moments: list[datetime]) -> list[float]:
    epoch = datetime(1970, 1, 1, tzinfo=UTC if moments[0].tzinfo else None)
    return [(moment - epoch).total_seconds() for moment in moments]


def _zone(name: str | None, offset: int | None) -> int:
    if name and offset is None:
        raise InputError("a zone's name, such as CST, does not fix its offset")
    return offset or 0
