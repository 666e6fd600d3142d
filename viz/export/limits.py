"""What an export cannot do, found before the work starts."""

import math
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course import steps
from lsqlab.viz.course.figure import figure
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.tables import plans

MOST_TABLES, MOST_FRAMES, MOST_FRAMES_A_TABLE = 2_000, 200_000, 20_000
"""The first two bound the time and the size of the page, and the third bounds the memory."""
_SMALLEST_PAGE = 500_000
_CURE = "Give `vary` fewer values, use the same values in several questions, or split the lecture."


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """The system's error names a draft, or no file at all."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Nothing can be written in {folder}: {error.strerror}. Choose another -o."
        ) from None


def check_folder(folder: Path) -> None:
    """Try to write as much as the smallest page, and leave nothing behind."""
    with writing_in(folder):
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest) as probe:
            probe.write(bytes(_SMALLEST_PAGE))


def needs_live(state: dict[str, Any]) -> Iterator[str]:
    """A sentence for each control or layer that this state asks for, and a plain export cannot offer."""
    words, controls = script(state["lesson"]), figure(state["lesson"])["controls"]
    preset = words.presets[state["preset"]]
    for name in state.get("controls", ()):
        if name not in ("preset", preset.drag, *preset.tabulate) and not controls[name].get("camera"):
            offered = " and ".join(preset.tabulate)
            yield f"the control {name} needs --live. Without it, this example offers {offered}."
    for name in state.get("layers", ()):
        if words.layers[name].live:
            yield f"the layer {name} needs --live."


def _outline(step: Step, lesson: Lesson) -> dict[str, Any]:
    """As much of what `resolve` gives as a plan needs. It takes no frames, and so no time."""
    return {
        "state": steps.state_of(step, lesson.preset, {}),
        "variants": [{"values": values} for values, _ in steps.variants(step, lesson)],
        "varied": list(step.vary),
        **({"answer": {"kind": step.answer.kind}} if step.answer else {}),
        **({"roles": lesson.own_data.roles} if lesson.own_data else {}),
    }


def _frame_count(plan: plans.Plan, lesson: Lesson, stops: dict[str, list[float]]) -> int:
    free = {name: stops.get(name) or getattr(lesson.controls[name], "objects", (0, 1)) for name in plan.free}
    sizes = (len({*values, *free.get(name, ())}) for name, values in plan.exact.items())
    return math.prod(sizes) + len(plan.extras)


def check_size(lecture: list[Step], source: Source | None) -> tuple[int, int]:
    """About how many tables and frames a lecture's examples need. Refuses too many."""
    outlines, opened = defaultdict[str, list[dict[str, Any]]](list), {}
    for step in lecture:
        with suppress(InputError):  # reading the lecture reports it, with its step
            lesson = steps.opened(step, source)
            outlines[step.lesson].append(_outline(step, lesson))
            opened[step.lesson, lesson.preset] = lesson
    stops = {key: wire.scene(lesson)["stops"] for key, lesson in opened.items()}
    counts = [
        _frame_count(plan, opened[key], stops[key])
        for name, listed in outlines.items()
        for plan in plans.plan(name, listed, [], source)
        if (key := (name, plan.preset)) in opened
    ]
    for count, most, what in (
        (len(counts), MOST_TABLES, "tables of frames"),
        (sum(counts), MOST_FRAMES, "frames"),
        (max(counts, default=0), MOST_FRAMES_A_TABLE, "frames in one table"),
    ):
        if count > most:
            raise InputError(f"This lecture needs {count:,} {what}, and an export holds {most:,}. {_CURE}")
    return len(counts), sum(counts)
