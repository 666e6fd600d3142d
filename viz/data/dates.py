"""Dates and times. A cell is read in one stated order of day, month and year, or not at all."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser

CLOCK = re.compile(
    r"(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)(?: ?([ap])m)?|(\d+):([0-5]\d[.,]\d+)", re.IGNORECASE
)
DAY = 86_400e6

_EPOCH, _LOCAL_EPOCH = datetime(1970, 1, 1, tzinfo=UTC), datetime(1970, 1, 1)
_NO_YEAR, _MICROSECOND = datetime(4, 1, 1), timedelta(microseconds=1)
_FIGURES = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)(?=$|[T, ])|\d{4}-\d\d$")
_COMPACT = re.compile(r"^(\d\d)(\d\d)(\d\d)$")
STAMP = re.compile(r"((?:19|20)\d{6})[T_ ]?(\d{4}|\d{6})?")
_MINUTES = re.compile(r"(?<=\d):([0-5]\d)(?::([0-6]\d(?:[.,]\d+)?))?")
_MONTHS = "|".join(name for names in parser.parserinfo.MONTHS for name in names)
_NAMED = re.compile(rf"(?:\w+,? )?(?:\d+\w{{0,2}}\.?[- ]?)?(?:{_MONTHS})\.?,?[- ]?\d", re.IGNORECASE)


def looks_like_date(cell: str) -> bool:
    return len(cell) < 60 and bool(_FIGURES.match(cell) or _NAMED.match(cell))


def seconds(cell: str, hours: bool) -> float:
    """Of h:mm:ss or m:ss.s, or with `hours` of h:mm. Infinity for anything else."""
    if not (match := CLOCK.fullmatch(re.sub(r"^\d+:\d\d(?= |$|[AP])", r"\g<0>:00", cell) if hours else cell)):
        return math.inf
    hour = int(match[1]) % 12 + 12 * (match[4] in "pP") if match[4] else float(match[1] or 0)
    return 3600 * hour + 60 * float(match[2] or match[5]) + float((match[3] or match[6]).replace(",", "."))


def instant(cell: str, order: str) -> float:
    """Microseconds since 1970, or infinity. `order` matters only where the cell does not show its own."""
    if stamp := STAMP.fullmatch(cell + "01" * (order == "ym" and len(cell) == 6)):
        cell = f"{stamp[1]}T{stamp[2] or '00'}"
    if cell[4:5] == "-" or stamp:
        with suppress(ValueError):
            return _since_1970(datetime.fromisoformat(cell))
    if stamp or order == "ym":
        return math.inf
    # The parser is slow, so it is shown only the hour, which many rows of a long log share.
    if not (match := _MINUTES.search(cell)):
        return _hour(_COMPACT.sub(r"\1/\2/\3", cell), order)
    within = 60 * int(match[1]) + float((match[2] or "0").replace(",", "."))
    return _hour(f"{cell[: match.start()]}:00{cell[match.end() :]}", order) + round(within * 1e6)


@lru_cache(maxsize=4096)
def _hour(text: str, order: str) -> float:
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
        since = _since_1970(moment)
    except (ValueError, OverflowError):
        return math.inf
    # Where the stated order gives no date, the parser tries the others.
    fields = dict(zip(order, figures.group(1, 3, 4), strict=True)) if figures and figures[1] else None
    swapped = fields and (
        (int(fields["d"]), int(fields["m"])) != (moment.day, moment.month) or len(fields["y"]) < 2
    )
    return math.inf if swapped or moment.year == _NO_YEAR.year else since


def _since_1970(moment: datetime) -> float:
    return (moment - (_EPOCH if moment.tzinfo else _LOCAL_EPOCH)) / _MICROSECOND


def _zone(name: str | None, offset: int | None) -> int:
    if name and offset is None:
        raise ValueError("a zone's name, such as CST, does not fix its offset")
    return offset or 0
