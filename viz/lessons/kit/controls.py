"""The kinds of control. Each is a param that checks its own values and describes itself to the page."""

from functools import lru_cache
from numbers import Real
from typing import Any, cast

import numpy as np
import param

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons.kit.text import short
from lsqlab.viz.lessons.kit.typed import BadRow, column_of, grid_of, number_of

HUGE = 1e100
MOST_POINTS = 60
_PENALTIES = ("lam", "damping", "shift")  # the sliders that take the penalty's colour
_ROWS = list | tuple | np.ndarray
_SWITCH_WORDS = {"true": True, "1": True, "false": False, "0": False}


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _are_numbers(row: Any) -> bool:
    return isinstance(row, _ROWS) and all(_is_number(number) and abs(number) <= HUGE for number in row)


@lru_cache(maxsize=256)
def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(_written(item) for item in value if item != ())})"
    return short(float(value))


def _count(fewest: int, most: int) -> str:
    return str(most) if fewest == most else f"{fewest} to {most}"


class BadValue(InputError):
    """A value that a control refuses. The control is named, so that the page can keep the other values."""

    def __init__(self, sentence: str, control: str | None = None) -> None:
        super().__init__(sentence)
        self.control = control


class Control(param.Parameter):
    """`read` turns a value or its text, from a link, a message or a file, into what the lesson stores."""

    __slots__ = ()

    @property
    def wanted(self) -> str:
        """What a value must be, in words."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The value that this text spells, not yet checked."""
        return text

    def clean(self, value: Any) -> Any:
        raise NotImplementedError

    def read(self, value: Any) -> Any:
        try:
            return self.clean(self.parse(value) if isinstance(value, str) else value)
        except BadRow as error:
            raise BadValue(f"{error} {self.rule}.", self.name) from None
        except InputError:
            raise self.refuse(value) from None

    def text(self, value: Any) -> str:
        """The value as words can quote it."""
        return _written(value)

    def details(self) -> dict[str, Any]:
        """What the page needs to build this kind of control."""
        raise NotImplementedError

    @property
    def rule(self) -> str:
        """The start of a refusal. It has the name on the page and the name in links and code."""
        same = str(self.label).lower() == str(self.name).lower()
        return f"{self.name if same else f'{self.label} ({self.name})'} must be {self.wanted}"

    def refuse(self, value: Any) -> InputError:
        return BadValue(f"{self.rule}, not “{value!s:.40}”.", self.name)

    def _validate(self, value: Any) -> None:
        self.clean(value)


class Slider(Control, param.Number):
    """A number. With `log`, its stops are spread evenly over decades, after an exact 0 if that is allowed.

    A `camera` slider moves the viewpoint of a 3-D plot. The page does that alone, so no frame depends on it.
    """

    __slots__ = ("camera", "log", "play")

    def __init__(
        self, default: float, *, log: bool = False, play: bool = False, camera: bool = False, **options: Any
    ) -> None:
        if None in (options.get("bounds") or [None]):
            raise InputError("A Slider needs both of its bounds, as in Slider(1, bounds=(0, 10)).")
        self.log, self.play, self.camera = log, play, camera
        param.Number.__init__(self, default, **options)

    @property
    def wanted(self) -> str:
        low, high = cast(tuple[float, float], self.bounds)
        kind = "a whole number" if isinstance(self.step, int) else "a number"
        if high < HUGE:
            return f"{kind} from {low:g} to {high:g}"
        least = f", {low:g} or more" if low > -HUGE else ""
        return "{}{} (usually between {:g} and {:g})".format(kind, least, *self.get_soft_bounds())

    def parse(self, text: str) -> float:
        return number_of(text)

    def clean(self, value: Any) -> float:
        low, high = self.bounds  # type: ignore[misc]
        whole = isinstance(self.step, int)
        if not (_is_number(value) and low <= value <= high and (not whole or value == int(value))):
            raise self.refuse(value)
        return int(value) if whole else float(value)

    def details(self) -> dict[str, Any]:
        role = "penalty" if self.name in _PENALTIES else None
        return {
            "kind": "slider",
            "play": self.play,
            "camera": self.camera,
            "bounds": self.bounds,
            "role": role,
        }


