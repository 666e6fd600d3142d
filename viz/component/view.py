"""One lesson as a guest in a notebook or in somebody's own Panel app."""

import asyncio
import warnings
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import fields
from typing import Any

import param
from panel.viewable import Layoutable
from param.parameterized import batch_call_watchers, resolve_ref, resolve_value, transform_reference

from lsqlab.core.errors import InputError
from lsqlab.viz import bundle
from lsqlab.viz.component.channel import Page
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.data.dataset import ROLES
from lsqlab.viz.data.options import Options
from lsqlab.viz.lessons import create
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import dumps, parse
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.server.dispatcher import described_host
from lsqlab.viz.wording.choose import choose

_LISTS = ("layers", "plots", "controls", "readouts", "hide")


def _taken(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


def _source(name: str, data: Any, options: dict[str, Any], controls: Collection[str]) -> Source | None:
    """`sigma_x` and others are controls as well as roles. As a role, each is a column's name."""
    keys = [*ROLES, *(field.name for field in fields(Options))]
    described = _taken(
        options, [key for key in keys if key not in controls or isinstance(options.get(key), str)]
    )
    if data is None:
        for key in described:
            raise InputError(f"{key}={described[key]!r:.40} describes data: give some with data=.")
        return None
    if DATA_PRESET not in script(name).presets:
        raise InputError(f"{name} takes no data of your own.")
    return Source.of(data, **described)


def _look(options: dict[str, Any]) -> dict[str, Any]:
    lists = {key: names for key, names in _taken(options, _LISTS).items() if names is not None}
    lists = {key: names.split(",") if isinstance(names, str) else list(names) for key, names in lists.items()}
    return lists | _taken(options, ["view"])


class View(Page):
    """Python holds the state here, so frames are answered in this process. `lsqlab.viz.view` makes one."""

    def __init__(self, name: str, data: Any, options: dict[str, Any]) -> None:
        controls = create(name).controls
        given, look = _source(name, data, options, controls), _look(options)
        asked = _taken(options, [key for key in ("notation", "language", "words") if key not in controls])
        wording = choose(asked.get("notation"), asked.get("language"), asked.get("words"), warnings.warn)
        layout = _taken(options, [key for key in Layoutable.param if key not in controls])
        self._name, self._host, self._answering = name, described_host(given, wording), False

        lesson, sources = self.lesson, {key: transform_reference(value) for key, value in options.items()}
        values = {key: resolve_value(source) for key, source in sources.items()}
        lesson.apply(values.pop("preset", None), values)
        lesson.keep_results()
        step = Step(name, preset=lesson.preset, set={key: getattr(lesson, key) for key in values}, **look)

        mode = layout.setdefault("sizing_mode", None if layout.get("width") else "stretch_width") or ""
        fill = layout.get("height") is not None or mode.endswith(("height", "both"))
        settings = bundle.settings([name], given, None, resolve(step, given).step, wording=wording) | {
            "guest": True,
            "fill": fill,
        }
        super().__init__(self._answer, self._read, settings=wire.dumps(settings), **{"margin": 0} | layout)
        lesson.param.watch(self._push, ["preset", *controls], precedence=2)
        for key, source in sources.items():
            _link(lesson, key, source)

    @property
    def lesson(self) -> Lesson:
        """The lesson's parameters. Assigning to one repaints the page, and `results` follows them."""
        return self._host.lesson(self._name)

    def _push(self, *_: param.parameterized.Event) -> None:
        if not self._answering:
            self.announce(self._host.attempt(lambda: self._host.picture(self.lesson)))

    def _answer(self, text: str) -> str | None:
        request = parse(text)
        if request.get("op") == "read":
            return None
        self._answering = True
        try:
            return dumps(self._host.answer(request))
        finally:
            self._answering = False

    async def _read(self, text: str) -> str:
        return await asyncio.to_thread(self._host.answer_text, text)


def _link(lesson: Lesson, name: str, source: Any) -> None:
    """A widget or a parameter is linked both ways, an expression one way, and a plain value not at all."""

    def take(*_: param.parameterized.Event) -> None:
        value = resolve_value(source)
        setattr(lesson, name, value if name == "preset" else lesson.clean({name: value})[name])

    def give(event: param.parameterized.Event) -> None:
        # A widget that does not offer the value stays where it is. Its watchers run after the
        # batch, so that their own errors are not swallowed.
        with batch_call_watchers(source.owner), suppress(ValueError):
            setattr(source.owner, source.name, event.new)

    for parameter in resolve_ref(source):
        parameter.owner.param.watch(take, parameter.name)
    if isinstance(source, param.Parameter) and not source.constant:
        lesson.param.watch(give, name)
