"""The lessons, in teaching order. A lesson is imported when it is first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsqlab.viz.lessons.kit.lesson import Lesson

GROUPS = {
    "The main five": [
        "overview",
        "line",
        "valley",
        "filters",
        "tls",
    ],
    "Ridge in practice": [
        "choose",
        "calibration",
        "arm",
        "marquardt",
    ],
    "Errors in every variable": [
        "negative-ridge",
        "low-rank",
        "correlated",
        "sysid",
    ],
}
NAMES = [name for names in GROUPS.values() for name in names]


def package(name: str) -> str:
    """The package that holds a lesson's model, figure and words."""
    if name not in NAMES:
        raise ValueError(f"There is no lesson called {name!r:.60}. The lessons are {', '.join(NAMES)}.")
    return f"{__name__}.{name.replace('-', '_')}"


def create(name: str, /, **values: Any) -> "Lesson":
    """A new lesson, at its first preset unless `values` say otherwise."""
    return import_module(f"{package(name)}.model").Model(name, **values)
