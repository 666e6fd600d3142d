"""The routes that a page offers, and the summary and review that end each one."""

from collections.abc import Collection, Iterator
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.lessons.kit import guide
from lsqlab.viz.lessons.kit.schema import within
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.wording.overlay import USUAL, Wording, cached

Message = dict[str, Any]


def lessons_on(route: str, names: Collection[str]) -> list[str]:
    """Those of the route's lessons that a page has, in the route's order."""
    return [name for name in guide.route(route).lessons if name in names]


def offered(names: Collection[str], chosen: str | None = None) -> list[str]:
    """The route that the page opens on, and any that it has most of."""
    return [
        route
        for route in guide.ROUTES
        if route == chosen or 2 * len(lessons_on(route, names)) > len(guide.route(route).lessons)
    ]


def _needs(name: str, earlier: list[str]) -> Iterator[str]:
    """A lesson that the route leaves out gives way to those that it builds on."""
    for each in script(name).needs:
        yield from [each] if each in earlier else _needs(each, earlier)


def menu(route: str, catalog: list[Message], wording: Wording = USUAL) -> Message:
    """A route as the menu and the contents show it, with its own entry for each lesson of the catalog."""
    words, entries = wording.route(route), {entry["name"]: entry for entry in catalog}
    title, names = wording.notation.text(words.title), lessons_on(route, entries)
    return {
        "name": route,
        "title": title,
        "text": wording.notation.text(words.text),
        "lessons": [
            entries[name] | {"group": title, "needs": [*dict.fromkeys(_needs(name, names[:place]))]}
            for place, name in enumerate(names)
        ],
        "questions": [step.id for step in words.questions],
    }


@cached
def ending(route: str, wording: Wording = USUAL) -> Message:
    """The steps of a route's summary and of its review."""

    def played(steps: list[Step]) -> Iterator[Message]:
        met = set[str]()
        for step in steps:
            with within(f"routes/{route}.toml: {step.id}"):
                result = resolve(step, met=met, wording=wording, of_course=True)
                for warning in result.warnings:
                    raise InputError(warning)
            yield result.step

    words = wording.route(route)
    return {"summary": [*played(words.summary)], "review": [*played(words.questions)]}


def endings(routes: Collection[str], wording: Wording = USUAL) -> Message:
    return {"endings": {route: ending(route, wording) for route in routes}}
