"""Runs a lesson of one's own as a live export will, to find the files that it needs and whether it can run.

`files_used` takes over its process's imports, so it needs a new process. `main` runs inside Pyodide.
"""

import json
import re
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import islice, product
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz import bugs, lessons
from lsqlab.viz.lessons.kit.controls import Choice, Draw, Switch
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.reads import on_read

State = tuple[str, dict[str, Any]]
"""A preset, and the controls that differ from it."""

_MOST_COMBINATIONS, _STOPS_TRIED = 64, 5
_READING_THEIR_OWN = ("importlib", "_frozen_importlib", "linecache", "lsqlab.viz.lessons.kit.")


class NotInEngine(ImportError):
    """The lesson uses something that the browser will not have."""


def _states(lesson: Lesson) -> Iterator[State]:
    """In each preset: the choices and switches in combination, then each control alone.

    A slider of whole numbers may pick a file, so all its stops are tried. Any other is tried at a few.
    """
    controls: dict[str, Any] = lesson.controls
    options = {
        name: list(control.objects) if isinstance(control, Choice) else [False, True]
        for name, control in controls.items()
        if isinstance(control, Choice | Switch)
    }
    for preset in list(lesson.param.preset.objects):
        lesson.apply(preset, {})
        singly = options | {name: [1] for name, control in controls.items() if isinstance(control, Draw)}
        for name, stops in wire.scene(lesson)["stops"].items():
            few = [*stops[:: len(stops) // _STOPS_TRIED + 1], stops[-1]]
            singly[name] = stops if isinstance(controls[name].step, int) else few
        for chosen in islice(product(*options.values()), _MOST_COMBINATIONS):
            yield preset, dict(zip(options, chosen, strict=True))
        yield from ((preset, {name: value}) for name, values in singly.items() for value in values)


def _exercise(name: str, source: Source | None, named: list[State]) -> None:
    host = Host(source)
    lesson = host.lesson(name)
    import_module(f"{lessons.package(name)}.figure").plots()
    for preset, values in [*_states(lesson), *named]:
        with suppress(InputError):
            lesson.apply(preset, values)
            host.picture(lesson)
            lesson.columns()
            lesson.recipe()


def _refusal(name: str, error: Exception) -> str:
    where = bugs.place(error, [lessons.folder(name)])
    reason = f"{where}: {error}" if isinstance(error, NotInEngine) else bugs.summary(error)
    return f"{name} cannot run in a live export. {reason}"


def files_used(
    name: str, source: Source | None, named: list[State], carried: Collection[str], unused: re.Pattern[str]
) -> set[Path]:
    """The files in the lesson's folder that it imports or reads.

    `carried` are the engine's libraries, and `unused` matches the paths that are left out of them.
    """
    folder, opened = lessons.folder(name), set[Path]()

    class Importer:
        def find_spec(self, module: str, *_: Any) -> None:
            known = module.partition(".")[0] in {*sys.stdlib_module_names, *carried}
            if unused.search(f"{module.replace('.', '/')}/") or not (
                known or module.startswith("_sysconfig")
            ):
                cure = "For noise, use `normal` from lsqlab.viz.kit. " * (module == "numpy.random")
                raise NotInEngine(f"the browser's Python has no {module}. {cure}A plain export can use it.")

    def note(path: Path) -> None:
        if path.is_relative_to(folder):
            opened.add(path)
        elif _is_opened_by_lesson(folder):
            raise NotInEngine(
                f"the browser will not find {path}. Keep it in the lesson's folder, "
                f'and open it as Path(__file__).with_name("{path.name}").'
            )

    sys.meta_path.insert(0, Importer())
    on_read(note)
    try:
        _exercise(name, source, named)
    except NotInEngine as error:
        raise InputError(_refusal(name, error)) from None
    return {path for path in opened if path.is_file()}


def _is_opened_by_lesson(folder: Path) -> bool:
    """Whether the lesson's code is opening a file, itself or through NumPy, and not by an import."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if Path(frame.f_code.co_filename).is_relative_to(folder):
            return True
        if frame.f_globals.get("__name__", "").startswith(_READING_THEIR_OWN):
            return False
    return False


def main(folder: str) -> None:
    """Writes why a lesson cannot run to `refusal.txt`. Its states are in `states.json`."""
    data = Path(folder, "data.npz")
    source = Source.thawed(data.read_bytes()) if data.exists() else None
    for name, named in json.loads(Path(folder, "states.json").read_bytes()).items():
        try:
            _exercise(name, source, named)
        except Exception as error:
            Path(folder, "refusal.txt").write_text(_refusal(name, error), encoding="utf-8")
            return
