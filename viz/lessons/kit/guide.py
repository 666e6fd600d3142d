"""The words that belong to no one lesson: the glossary, the contents page, and the routes."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from lsqlab.viz.lessons.kit.schema import Record, read, within
from lsqlab.viz.lessons.kit.step import Step

ROUTES = ("core", "statistics", "inverse", "robotics")


@dataclass(frozen=True)
class Term:
    name: str
    text: str
    also: list[str] = field(default_factory=list)
    show: Step | None = None


@dataclass(frozen=True)
class Glossary:
    notation: str
    terms: list[Term] = field(metadata={"each": "term"})


@dataclass(frozen=True)
class Contents:
    title: str
    text: str
    figure: Step


@dataclass(frozen=True)
class Route:
    """The lessons for one kind of course. It ends with a page of formulas and terms, and a mixed review."""

    title: str
    text: str
    lessons: list[str]
    summary: list[Step] = field(metadata={"each": "summary"})
    questions: list[Step] = field(metadata={"each": "question"})


def _load(kind: type[Record], name: str) -> Record:
    with within(name):
        return read(kind, tomllib.loads((Path(__file__).parents[1] / name).read_text(encoding="utf-8")))


@cache
def glossary() -> Glossary:
    return _load(Glossary, "glossary.toml")


@cache
def contents() -> Contents:
    return _load(Contents, "contents.toml")


@cache
def route(name: str) -> Route:
    return _load(Route, f"routes/{name}.toml")
