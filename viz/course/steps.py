"""Checks a step against its lesson, and gives it in the form that the page plays."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course import answers, goals
from lsqlab.viz.course.figure import figure
from lsqlab.viz.course.words import FindPicture, Words
from lsqlab.viz.lessons import folder
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.marks import ROLES
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.lessons.kit.text import short
from lsqlab.viz.protocol.source import Source, lesson_with
from lsqlab.viz.wording.overlay import USUAL, Wording

MOST_VARIANTS = 100
UNREACHABLE = "key 'answer': no setting of the controls meets this goal. Change the goal, or its `controls`."
_LOOK = ("view", "layers", "plots", "controls", "readouts", "hide")
_STATE = ("preset", "set", "columns", "vary", *_LOOK)


def has_state(step: Step) -> bool:
    return any(getattr(step, key) not in (None, {}) for key in _STATE)


def state_of(step: Step, preset: str | None, values: dict[str, Any]) -> dict[str, Any]:
    look = {key: getattr(step, key) for key in _LOOK if getattr(step, key) is not None}
    return {"lesson": step.lesson, "preset": preset, "values": values, **look}


def _source(step: Step, source: Source | None) -> Source | None:
    if step.columns is None:
        return source
    if source is None or step.preset not in (None, DATA_PRESET):
        raise mistake("columns", "this belongs to the preset `data`, with a file given to --data.")
    check_names("columns", step.columns, source.roles)
    with within("key 'columns'"):
        x = step.columns.get("x", [])
        return Source(source.table, step.columns | {"x": x if isinstance(x, list) else [x]})


def opened(step: Step, source: Source | None) -> Lesson:
    """The step's lesson at its preset."""
    with within("key 'lesson'"):
        folder(step.lesson)
    source = _source(step, source)
    with within("key 'preset'"):
        return lesson_with(source, step.lesson, preset=step.preset)


def _own_numbers(step: Step, lesson: Lesson | None) -> list[str]:
    """The names that a question with a `value` varies for itself: those that are no control of its lesson."""
    if not step.answer or step.answer.value is None:
        return []
    names = [name for name in step.vary if not (lesson and name in lesson.controls)]
    used = re.findall(r"\w+", f"{step.answer.value} {step.title} {step.text} {step.caption}")
    for name in names:
        if name not in used:
            raise mistake(f"vary.{name}", "this is no control, and neither the words nor `value` use it.")
        if not all(type(value) in (int, float) and abs(value) < 1e300 for value in step.vary[name]):
            raise mistake(f"vary.{name}", "must be a list of numbers.")
    return names


def variants(step: Step, lesson: Lesson | None) -> list[tuple[dict[str, Any], dict[str, float]]]:
    """For each choice that `vary` offers: the controls' values, and the question's own numbers."""
    if not 1 <= math.prod(map(len, step.vary.values())) <= MOST_VARIANTS:
        raise mistake("vary", f"there must be from 1 to {MOST_VARIANTS} ways to choose.")
    own, values, choices = _own_numbers(step, lesson), dict[str, Any](), dict(step.vary)
    if lesson:
        for name, value in step.set.items():
            with within(f"key 'set.{name}'"):
                values |= lesson.clean({name: value})
        for name in (name for name in step.vary if name not in own):
            with within(f"key 'vary.{name}'"):
                choices[name] = [lesson.clean({name: value})[name] for value in step.vary[name]]
    elif len(own) < len(step.vary):
        raise mistake("lesson", "missing. Without one, only a question with a `value` may have `vary`.")
    found = [values | dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values())]
    return [(each, {name: each.pop(name) for name in own}) for each in found]


def _check_look(step: Step, lesson: Lesson, readouts: Collection[str]) -> None:
    words = lesson.script
    check_names("view", [step.view] if step.view else [], words.views_of(lesson.preset))
    check_names("layers", step.layers, words.layers)
    check_names("plots", step.plots, figure(step.lesson)["plots"])
    check_names("controls", step.controls, ["preset", *lesson.controls])
    check_names("readouts", step.readouts, [row.name for row in words.readouts])
    check_names("hide", step.hide, [*ROLES, *readouts])
    if step.plots == []:
        raise mistake("plots", "name at least one. For a slide of words alone, leave out `lesson`.")
    if step.derivation and not words.derivation:
        raise mistake("derivation", f"{step.lesson} has none.")


def _derivation(name: str, words: Words) -> list[dict[str, Any]]:
    """A lesson's derivation, a line at a time."""
    lines, words = [], words.of_course()
    for number, line in enumerate(words.wording.script(name).derivation, 1):
        with within(f"derivation line {number}"):
            shown = [words.blocks(f"$${tex}$$") if tex else [] for tex in (line.tex, line.numbers)]
            lines.append({"why": words.blocks(line.why), "math": shown[0], "numbers": shown[1]})
    return lines


