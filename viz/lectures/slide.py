"""A lecture's slide: a step, with the keys that only a lecture has."""

from dataclasses import dataclass
from typing import Any

from lsqlab.viz.course.steps import Played
from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.lessons.kit.schema import within
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.wording.overlay import Wording


@dataclass(frozen=True)
class SlideKeys(Step):
    notes: str = ""
    incremental: bool = False
    include: str = ""


@dataclass(frozen=True)
class Slide(SlideKeys):
    """`number` is its step's in the file. One from an article has that paragraph's name in `include`."""

    number: int = 0


def number_items(played: dict[str, Any]) -> int:
    """Mark each item of the lists in a step's text with the click that shows it, and count them."""
    items = [node for node in walk(played["text"]) if node[0] == "li"]
    for click, item in enumerate(items, 1):
        item[1] = item[1] | {"data-item": click}
    return len(items)


def notes_of(slide: Slide, played: Played, wording: Wording) -> tuple[list[Any], list[str]]:
    """The notes as a tree, and their warnings, which may quote them."""
    words = Words(played.readouts, macros=slide.macros, wording=wording, of_course=False)
    with within("key 'notes'"):
        return words.blocks(slide.notes), [f"key 'notes': {warning}" for warning in words.warnings]
