"""Pages for the lecturer alone: the answer key, and the report on what a class found hard."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from itertools import product
from typing import Any

from jinja2 import Environment, Template
from markupsafe import Markup

from lsqlab.viz import bundle
from lsqlab.viz.course import answers, font
from lsqlab.viz.course.mathml import Node
from lsqlab.viz.homework.marking import Question, Result
from lsqlab.viz.lectures.pictures import Pictures
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.lessons.kit.text import short

Played = dict[str, Any]

_MOST_WRONG = 4


def _html(nodes: Iterable[Node], readouts: Mapping[str, str]) -> Markup:
    """Words as assets/page/words.js builds them. A slot with no number shows its name."""
    parts = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(escape(node))
            continue
        tag, attributes, *children = node
        if slot := attributes.get("data-slot") or attributes.get("data-live"):
            children = [readouts.get(slot, f"[{slot}]")]
        given = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
        parts.append(f"<{tag}{given}>{_html(children, readouts)}</{tag}>")
    return Markup("".join(parts))


def _asked(played: Played) -> dict[str, Any]:
    """A question's words, with the numbers that all its variants share."""
    first, *others = (variant["readouts"] for variant in played["variants"])
    shared = {name: text for name, text in first.items() if all(each.get(name) == text for each in others)}
    return {key: _html(played[key], shared) for key in ("title", "text", "caption")} | {"id": played["id"]}


def _settings(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {short(v) if isinstance(v, float) else v}" for name, v in values.items())


def _varied(step: Step) -> list[str]:
    return [_settings(dict(zip(step.vary, each, strict=True))) for each in product(*step.vary.values())]


def _choices(played: Played, variant: Played, places: Iterable[float]) -> Markup:
    choices = dict(enumerate(played["answer"]["choices"], 1))
    return Markup(" + ").join(_html(choices.get(int(at), ["?"]), variant["readouts"]) for at in places)


def _right(played: Played, variant: Played) -> str:
    kind, accept = played["answer"]["kind"], variant["accept"]
    if kind == "choice":
        return _choices(played, variant, (low for low, _ in accept))
    if kind == "goal":
        return f"for example, {_settings(variant['solution'])}" if "solution" in variant else "by dragging"
    if kind == "number":
        return f"{variant['number']} (from {short(accept[0][0], 6)} to {short(accept[0][1], 6)})"
    middle = [short((low + high) / 2, 3) for low, high in accept]
    if variant["guess"]["kind"] == "point":
        return f"the point ({', '.join(middle)})"
    ends = (f"({short(x, 3)}, {y})" for x, y in zip(variant["guess"]["xs"], middle, strict=True))
    return f"the line through {' and '.join(ends)}"


def _wrong(played: Played, number: int, given: Sequence[float], varied: list[str]) -> str | None:
    """What a wrong answer is counted under. One slip is one answer, whatever the student's numbers."""
    kind, variant = played["answer"]["kind"], played["variants"][number]
    if kind == "choice":
        return _choices(played, played["variants"][0], given)
    if kind != "number":
        return None
    for words, accept in zip(played["answer"]["slips"], variant["slips"], strict=True):
        if answers.is_right(given, accept):
            return Markup("The slip “{}”").format(_html(words, {}))
    return ", ".join(
        [*(short(each, 3) for each in given), *(f"at {each}" for each in [varied[number]] if each)]
    )


@cache
def _template() -> Template:
    return Environment(autoescape=True, trim_blocks=True).from_string(bundle.asset("standalone/printed.html"))


def _page(title: str, steps: list[Played], pictures: Pictures, **parts: Any) -> str:
    """A picture is carried once, in a style, however many variants show it."""
    parts["pictures"] = {key: each.address for key, each in pictures.found.items() if key in repr(parts)}
    face = font.font(frozenset(font.characters(steps)))
    return _template().render(title=title, font=face, math=Markup(bundle.asset("styles/7-math.css")), **parts)


def key(title: str, questions: Sequence[tuple[Step, Played]], pictures: Pictures) -> str:
    sections = [
        _asked(played)
        | {
            "marks": step.marks,
            "rows": [*zip(_varied(step), (_right(played, each) for each in played["variants"]), strict=True)],
        }
        for step, played in questions
    ]
    return _page(f"{title}: answer key", [played for _, played in questions], pictures, answers=sections)


def report(title: str, results: Mapping[Question, list[Result]], pictures: Pictures) -> str:
    """The hardest question comes first. It names no student."""
    sections = []
    for question, each in results.items():
        played, varied = question.played, _varied(question.step)
        tried = [result.tries for result in each if result.tries]
        wrong = Counter(
            words
            for result in each
            for words in dict.fromkeys(_wrong(played, *answer, varied) for answer in result.wrong)
            if words
        )
        sections.append(
            _asked(played)
            | {
                "right": sum(result.marks > 0 for result in each),
                "first": sum(result.marks > 0 and result.tries == 1 for result in each),
                "untried": sum(not result.tries and not result.seen for result in each),
                "tries": sum(tried) / max(len(tried), 1),
                "wrong": wrong.most_common(_MOST_WRONG),
            }
        )
    sections.sort(key=lambda section: (section["right"], section["first"]))
    students = len(next(iter(results.values())))
    steps = [question.played for question in results]
    return _page(f"{title}: what the class found hard", steps, pictures, results=sections, students=students)