def _texts(lesson: Lesson | None, values: dict[str, Any], own: dict[str, float]) -> dict[str, str]:
    """What one variant puts in the slots of the words."""
    if lesson:
        lesson.apply(lesson.preset, values)
    readouts = lesson.frame().readouts if lesson else {}
    return {**readouts} | {name: short(value, 12) for name, value in own.items()}


@dataclass(frozen=True)
class Played:
    """A step as the page plays it, and what in its words names nothing."""

    step: dict[str, Any]
    warnings: list[str]
    readouts: set[str]
    """The names that its words may use."""
    unshown: list[str]
    """Those warnings that tell of a picture or a formula that cannot be shown."""


def resolve(
    step: Step,
    source: Source | None = None,
    met: set[str] | None = None,
    solve_goals: bool = True,
    wording: Wording = USUAL,
    of_course: bool = False,
    pictures: FindPicture | None = None,
) -> Played:
    """`met` holds the glossary's terms that the reader has already been offered."""
    lesson = opened(step, source) if step.lesson else None
    of_a_figure = step.derivation or (step.answer and (step.answer.readout or step.answer.guess))
    if not lesson and (of_a_figure or has_state(replace(step, vary={}))):
        raise mistake("lesson", "missing.")
    choices = variants(step, lesson)
    played: dict[str, Any] = {"id": step.id, "state": None, "varied": list(step.vary)}
    played["variants"] = [{"values": values} for values, _ in choices]
    texts = [_texts(lesson, *each) for each in choices]
    known = {name for each in texts for name in each}
    if lesson:
        known |= {row.name for row in lesson.script.readouts}
        _check_look(step, lesson, sorted(known))
        played["state"] = state_of(step, lesson.preset, choices[0][0])
        if lesson.own_data and step.columns is not None:
            played["roles"] = lesson.own_data.roles

    words, warnings = Words(known, met, step.macros, wording, of_course, pictures), list[str]()
    unshown = list[str]()

    def worded(key: str, make: Any, text: str) -> Any:
        with within(f"key {key!r}"):
            nodes = make(text)
        warnings.extend(f"key {key!r}: {warning}" for warning in words.warnings)
        unshown.extend(f"key {key!r}: {warning}" for warning in words.warnings if warning in words.unshown)
        words.warnings.clear()
        return nodes

    played["title"] = worded("title", words.line, step.title)
    played["text"] = worded("text", words.blocks, step.text)
    played["caption"] = worded("caption", words.plain, step.caption)
    played["explain"] = worded("explain", words.blocks, step.explain)
    played["derivation"] = (
        worded("derivation", partial(_derivation, words=words), step.lesson) if step.derivation else []
    )
    if answer := step.answer:
        played["answer"] = answers.question(step) | {
            "choices": [worded("answer.choices", words.line, text) for text in answer.choices],
            "why": [worded("answer.why", words.line, text) for text in answer.why],
            "slips": [worded("answer.slips", words.line, slip.hint) for slip in answer.slips],
            "hints": [worded("hints", words.line, hint) for hint in step.hints],
        }
        for variant, (values, own) in zip(played["variants"], choices, strict=True):
            variant |= answers.key(step, lesson, values, own)
        if lesson and answer.kind == "goal" and solve_goals:
            played["answer"] |= goals.solve(step, lesson, played["variants"])
            if played["answer"]["needs"] == "mending":
                warnings.append(UNREACHABLE)
    for name in step.vary.keys() - words.slots:
        if re.search(rf"(?<![\w^}}])\{{{re.escape(name)}\}}", f"{step.text} {step.caption}"):
            warnings.append(f"key 'text': {{{name}}} shows no number inside a formula. Write @{name}@ there.")
    for variant, each in zip(played["variants"], texts, strict=True):
        variant["readouts"] = {name: wording.label(each[name]) for name in sorted(words.slots & each.keys())}
    return Played(played, warnings, known, unshown)


def with_states(steps: list[Step]) -> list[Step]:
    """Among a lesson's own steps, one that sets no state keeps the last one's."""
    found, last = [], Step()
    for step in steps:
        if not has_state(step) and not step.answer:
            step = replace(step, **{key: getattr(last, key) for key in _STATE})
        last = last if step.answer else step
        found.append(step)
    return found


def resolve_own(
    name: str, steps: list[Step], place: str, met: set[str] | None = None, wording: Wording = USUAL
) -> list[dict[str, Any]]:
    """A lesson's own steps. A warning is an error."""
    played = []
    for number, step in enumerate(with_states(steps), 1):
        with within(f"{place} {number}"):
            result = resolve(replace(step, lesson=name), met=met, wording=wording, of_course=True)
            for warning in result.warnings:
                raise InputError(warning)
        played.append(result.step)
    return played
