"""What the page asks for that never changes: lessons, their articles, the glossary and the contents.

Each is made once for each wording. An export carries the same answers as parts.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lsqlab.assets import ASSETS
from lsqlab.viz import cache
from lsqlab.viz.course import routes
from lsqlab.viz.course.figure import figure
from lsqlab.viz.course.mathml import Node
from lsqlab.viz.course.steps import resolve, resolve_own, state_of
from lsqlab.viz.course.words import Words, walk
from lsqlab.viz.lessons import GROUPS, NAMES, OWN
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET, file_of, script
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol.wire import data_url
from lsqlab.viz.wording.overlay import USUAL, Wording, cached

Message = dict[str, Any]


def catalog(names: list[str], wording: Wording = USUAL) -> list[Message]:
    """These lessons' entries in the menu."""
    return [
        {
            "name": name,
            "group": wording.label(GROUPS[name]),
            "title": wording.notation.text(wording.text(("lessons", name, "title"), script(name).title)),
            "headline": wording.notation.text(
                wording.text(("lessons", name, "headline"), script(name).headline)
            ),
            "needs": script(name).needs,
            "questions": [step.id for step in script(name).article if step.answer],
            "takesData": DATA_PRESET in script(name).presets,
            "hasArticle": bool(script(name).article),
        }
        for name in NAMES
        if name in names
    ]


@cached
def describe(name: str, wording: Wording = USUAL) -> Message:
    """A lesson's figure and its numbered steps."""
    described = figure(name, wording)
    with within(file_of(name)):
        check_names("needs", script(name).needs, NAMES)
        return described | {"steps": resolve_own(name, wording.script(name).steps, "step", None, wording)}


@cached
def article(name: str, wording: Wording = USUAL) -> Message:
    """A lesson's reading, then its questions. Their answers take many frames, so a built-in one is kept."""
    if name in OWN:
        return _article(name, wording)
    key = name + wording.fingerprint
    return cache.find("articles", key) or cache.keep("articles", key, _article(name, wording))


def _article(name: str, wording: Wording) -> Message:
    words, met = wording.script(name), set[str]()
    figure(name)
    with within(file_of(name)):
        ids = [step.id for step in words.article if step.answer]
        if "" in ids or len(set(ids)) < len(ids):
            raise mistake("id", "each question needs one of its own, under which its answer is kept.")
        reading = resolve_own(name, words.reading, "reading", met, wording)
        questions = resolve_own(name, words.questions, "question", met, wording)
    title = wording.notation.text(words.article_title or words.headline)
    return {"title": title, "steps": reading + questions, "practice": len(reading) + 1}


def _shown_at(show: Step) -> Message:
    """A state of a figure or, for a step with an `id`, the place of that paragraph in its article."""
    if not show.id:
        return state_of(show, show.preset, show.set)
    ids = [step.id for step in script(show.lesson).reading]
    check_names("show.id", [show.id], ids)
    return {"lesson": show.lesson, "at": ids.index(show.id) + 1}


@cached
def glossary(wording: Wording = USUAL) -> Message:
    """A term's state is given as written: checking it would build its lesson. A test checks them all."""
    written = wording.glossary()
    words = Words((), met={wording.headword(term.name) for term in written.terms}, wording=wording)
    terms = {}
    for term in sorted(written.terms, key=lambda term: wording.headword(term.name).casefold()):
        with within(f"glossary.toml: {term.name}"):
            state = term.show and _shown_at(term.show)
            terms[wording.headword(term.name)] = {
                "text": words.blocks(term.text),
                "also": term.also,
                "state": state,
            }
    return {"terms": terms, "notation": _notations(written.notation, words)}


def _notations(text: str, words: Words) -> list[Node]:
    """The table of symbols. A notation rewrites the column of ours, and drops the remarks on that column."""
    if not words.wording.notation:
        return words.blocks(text)
    plain = Words((), words.met, wording=replace(words.wording, notation=USUAL.notation))
    tables = [node for node in plain.blocks(text) if node[0] == "table"]
    for row in (node for node in walk(tables) if node[0] == "tr"):
        row[3:4] = map(words.wording.notation.tree, row[3:4])
    return tables


def thumbnail(lesson: str) -> str:
    path = ASSETS / "thumbnails" / f"{lesson}.webp"
    return data_url(path.read_bytes(), "image/webp") if path.exists() else ""


@cached
def thumbnails(*names: str) -> Message:
    """Apart from the contents, whose figure should not wait for them."""
    return {"pictures": {name: thumbnail(name) for name in names}}


@cached
def contents(*names: str, wording: Wording = USUAL) -> Message:
    """The opening page of these lessons. Its figure is the first one's if the usual one is not among them."""
    page = wording.contents()
    step = (
        page.figure if page.figure.lesson in names else Step(names[0], caption=wording.script(names[0]).lead)
    )
    with within("contents.toml"):
        return {
            "title": wording.notation.text(page.title),
            "text": Words((), wording=wording).blocks(page.text),
            "steps": [resolve(step, wording=wording, of_course=True).step],
        }


def operations(wording: Wording = USUAL) -> dict[str, Callable[[Message], Message]]:
    return {
        "describe": lambda request: describe(request["lesson"], wording),
        "article": lambda request: article(request["lesson"], wording),
        "glossary": lambda request: glossary(wording),
        "contents": lambda request: contents(*NAMES, wording=wording),
        "thumbnails": lambda request: thumbnails(*NAMES),
        "routes": lambda request: routes.endings(routes.offered(NAMES), wording),
    }
