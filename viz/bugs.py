"""Reports an exception that is not an `InputError`: a bug, in lsqlab or in a lesson of one's own."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons import OWN

if TYPE_CHECKING:
    from lsqlab.viz.lessons.kit.lesson import Lesson

SENTENCE = "Something went wrong in the program. It is not your mistake, and the details are in its log."
"""What a visitor is told. The details name the server's files, so they go to the log alone."""

_PROJECT = [Path(__file__).parent, Path(__file__).parents[1] / "core"]


def place(error: BaseException, folders: list[Path]) -> str:
    """The innermost file and line of the traceback that lies in one of these folders, or nothing."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    for file, line in reversed(places):
        for folder in folders:
            if Path(file).is_relative_to(folder):
                return f"{Path(file).relative_to(folder.parent).as_posix()}, line {line}"
    return ""


def summary(error: BaseException) -> str:
    """One line: where it happened, what happened, and the state of the lesson if one was running."""
    if known := getattr(error, "lesson_summary", None):
        return known
    where = place(error, list(OWN.values())) or place(error, _PROJECT)
    return f"{where}: {type(error).__name__}: {error}".removeprefix(": ")


def is_in_lesson(error: BaseException) -> bool:
    """Whether a lesson raised it while working out a scene or a frame."""
    return hasattr(error, "lesson_summary")


@contextmanager
def noting_state(lesson: "Lesson") -> Iterator[None]:
    """Put the control values on a bug. They are kept as text, which survives the way back from a worker."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, InputError) and not is_in_lesson(error):
            values = "".join(f", {name}={value!r:.300}" for name, value in lesson.values().items())
            state = f"in {lesson.slug}, with preset={lesson.preset!r}{values}"
            vars(error)["lesson_summary"] = f"{summary(error)} ({state})"
        raise


def log(error: BaseException) -> None:
    """Every bug passes through here, and the tests fail on any that they do not expect."""
    logging.getLogger("lsqlab").error("A bug: %s", summary(error), exc_info=error)


def explain(error: Exception) -> str:
    """A sentence for whoever runs the command, and so may see the files' names. A bug is logged too."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and not is_in_lesson(error):
        return f"{error.filename}: {error.strerror}." if error.filename else str(error)
    log(error)
    return summary(error)
