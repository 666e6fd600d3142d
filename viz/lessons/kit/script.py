"""A lesson's `lesson.toml`: its presets, views, layers and words."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from lsqlab.core.errors import InputError
from lsqlab.viz.lessons import folder
from lsqlab.viz.lessons.kit.schema import check_names, mistake, parse_toml, read, within
from lsqlab.viz.lessons.kit.step import Step

DATA_PRESET = "data"


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    role: str = "data"
    when: str = ""
    more: bool = False
    optional: bool = False
    """Whether its row is left out, in place of a dash, while the frame has no such readout."""
    rounds: list[str] = field(default_factory=list)
    """The readouts that it shows with fewer digits. It takes their place, except in a question."""


@dataclass(frozen=True)
class Preset:
    title: str
    tabulate: list[str]
    set: dict[str, Any] = field(default_factory=dict)
    also: list[str] = field(default_factory=list)
    drag: str = ""
    view: str | None = None
    layers: list[str] | None = None
    lead: str = ""
    plain_lead: str = ""
    several_x: bool = False


@dataclass(frozen=True)
class Grid:
    """Rows of plot names, as in CSS grid areas, with the columns' and rows' shares."""

    layout: list[str]
    widths: list[float] | None = None
    heights: list[float] | None = None

    @property
    def plots(self) -> list[str]:
        return list(dict.fromkeys(" ".join(self.layout).split()))


@dataclass(frozen=True)
class View(Grid):
    title: str = ""
    presets: list[str] | None = None
    upright: Grid | None = None


@dataclass(frozen=True)
class Layer:
    title: str
    on: bool = False
    live: bool = False
    when: str = ""


@dataclass(frozen=True)
class Equation:
    tex: str
    when: str = ""
    more: bool = False


@dataclass(frozen=True)
class DerivationLine:
    why: str
    tex: str = ""
    numbers: str = ""


@dataclass(frozen=True)
class Script:
    title: str
    headline: str
    lead: str
    readouts: list[Readout] = field(metadata={"each": "readout"})
    presets: dict[str, Preset]
    views: dict[str, View]
    plain_lead: str = ""
    article_title: str = ""
    needs: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    when: dict[str, str] = field(default_factory=dict)
    layers: dict[str, Layer] = field(default_factory=dict)
    equations: list[Equation] = field(default_factory=list, metadata={"each": "equation"})
    derivation: list[DerivationLine] = field(default_factory=list, metadata={"each": "derivation line"})
    steps: list[Step] = field(default_factory=list, metadata={"each": "step"})
    reading: list[Step] = field(default_factory=list, metadata={"each": "reading"})
    questions: list[Step] = field(default_factory=list, metadata={"each": "question"})

    def __post_init__(self) -> None:
        for key in ("presets", "views"):
            if not getattr(self, key).keys() - {DATA_PRESET}:
                raise mistake(key, "there must be at least one.")
        for name, view in self.views.items():
            check_names(f"views.{name}.presets", view.presets, self.presets)
        for name, preset in self.presets.items():
            if not self.views_of(name):
                raise mistake(f"presets.{name}", "no view suits it.")
            if len(preset.tabulate) not in (1, 2):
                raise mistake(f"presets.{name}.tabulate", "name one or two controls.")
            check_names(f"presets.{name}.view", [preset.view] if preset.view else [], self.views_of(name))
            check_names(f"presets.{name}.layers", preset.layers, self.layers)

    def views_of(self, preset: str) -> list[str]:
        """The views that suit a preset."""
        return [name for name, view in self.views.items() if view.presets is None or preset in view.presets]

    def usual_view(self, preset: str) -> str:
        return self.presets[preset].view or self.views_of(preset)[0]

    def usual_layers(self, preset: str) -> list[str]:
        own = self.presets[preset].layers
        return [name for name, layer in self.layers.items() if layer.on] if own is None else own

    @property
    def article(self) -> list[Step]:
        return [*self.reading, *self.questions]


def file_of(name: str) -> str:
    """How messages name a lesson's file."""
    return f"{folder(name).name}/lesson.toml"


@cache
def script(name: str) -> Script:
    """The checked file. It is shared between visitors, so nothing may change it."""
    text = (folder(name) / "lesson.toml").read_bytes()
    with within(file_of(name)):
        try:
            return read(Script, parse_toml(text.decode("utf-8-sig")))
        except UnicodeDecodeError:
            raise InputError("this file is not UTF-8. Save it again with that encoding.") from None
