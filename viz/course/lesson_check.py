"""Tries a lesson's three files against one another, for the mistakes that only a frame can show."""

import re
from importlib import import_module
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz import bugs
from lsqlab.viz.course.describe import article, describe
from lsqlab.viz.course.words import walk
from lsqlab.viz.lessons import create, folder, package
from lsqlab.viz.lessons.kit.log_axes import log_columns, positioned
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET, file_of, script
from lsqlab.viz.protocol import wire


def try_out(name: str) -> None:
    """Try all of an own lesson now, so that a mistake is reported by its file, and not met in a lecture.

    A slip in declaring the lesson is a mistake. An exception from a scene or a frame stays a bug.
    """
    try:
        _compare_files(name)
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, InputError) and isinstance(cause.__context__, InputError):
            cause = cause.__context__
        where = bugs.place(cause, [folder(name)])
        if bugs.is_in_lesson(error) or not where:
            raise
        kind = "" if isinstance(cause, InputError) else f"{type(cause).__name__}: "
        raise InputError(f"{where}: {kind}{cause}") from None


def _compare_files(name: str) -> None:
    """Finds a name that one file uses and another lacks."""
    for file, needed in (("model", "Model"), ("figure", "plots")):
        if not hasattr(import_module(f"{package(name)}.{file}"), needed):
            raise InputError(f"{folder(name).name}/{file}.py must define `{needed}`.")
    described, words = describe(name), script(name)
    states: list[Any] = [{"preset": key, "values": {}} for key in words.presets if key != DATA_PRESET]
    states += [step["state"] for step in [*described["steps"], *article(name)["steps"]]]
    lessons = [create(name, preset=state["preset"], **state["values"]) for state in states]
    frames = [lesson.frame() for lesson in lessons]
    readouts = sorted({readout for frame in frames for readout in frame.readouts})
    with within(f"{folder(name).name}/model.py"):
        for lesson, frame in zip(lessons, frames, strict=True):
            with within("scene() has no pane for a plot"):
                check_names("panes", described["plots"], wire.scene(lesson)["panes"])
            with bugs.noting_state(lesson):
                wire.dumps(wire.frame(positioned(lesson, frame)))
    with within(file_of(name)):
        check_names("readouts", [row.name for row in words.readouts if not row.optional], readouts)
        check_names("given", words.given, readouts)
        leads = [
            node for preset in described["presets"].values() for node in preset["lead"] + preset["plainLead"]
        ]
        for key, nodes in (("lead", leads), ("equations", [each["math"] for each in described["equations"]])):
            slots = [
                node[1][kind]
                for node in walk(nodes)
                for kind in ("data-slot", "data-live")
                if kind in node[1]
            ]
            check_names(key, slots, readouts)
    marks = sorted({mark for frame in frames for mark in frame.marks})
    for plot, details in described["plots"].items():
        with within(f"{folder(name).name}/figure.py: plot {plot}"):
            framed = [mark for mark in details["marks"] if not (mark.get("fixed") or mark.get("corner"))]
            check_names("mark", [mark["name"] for mark in framed], marks)
            scales = {log_columns(lesson.cached_scene().panes[plot]) for lesson in lessons}
            if len(scales) > 1 and any(mark.get("fixed") for mark in details["marks"]):
                raise mistake("fixed", "this plot's axes are only sometimes log. Put the mark in the frame.")
            labels = repr(
                [details["title"], *((mark.get("label"), mark.get("away")) for mark in details["marks"])]
            )
            check_names("label", re.findall(r"\{(\w+)\}", labels), readouts)
