"""What the page needs to draw a lesson: its controls, plots and equations, checked against one another."""

import re
from collections.abc import Callable
from dataclasses import asdict
from importlib import import_module
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.course.words import Words, math
from lsqlab.viz.lessons import create, folder, package
from lsqlab.viz.lessons.kit.controls import Choice, Points, Slider, Switch
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.log_axes import log_columns
from lsqlab.viz.lessons.kit.marks import ROLES
from lsqlab.viz.lessons.kit.schema import check_names, mistake, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET, Grid, Script, file_of
from lsqlab.viz.wording.overlay import USUAL, Wording, cached

ADDRESS_KEYS = (
    *("lesson", "preset", "view", "layers", "plots", "controls", "readouts", "hide", "reveal"),
    *("step", "read", "at", "theme", "embed", "present"),
)
_LABELS = ("label", "doc", "title", "about", "zTitle", "away", "pin")


def plots(name: str) -> list[Any]:
    """A fresh copy of a lesson's plots."""
    return import_module(f"{package(name)}.figure").plots()


def _check_grid(key: str, grid: Grid, known: list[str]) -> None:
    check_names(f"{key}.layout", grid.plots, known)
    across = {len(row.split()) for row in grid.layout}
    if len(across) != 1:
        raise mistake(f"{key}.layout", "every row must name equally many cells.")
    for side, shares, count in (
        ("widths", grid.widths, min(across)),
        ("heights", grid.heights, len(grid.layout)),
    ):
        if shares is not None and len(shares) != count:
            raise mistake(f"{key}.{side}", f"must have {count} numbers.")


def _check(words: Script, lesson: Lesson, plot_names: list[str]) -> None:
    controls = lesson.controls
    conditions = {f"when.{name}": condition for name, condition in words.when.items()}
    conditions |= {f"layers.{name}.when": layer.when for name, layer in words.layers.items()}
    conditions |= {f"readouts.{row.name}.when": row.when for row in words.readouts}
    conditions |= {f"equations.{i}.when": item.when for i, item in enumerate(words.equations, 1)}
    for key, condition in conditions.items():
        named = re.findall(r"(?:^|[ |])!?([^ |=!]+)", condition)
        check_names(key, named, [*words.views, *words.presets, *words.layers, *controls])
    check_names("when", words.when, controls)
    for row in words.readouts:
        check_names(f"readouts.{row.name}.role", [row.role], ROLES)
        check_names(f"readouts.{row.name}.rounds", row.rounds, [other.name for other in words.readouts])
    for name, view in words.views.items():
        _check_grid(f"views.{name}", view, plot_names)
        if view.upright:
            _check_grid(f"views.{name}.upright", view.upright, plot_names)
    stepped = [key for key, each in controls.items() if isinstance(each, Slider | Choice | Switch)]
    handles = [key for key, each in controls.items() if isinstance(each, Points)]
    for name, preset in words.presets.items():
        check_names(f"presets.{name}.tabulate", preset.tabulate, stepped)
        check_names(f"presets.{name}.also", preset.also, controls)
        check_names(f"presets.{name}.drag", [preset.drag] if preset.drag else [], handles)


def relabelled(value: Any, change: Callable[[str], Any], key: str = "") -> Any:
    """Controls or plots, as they are described for the page, with each of their labels changed."""
    if isinstance(value, str):
        return change(value) if key in _LABELS and value else value
    if isinstance(value, dict):
        return {name: relabelled(item, change, name) for name, item in value.items()}
    if key == "options":
        return [[word, change(title)] for word, title in value]
    return [relabelled(item, change, key) for item in value] if isinstance(value, list | tuple) else value


def _preset(words: Script, name: str, wording: Wording) -> dict[str, Any]:
    preset = words.presets[name]
    lead = preset.lead or words.lead
    plain_lead = preset.plain_lead or preset.lead or words.plain_lead or lead
    return {
        "title": wording.notation.text(preset.title),
        "tabulate": preset.tabulate,
        "also": preset.also,
        "views": words.views_of(name),
        "view": words.usual_view(name),
        "layers": words.usual_layers(name),
        "lead": Words(wording=wording).plain(lead),
        "plainLead": Words(wording=wording).plain(plain_lead),
    }


@cached
def figure(name: str, wording: Wording = USUAL) -> dict[str, Any]:
    """The plots go out as documents of their own, so a visit builds no Bokeh models on the server."""
    words, notated = wording.script(name), wording.notation.text
    with within(file_of(name)):
        for key, preset in words.presets.items():
            with within(f"key 'presets.{key}.set'"):
                create(name, preset=None if key == DATA_PRESET else key).clean(preset.set)
    lesson = create(name)
    for key in lesson.controls.keys() & ADDRESS_KEYS:
        raise InputError(f"{folder(name).name}/model.py: links use {key!r}. Rename that control.")
    panes = lesson.cached_scene().panes
    with within(f"{folder(name).name}/figure.py"):
        conditions = [*words.layers, *words.views, *words.presets]
        drawn = {
            plot.name: plot.describe(conditions, lesson.controls, log_columns(panes.get(plot.name)))
            for plot in plots(name)
        }
    with within(file_of(name)):
        _check(words, lesson, list(drawn))
        with within("key 'equations'"):
            equations = [
                {"math": math(each.tex, wording), "when": each.when, "more": each.more}
                for each in words.equations
            ]
    controls = {
        key: {"label": control.label, "doc": control.doc, "rule": control.rule, "when": words.when.get(key)}
        | control.details()
        for key, control in lesson.controls.items()
    }
    return {
        "name": name,
        "title": notated(words.title),
        "headline": notated(words.headline),
        "controls": relabelled(controls, wording.label),
        "presets": {key: _preset(words, key, wording) for key in words.presets},
        "views": {key: relabelled(asdict(view), notated) for key, view in words.views.items()},
        "layers": {key: relabelled(asdict(layer), notated) for key, layer in words.layers.items()},
        "readouts": [relabelled(asdict(row), notated) for row in words.readouts],
        "given": words.given,
        "savesCsv": type(lesson).columns is not Lesson.columns,
        "plots": relabelled(drawn, wording.label),
        "equations": equations,
    }
