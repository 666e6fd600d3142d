"""Pieces of "Save CSV" and "Copy as Python" that the lessons with data share."""

from collections.abc import Mapping

from lsqlab.viz.lessons.kit.controls import MOST_POINTS
from lsqlab.viz.lessons.kit.frame import Array


def distinct(names: list[str]) -> list[str]:
    """The names, with a prime added to any that is already taken."""
    taken: list[str] = []
    for name in names:
        while name in taken:
            name += "′"
        taken.append(name)
    return taken


def named(*columns: tuple[str, Array]) -> dict[str, Array]:
    """Columns by name. A user's column may be called the same as one of ours."""
    names, values = zip(*columns, strict=True)
    return dict(zip(distinct(list(names)), values, strict=True))


def snippet(slug: str, function: str, variables: Mapping[str, Array], *lines: str) -> str:
    """A script that sets `variables`, which are the first columns of the saved CSV, then runs `lines`."""
    if all(len(values) <= MOST_POINTS for values in variables.values()):
        loading = [f"{name} = np.array({values.tolist()})" for name, values in variables.items()]
    else:
        loading = [
            '# "Save CSV" writes this file.',
            f'{", ".join(variables)} = np.loadtxt("lsqlab-{slug}.csv", delimiter=",", skiprows=1, '
            f'usecols=range({len(variables)}), encoding="utf-8", unpack=True)',
        ]
    return "\n".join(["import numpy as np", f"from lsqlab.core import {function}", "", *loading, *lines, ""])
