"""Pieces of "Save CSV" and "Copy as Python" that the lessons share."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab import core
from lsqlab.viz.lessons.kit.controls import MOST_POINTS
from lsqlab.viz.lessons.kit.frame import Array

if TYPE_CHECKING:
    from lsqlab.viz.lessons.kit.lesson import Lesson


def distinct(names: list[str]) -> list[str]:
    """The names, with a prime added to any that is already taken."""
    taken: list[str] = []
    for name in names:
        while name in taken:
            name += "′"
        taken.append(name)
    return taken


def named_columns(*columns: tuple[str, Array]) -> dict[str, Array]:
    """Columns by name. A user's column may be called the same as one of ours."""
    names, values = zip(*columns, strict=True)
    return dict(zip(distinct(list(names)), values, strict=True))


def python_script(
    lesson: "Lesson", given: Mapping[str, Any], lines: Sequence[str], prints: Mapping[str, str]
) -> str:
    """A script that sets the variables `given`, runs `lines`, and prints each readout as `name value`.

    `given` holds the very values that the frame is made from. One with too many rows to write out is
    read from the saved CSV, so it must be among the lesson's `columns`.
    `prints` has an expression for each readout. One that shows no number at present is left out.
    Whatever the script calls in `lsqlab.core` is imported.
    """
    frame = lesson.frame()
    long = {name for name, value in given.items() if np.ndim(value) and len(value) > MOST_POINTS}
    saved = list(lesson.columns().values()) if long else []
    loading = [
        '# "Save CSV" writes this file.',
        f'table = np.genfromtxt("lsqlab-{lesson.slug}.csv", delimiter=",", skip_header=1, encoding="utf-8")',
    ]
    body = [
        *(loading if long else []),
        *(
            f"{name} = table[:, {_place(name, value, saved)}]"
            if name in long
            else f"{name} = {_literal(value)}"
            for name, value in given.items()
        ),
        "",
        *(f"# {line}" for line in frame.status.splitlines()),
        *lines,
        *(f'print("{name}", {value})' for name, value in prints.items() if name in frame.numbers),
    ]
    called = sorted({*re.findall(r"(?<![\w.])(\w+)\(", "\n".join(body))} & {*core.__all__})
    imports = ["import numpy as np", *([f"from lsqlab.core import {', '.join(called)}"] if called else [])]
    return "\n".join([*imports, "", *body, ""])


def _literal(value: Any) -> str:
    """Python for a number, a word or an array, with every digit."""
    text = repr(np.asarray(value).tolist())
    if not isinstance(value, str):
        text = re.sub(r"\b(nan|inf)\b", r"np.\1", text)
    return f"np.array({text})" if np.ndim(value) else text


def _place(name: str, values: Array, saved: list[Array]) -> int | list[Any]:
    """Which of the saved columns hold a vector, or the columns of a matrix."""
    if np.ndim(values) == 2:
        return [_place(name, column, saved) for column in np.transpose(values)]
    for place, column in enumerate(saved):
        if np.array_equal(column, values, equal_nan=True):
            return place
    raise LookupError(f"The script needs {name}, which is not among the lesson's columns.")
