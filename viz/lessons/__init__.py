"""The lessons, in teaching order. A lesson is imported when it is first asked for."""

import os
import re
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsqlab.core.errors import InputError

if TYPE_CHECKING:
    from lsqlab.viz.lessons.kit.lesson import Lesson

FILES = ("lesson.toml", "model.py", "figure.py")
FURTHER = "Further lessons"
_HERE = Path(__file__).parent
_ORDER = {
    "The main ideas": ["basics", "line", "valley", "directions", "filters", "tls", "overview"],
    "Ridge in practice": [
        "overfit",
        "choose",
        "smooth",
        "relatives",
        "calibration",
        "lasso",
        "arm",
        "marquardt",
    ],
    "Errors in every variable": ["negative-ridge", "low-rank", "correlated", "sysid"],
}
_OWN_FOLDERS = "LSQLAB_LESSON_DIRS"
"""Tells worker processes of the lessons that were added."""
_TAKEN = ("kit", "shared", "index", "engine")

_folders = {path.parent.name.replace("_", "-"): path.parent for path in sorted(_HERE.glob("*/lesson.toml"))}
GROUPS = {name: group for group, names in _ORDER.items() for name in names if name in _folders}
GROUPS |= {name: FURTHER for name in _folders if name not in GROUPS}
"""Each lesson's group in the menu. A folder that the order above does not name comes last."""
NAMES = list(GROUPS)
OWN: dict[str, Path] = {}
"""The lessons that were added from folders elsewhere."""


def check_new_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise InputError(
            f"{name!r:.60} cannot name a lesson: use small letters, digits and hyphens, as in my-lesson."
        )
    if name in NAMES or name in _TAKEN:
        raise InputError(f"The name {name!r} is taken. Give your lesson's folder another.")


def add(path: str | Path) -> str:
    """Take in the lesson in this folder. Returns its name, which is the folder's."""
    path = Path(path).resolve()
    name = path.name.replace("_", "-")
    if OWN.get(name) == path:
        return name
    for file in FILES:
        if not (path / file).is_file():
            raise InputError(
                f"{path.name} is not a lesson's folder: it has no {file}. `lsqlab new` writes one."
            )
    check_new_name(name)
    OWN[name] = _folders[name] = path
    GROUPS[name] = FURTHER
    NAMES.append(name)
    os.environ[_OWN_FOLDERS] = os.pathsep.join(map(str, OWN.values()))
    spec = ModuleSpec(package(name), None, is_package=True)
    spec.submodule_search_locations = [str(path)]
    sys.modules[spec.name] = module_from_spec(spec)
    return name


def add_all(parent: str) -> None:
    """Take in every folder in this one. The engine keeps the lessons of one's own so."""
    for path in sorted(Path(parent).iterdir()):
        add(path)


def folder(name: str) -> Path:
    if name not in NAMES:
        raise InputError(f"There is no lesson called {name!r:.60}. The lessons are {', '.join(NAMES)}.")
    return _folders[name]


def package(name: str) -> str:
    """The package that holds a lesson's model, figure and words."""
    folder(name)
    return f"{__name__}.{name.replace('-', '_')}"


def create(name: str, /, **values: Any) -> "Lesson":
    """A new lesson, at its first preset unless `values` say otherwise."""
    return import_module(f"{package(name)}.model").Model(name, **values)


for _path in filter(None, os.environ.get(_OWN_FOLDERS, "").split(os.pathsep)):
    add(_path)
