"""`include`: a lesson's article, or some of its paragraphs, as a lecture's slides."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import count

from lsqlab.viz.course.steps import with_states
from lsqlab.viz.lectures.slide import Slide
from lsqlab.viz.lessons import folder
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.wording.overlay import USUAL, Wording


@dataclass(frozen=True)
class Include:
    """The keys of a step that has `include`."""

    include: str | list[str]
    lesson: str = ""
    notes: str = ""
    incremental: bool = False
    marks: float = 1
    tries: int | None = None


def _paragraphs(lesson: str, wording: Wording = USUAL) -> dict[str, Step]:
    """By id, in order. One that shares a question's id gets `-text`, and one with none its number."""
    script = wording.script(lesson)
    steps = [*with_states(script.reading), *with_states(script.questions)]
    first = next(name for name in script.presets if name != DATA_PRESET)  # its words are not about --data
    found, asked = dict[str, Step](), {step.id for step in steps if step.answer}
    for number, step in enumerate(steps, 1):
        name = f"{step.id}-text" if step.id in asked and not step.answer else step.id
        found[name if name and name not in found else str(number)] = replace(
            step, lesson=lesson, preset=step.preset or first
        )
    return found


def _chosen(keys: Include) -> list[tuple[str, Step]]:
    """Each paragraph with its full name, such as `line.penalty`."""
    names, chosen = [keys.include] if isinstance(keys.include, str) else keys.include, []
    if not names:
        raise mistake("include", "name a lesson, or at least one of its paragraphs.")
    for name in names:
        lesson, _, paragraph = name.partition(".")
        if keys.lesson and lesson != keys.lesson:
            lesson, paragraph = keys.lesson, name
        with within("key 'lesson'" if keys.lesson else "key 'include'"):
            folder(lesson)
        if not (known := _paragraphs(lesson)):
            raise mistake("include", f"{lesson} has no article.")
        check_names("include", [paragraph] if paragraph else [], known)
        chosen += [(f"{lesson}.{each}", known[each]) for each in ([paragraph] if paragraph else known)]
    return chosen


def included(keys: Include, number: int, taken: Collection[str]) -> list[Slide]:
    """In the course's own words, so that no notation or language changes a question's fingerprint.

    A question's id is its full name, with a count after it if that is `taken`. The notes go on every slide.
    """
    slides, ids = [], {*taken}
    for name, step in _chosen(keys):
        slide = Slide(
            **vars(step), notes=keys.notes, incremental=keys.incremental, include=name, number=number
        )
        if step.answer:
            names = (f"{name}.{i}" if i > 1 else name for i in count(1))
            ids.add(own := next(each for each in names if each not in ids))
            tries = step.tries if keys.tries is None else keys.tries
            slide = replace(slide, id=own, marks=step.marks * keys.marks, tries=tries)
        slides.append(slide)
    return slides


def reworded(slide: Slide, wording: Wording) -> Step:
    """An included slide, with what a words file or a language says in its place."""
    lesson, _, paragraph = slide.include.partition(".")
    return replace(_paragraphs(lesson, wording)[paragraph], id=slide.id, marks=slide.marks, tries=slide.tries)
