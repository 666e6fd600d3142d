"""Writes docs/lessons.md from the lessons themselves: `make reference`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from lsqlab.viz.course.figure import plots
from lsqlab.viz.lessons import GROUPS, NAMES, create, folder
from lsqlab.viz.lessons.kit.controls import HUGE, Choice, Control, Slider
from lsqlab.viz.lessons.kit.schema import check_names, parse_toml, read, within
from lsqlab.viz.lessons.kit.script import DATA_PRESET, Preset, script
from lsqlab.viz.sources import ABOUT

PAGE = Path(__file__).parents[1] / "docs/lessons.md"
INTRODUCTION = """\
<!-- `make reference` writes this page. Change a lesson's own files, such as its about.toml, and run that. -->

# The lessons

To open a lesson in a state of your choice, find its names below. [Links](links.md),
[lectures](courses.md), `--set` and `view` all use the same ones. This address opens `line` on three points,
with λ = 2 and the residuals drawn as squares:

```text
lsqlab.html#lesson=line&preset=three-points&lam=2&layers=squares
```

A **preset** is an example, and the first is the default. A **control** is a value that you can change, and
its default holds unless the preset sets another. A plain export offers one or two controls for each preset;
a served page or a live export offers them all. A **view** is an arrangement of **plots**. A **layer** is
something more to show, and a **readout** is a number beside the figure.
"""
USUAL_CONTROLS = {
    "lam": "At 0 there is no penalty.",
    "draw": "Which draw of the noise is used. Each number gives another, of the same size.",
    "points": "The data, which you can drag, add and remove.",
    "turn": "Moves the viewpoint around the 3-D plot.",
}
"""For a lesson that says nothing else about them."""


@dataclass(frozen=True)
class About:
    """A lesson's about.toml: a sentence or two for each name, which follow its label in the manual."""

    presets: dict[str, str] = field(default_factory=dict)
    controls: dict[str, str] = field(default_factory=dict)
    layers: dict[str, str] = field(default_factory=dict)
    readouts: dict[str, str] = field(default_factory=dict)


def about(name: str) -> About:
    """The file is optional, but it may name only what the lesson has."""
    path, words = folder(name) / ABOUT, script(name)
    with within(f"{folder(name).name}/{ABOUT}"):
        found = read(About, parse_toml(path.read_text(encoding="utf-8"))) if path.exists() else About()
        check_names("presets", found.presets, words.presets)
        check_names("controls", found.controls, create(name).controls)
        check_names("layers", found.layers, words.layers)
        check_names("readouts", found.readouts, [row.name for row in words.readouts])
    return found


def _codes(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def prose(text: str) -> str:
    """Without the page's colours."""
    return re.sub(r"\[([^]]+)\]\([\w-]+\)", r"\1", text)


def _table(headings: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [
        " | ".join([f"`{name}`", *(" ".join(cell.replace("|", r"\|").split()) for cell in cells)])
        for name, *cells in rows
    ]
    rule = "|---" * len(headings.split("|")) + "|"
    return "\n".join([f"| {headings} |", rule, *(f"| {line} |" for line in lines)]) if lines else ""


def _value(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool | str) else f"{value:.15g}"


def _settings(preset: Preset) -> str:
    values = preset.set.items()
    return _codes(key if isinstance(value, list) else f"{key}={_value(value)}" for key, value in values)


def _values(control: Control) -> str:
    if isinstance(control, Choice):
        return "; ".join(f"`{word}`: {title}" for title, word in control.get_range().items())
    if isinstance(control, Slider) and control.bounds and control.bounds[1] == HUGE:
        return f"{control.bounds[0]:g} or more"
    return control.wanted.removeprefix("a number from ").replace("1e+06", "1000000")


def _default(control: Control) -> str:
    return "" if isinstance(control.default, tuple) else _value(control.default)


def _section(name: str) -> Iterator[str]:
    words, controls, meaning = script(name), create(name).controls, about(name)
    yield f"### `{name}`"
    yield f"**{words.title}: {words.headline}.**"
    yield f"![The first screen of {words.title}](../assets/thumbnails/{name}.webp)"
    presets = {DATA_PRESET: "The same lesson on [a file or table of yours](data.md)."} | meaning.presets
    yield _table(
        "Preset | On the page | Meaning | Sets | A plain export offers",
        (
            (
                key,
                each.title,
                presets.get(key) or prose(each.lead or words.lead),
                _settings(each),
                _codes(each.tabulate),
            )
            for key, each in words.presets.items()
        ),
    )
    yield _table(
        "Control | On the page | Meaning | Values | Default",
        (
            (
                key,
                f"{each.label} ({each.doc})" if each.doc and key != "draw" else str(each.label),
                (USUAL_CONTROLS | meaning.controls).get(key, ""),
                _values(each),
                _default(each),
            )
            for key, each in controls.items()
        ),
    )
    yield _table(
        "View | On the page | Shows the plots | For the presets",
        (
            (key, each.title, _codes(each.plots), _codes(each.presets or ()) or "all")
            for key, each in words.views.items()
        ),
    )
    yield _table("Plot | Meaning", ((plot.name, plot.details["about"]) for plot in plots(name)))
    yield _table(
        "Layer | On the page | Meaning",
        ((key, each.title, meaning.layers.get(key, "")) for key, each in words.layers.items()),
    )
    yield _table(
        "Readout | On the page | Meaning",
        ((row.name, row.label, meaning.readouts.get(row.name, "")) for row in words.readouts),
    )


def reference() -> str:
    index = (f"| [`{name}`](#{name}) | {script(name).headline} |" for name in NAMES)
    blocks = [INTRODUCTION.rstrip(), "\n".join(["| Lesson | What it shows |", "|---|---|", *index])]
    for group, names in groupby(NAMES, GROUPS.__getitem__):
        blocks += [f"## {group}", *(block for name in names for block in _section(name) if block)]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