class Draw(Slider):
    """Which draw of the noise is in use. The page shows it as a button."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(0, bounds=(0, 10**6), step=1, label="New draw", doc="Which draw of the noise")

    def details(self) -> dict[str, Any]:
        return {"kind": "draw", "bounds": self.bounds}


class Switch(Control, param.Boolean):
    """On or off."""

    __slots__ = ()
    wanted = "true or false"

    def parse(self, text: str) -> Any:
        return _SWITCH_WORDS.get(text.lower())

    def clean(self, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise self.refuse(value)
        return bool(value)

    def details(self) -> dict[str, Any]:
        return {"kind": "switch", "spellings": _SWITCH_WORDS}


class Choice(Control, param.Selector):
    """One of a few words. `objects` maps what the page shows to the word."""

    __slots__ = ()

    @property
    def wanted(self) -> str:
        return f"one of {', '.join(self.objects)}"

    def clean(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.objects:
            raise self.refuse(value)
        return value

    def text(self, value: Any) -> str:
        return next((title for title, word in self.names.items() if word == value), value)

    def details(self) -> dict[str, Any]:
        return {"kind": "choice", "options": [[word, title] for title, word in self.get_range().items()]}


class Points(Control):
    """(x, y) pairs to drag. Unless `fixed`, they can be added and removed; a removed one leaves `()`."""

    __slots__ = ("fixed",)

    def __init__(self, default: Any = (), *, fixed: int = 0, **options: Any) -> None:
        self.fixed = fixed
        super().__init__(default, **options)

    @property
    def wanted(self) -> str:
        return f"{f'exactly {self.fixed}' if self.fixed else f'at most {MOST_POINTS}'} pairs of numbers"

    def parse(self, text: str) -> list[list[float]]:
        points = text.split(";") if text else []
        return [[number_of(part) for part in point.split(",")] if point else [] for point in points]

    def clean(self, value: Any) -> tuple[tuple[float, ...], ...]:
        fewest, most, sizes = (self.fixed, self.fixed, (2,)) if self.fixed else (0, MOST_POINTS, (0, 2))
        if not (
            isinstance(value, _ROWS)
            and fewest <= len(value) <= most
            and all(_are_numbers(point) and len(point) in sizes for point in value)
        ):
            raise self.refuse(value)
        return tuple(tuple(map(float, point)) for point in value)

    def details(self) -> dict[str, Any]:
        return {"kind": "points", "fixed": bool(self.fixed), "most": MOST_POINTS}


class Matrix(Control):
    """Rows of numbers, typed or pasted. `rows` and `columns` give the fewest and the most of each."""

    __slots__ = ("columns", "rows")

    def __init__(
        self, default: Any, *, rows: tuple[int, int], columns: tuple[int, int], **options: Any
    ) -> None:
        self.rows, self.columns = rows, columns
        super().__init__(default, **options)

    @property
    def wanted(self) -> str:
        size = f"{_count(*self.rows)} equal rows of {_count(*self.columns)} numbers"
        return f"{size}, such as 1 0.5; 1 2"

    def parse(self, text: str) -> list[list[float]]:
        return grid_of(text)

    def clean(self, value: Any) -> tuple[tuple[float, ...], ...]:
        if not (
            isinstance(value, _ROWS)
            and self.rows[0] <= len(value) <= self.rows[1]
            and all(_are_numbers(row) and len(row) == len(value[0]) for row in value)
            and self.columns[0] <= len(value[0]) <= self.columns[1]
        ):
            raise self.refuse(value)
        return tuple(tuple(map(float, row)) for row in value)

    def details(self) -> dict[str, Any]:
        return {"kind": "matrix"}


class Vector(Control):
    """A list of numbers, typed or pasted as a row or as a column."""

    __slots__ = ("rows",)

    def __init__(self, default: Any, *, rows: tuple[int, int], **options: Any) -> None:
        self.rows = rows
        super().__init__(default, **options)

    @property
    def wanted(self) -> str:
        return f"{_count(*self.rows)} numbers in one row or one column, such as 2; 0.5"

    def parse(self, text: str) -> Any:
        return column_of(text)

    def clean(self, value: Any) -> tuple[float, ...]:
        numbers = value
        if isinstance(value, _ROWS) and all(map(_are_numbers, value)):
            in_line = len(value) == 1 or all(len(row) == 1 for row in value)
            numbers = [number for row in value for number in row] if in_line else None
        if not (_are_numbers(numbers) and self.rows[0] <= len(numbers) <= self.rows[1]):
            raise self.refuse(value)
        return tuple(map(float, numbers))

    def details(self) -> dict[str, Any]:
        return {"kind": "vector"}


def strength(default: float, low: float, high: float) -> Slider:
    """The λ control, with stops from `low` to `high` unless the scene sets its own."""
    return Slider(
        default, bounds=(0, HUGE), softbounds=(low, high), log=True, label="λ", doc="size of the penalty"
    )


def noise_level(default: float, high: float, label: str = "Noise") -> Slider:
    """A standard deviation that scales one fixed draw."""
    return Slider(default, bounds=(0, HUGE), softbounds=(0, high), label=label)
