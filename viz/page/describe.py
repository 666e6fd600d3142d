"""Everything the page needs to build a lesson, made once a process."""

from functools import cache
from importlib import import_module
from typing import Any

from bokeh.document import Document

from lsqlab.viz.lessons import GROUPS, create, package
from lsqlab.viz.lessons.kit.plot import Plot
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from lsqlab.viz.page.mathml import typeset
from lsqlab.viz.page.steps import resolve

_AS_WRITTEN = ("title", "headline", "lead", "views", "layers", "readouts")


def catalog(names: list[str]) -> list[dict[str, Any]]:
    """These lessons' entries in the navigation."""
    return [
        {
            "name": name,
            "group": group,
            "title": script(name)["title"],
            "headline": script(name)["headline"],
            "takesData": DATA_PRESET in script(name)["presets"],
        }
        for group, members in GROUPS.items()
        for name in members
        if name in names
    ]


def plots(name: str) -> list[Plot]:
    """A fresh copy of a lesson's Bokeh plots."""
    return import_module(f"{package(name)}.figure").plots()


def _document(plot: Plot) -> Any:
    document = Document()
    document.config.notifications = None
    document.add_root(plot.model)
    return document.to_json(deferred=False) | {"defs": []}


@cache
def describe(name: str) -> dict[str, Any]:
    """The plots go out as documents of their own, so a visit builds no Bokeh models on the server."""
    words, lesson = script(name), create(name)
    return {key: words[key] for key in _AS_WRITTEN} | {
        "name": name,
        "controls": {
            key: {"label": control.label, "doc": control.doc, "when": words.get("when", {}).get(key)}
            | control.details()
            for key, control in lesson.controls.items()
        },
        "presets": {
            key: {field: value for field, value in preset.items() if field != "set"}
            for key, preset in words["presets"].items()
        },
        "plots": {plot.name: plot.details | {"document": _document(plot)} for plot in plots(name)},
        "equations": [
            {"math": typeset(item["tex"]), "when": item.get("when")} for item in words["equations"]
        ],
        "steps": [resolve(name, step) for step in words["steps"]],
        "questions": [{"id": question["id"]} | resolve(name, question) for question in words["questions"]],
        "derivation": [
            {"math": typeset(part.strip("$"))} if part.startswith("$") else {"text": part}
            for part in words["derivation"]
        ],
    }
