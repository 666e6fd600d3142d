"""The kinds of control. Each is a param that checks its own values and describes itself to the page."""

from numbers import Real
from typing import Any

import numpy as np
import param

HUGE = 1e100
MOST_POINTS = 60


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


class Control(param.Parameter):
    """`clean` turns a value from a link, a message or a file into the one the lesson stores."""

    __slots__ = ()

    def clean(self, value: Any) -> Any:
        raise NotImplementedError

    def details(self) -> dict[str, Any]:
        """What the page needs to build this kind of control."""
        raise NotImplementedError

    def refuse(self, value: Any, wanted: str) -> ValueError:
        return ValueError(f"{self.name} must be {wanted}, not {value!r:.40}.")

    def _validate(self, value: Any) -> None:
        self.clean(value)


class Slider(Control, param.Number):
    """A number. With `log`, its stops are spread evenly over decades, after an exact 0 if that is allowed."""

    __slots__ = ("log", "play")

    def __init__(self, default: float, *, log: bool = False, play: bool = False, **options: Any) -> None:
        self.log, self.play = log, play
        param.Number.__init__(self, default, **options)

    def clean(self, value: Any) -> float:
        low, high = self.bounds  # type: ignore[misc]
        whole = isinstance(self.step, int)
        if not (_is_number(value) and low <= value <= high and (not whole or value == int(value))):
            raise self.refuse(value, f"a {'whole ' * whole}number from {low:g} to {high:g}")
        return int(value) if whole else float(value)

    def details(self) -> dict[str, Any]:
        return {"kind": "slider", "play": self.play, "bounds": self.bounds}


class Draw(Slider):
    """Which draw of the noise is in use. The page shows it as a button."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(0, bounds=(0, 10**6), step=1, label="New draw", doc="Which draw of the noise")

    def details(self) -> dict[str, Any]:
        return {"kind": "draw"}


class Switch(Control, param.Boolean):
    """On or off."""

    __slots__ = ()

    def clean(self, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise self.refuse(value, "true or false")
        return bool(value)

    def details(self) -> dict[str, Any]:
        return {"kind": "switch"}


class Choice(Control, param.Selector):
    """One of a few words. `objects` maps what the page shows to the word."""

    __slots__ = ()

    def clean(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.objects:
            raise self.refuse(value, f"one of {', '.join(self.objects)}")
        return value

    def details(self) -> dict[str, Any]:
        return {"kind": "choice", "options": [[word, title] for title, word in self.get_range().items()]}


class Points(Control):
    """(x, y) pairs to drag. Unless `fixed`, they can be added and removed; a removed one leaves `()`."""

    __slots__ = ("fixed",)

    def __init__(self, default: Any = (), *, fixed: int = 0, **options: Any) -> None:
        self.fixed = fixed
        super().__init__(default, **options)

    def clean(self, value: Any) -> tuple[tuple[float, ...], ...]:
        rows = list | tuple | np.ndarray
        fewest, most, sizes = (self.fixed, self.fixed, (2,)) if self.fixed else (0, MOST_POINTS, (0, 2))
        if not (
            isinstance(value, rows)
            and fewest <= len(value) <= most
            and all(isinstance(point, rows) and len(point) in sizes for point in value)
            and all(_is_number(number) and abs(number) <= HUGE for point in value for number in point)
        ):
            raise self.refuse(value, f"{'exactly' if self.fixed else 'at most'} {most} pairs of numbers")
        return tuple(tuple(map(float, point)) for point in value)

    def details(self) -> dict[str, Any]:
        return {"kind": "points", "fixed": bool(self.fixed), "most": MOST_POINTS}


def strength(default: float, low: float, high: float) -> Slider:
    """The λ control, with stops from `low` to `high` unless the scene sets its own."""
    return Slider(
        default, bounds=(0, HUGE), softbounds=(low, high), log=True, label="λ", doc="strength of the penalty"
    )


def noise_level(default: float, high: float, label: str = "Noise") -> Slider:
    """A standard deviation that scales one fixed draw."""
    return Slider(default, bounds=(0, HUGE), softbounds=(0, high), label=label)
