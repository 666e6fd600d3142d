"""Pieces of "Save CSV" and "Copy as Python" that the lessons share."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lsqlab import core
from lsqlab.viz.data.writer import python_array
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

    `given` holds the very values that the frame is made from. The script needs no file.
    `prints` has an expression for each readout. One that shows no number at present is left out.
    Whatever the script calls in `lsqlab.core` is imported.
    """
    frame = lesson.frame()
    body = [
        *(f"{name} = {_literal(value)}" for name, value in given.items()),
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
    if np.ndim(value):
        return python_array(value)
    text = repr(np.asarray(value).tolist())
    return text if isinstance(value, str) else re.sub(r"\b(nan|inf)\b", r"np.\1", text)
