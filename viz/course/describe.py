"""What the page asks for that never changes: lessons, their articles, the glossary and the contents.

Each is made once a process. An export carries the same answers as parts.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from lsqlab.assets import ASSETS
from lsqlab.viz.course.figure import figure
from lsqlab.viz.course.steps import resolve, resolve_own, state_of
from lsqlab.viz.course.words import Words
from lsqlab.viz.lessons import GROUPS, NAMES
from lsqlab.viz.lessons.kit import guide
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET, file_of, script
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.wire import data_url

Message = dict[str, Any]


def catalog(names: list[str]) -> list[Message]:
    """These lessons' entries in the menu."""
    return [
        {
            "name": name,
            "group": GROUPS[name],
            "title": script(name).title,
            "headline": script(name).headline,
            "needs": script(name).needs,
            "questions": [step.id for step in script(name).article if step.answer],
            "takesData": DATA_PRESET in script(name).presets,
            "hasArticle": bool(script(name).article),
        }
        for name in NAMES
        if name in names
    ]


@cache
def describe(name: str) -> Message:
    """A lesson's figure and its numbered steps."""
    described = figure(name)
    with within(file_of(name)):
        check_names("needs", script(name).needs, NAMES)
        return described | {"steps": resolve_own(name, script(name).steps, "step")}


@cache
def article(name: str) -> Message:
    """A lesson's reading, then its questions."""
    words, met = script(name), set[str]()
    figure(name)
    with within(file_of(name)):
        ids = [step.id for step in words.article if step.answer]
        if "" in ids or len(set(ids)) < len(ids):
            raise mistake("id", "each question needs one of its own, under which its answer is kept.")
        reading = resolve_own(name, words.reading, "reading", met)
        questions = resolve_own(name, words.questions, "question", met)
    title = words.article_title or words.headline
    return {"title": title, "steps": reading + questions, "practice": len(reading) + 1}


def _shown_at(show: Step) -> Message:
    """A state of a figure or, for a step with an `id`, the place of that paragraph in its article."""
    if not show.id:
        return state_of(show, show.preset, show.set)
    ids = [step.id for step in script(show.lesson).reading]
    check_names("show.id", [show.id], ids)
    return {"lesson": show.lesson, "at": ids.index(show.id) + 1}


@cache
def glossary() -> Message:
    """A term's state is given as written: checking it would build its lesson. A test checks them all."""
    written = guide.glossary()
    words = Words((), met={term.name for term in written.terms})
    terms = {}
    for term in sorted(written.terms, key=lambda term: term.name.lower()):
        with within(f"glossary.toml: {term.name}"):
            state = term.show and _shown_at(term.show)
            terms[term.name] = {"text": words.blocks(term.text), "also": term.also, "state": state}
    return {"terms": terms, "notation": words.blocks(written.notation)}


def thumbnail(lesson: str) -> str:
    path = ASSETS / "thumbnails" / f"{lesson}.webp"
    return data_url(path.read_bytes(), "image/webp") if path.exists() else ""


@cache
def thumbnails(*names: str) -> Message:
    """Apart from the contents, whose figure should not wait for them."""
    return {"pictures": {name: thumbnail(name) for name in names}}


@cache
def contents(*names: str) -> Message:
    """The opening page of these lessons. Its figure is the first one's if the usual one is not among them."""
    page = guide.contents()
    step = page.figure if page.figure.lesson in names else Step(names[0], caption=script(names[0]).lead)
    with within("contents.toml"):
        return {
            "title": page.title,
            "text": Words(()).blocks(page.text),
            "steps": [resolve(step).step],
        }


OPERATIONS: dict[str, Callable[[Message], Message]] = {
    "describe": lambda request: describe(request["lesson"]),
    "article": lambda request: article(request["lesson"]),
    "glossary": lambda request: glossary(),
    "contents": lambda request: contents(*NAMES),
    "thumbnails": lambda request: thumbnails(*NAMES),
}
