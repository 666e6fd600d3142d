"""The words that a state of a lesson puts on a wide screen, without a browser."""

import re

from lsqlab.viz.course.figure import figure
from lsqlab.viz.lessons import create


def words_on_screen(step):
    """Its headline, caption, plots and main readouts, and the names of its example, views and layers."""
    lesson = create(step.lesson, preset=step.preset, **step.set)
    script, frame, preset = lesson.script, lesson.frame(), lesson.preset
    view = step.view or script.usual_view(preset)
    layers = script.usual_layers(preset) if step.layers is None else step.layers
    settings = {f"{name}={value}".lower().removesuffix("=true") for name, value in lesson.values().items()}
    on = {preset, view, *layers, *settings}

    def holds(condition):
        return all(
            bool(on & set(each.lstrip("!").split("|"))) != (each[0] == "!") for each in condition.split()
        )

    words = [script.headline, script.presets[preset].title, script.presets[preset].lead or script.lead]
    words += [row.label for row in script.readouts if holds(row.when) and not row.more]
    words += [script.layers[name].title for name in layers if holds(script.layers[name].when)]
    words += [script.views[view].title] * (len(script.views_of(preset)) > 1)
    for name in script.views[view].plots:
        plot, pane = figure(step.lesson)["plots"][name], lesson.cached_scene().panes[name]
        words += [plot["title"], pane.x.title, pane.y.title]
        for mark in plot["marks"]:
            drawn = mark["name"] in frame.marks or "fixed" in mark or "corner" in mark
            if drawn and holds(mark.get("layer", "")) and not (mark.get("ghost") or mark["quiet"]):
                words.append(str(mark.get("label", "")))
    text = " | ".join(words)
    return re.sub(r"\{(\w+)\}", lambda slot: frame.readouts.get(slot[1], ""), as_read(text))


def as_read(text):
    """Without the names of colours, and the marks of emphasis."""
    return re.sub(r"\]\(\w+\)|[\[*]", "", text).replace("\n", " ")
