"""One lesson as a guest in a notebook or in somebody's own Panel app."""

import asyncio
from typing import Any

import param
from param.parameterized import resolve_ref, resolve_value, transform_reference

from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.page import bundle, wire
from lsqlab.viz.page.component import Page
from lsqlab.viz.page.hall import described_host
from lsqlab.viz.page.host import parse
from lsqlab.viz.page.source import Source


class View(Page):
    """Python holds the state here, so frames are answered in this process."""

    def __init__(
        self, name: str, given: Source | None, opening: dict[str, Any] | None, **layout: Any
    ) -> None:
        self._name, self._host, self._answering = name, described_host(given), False
        lesson = self.lesson
        mode = layout.setdefault("sizing_mode", None if "width" in layout else "stretch_width") or ""
        fill = layout.get("height") is not None or mode.endswith(("height", "both"))
        settings = bundle.settings([name], given) | {"guest": True, "opening": opening, "fill": fill}
        super().__init__(self._answer, self._read, settings=wire.dumps(settings), **{"margin": 0} | layout)
        lesson.param.watch(self._push, ["preset", *lesson.controls], precedence=2)

    @property
    def lesson(self) -> Lesson:
        """The lesson's parameters. Assigning to one repaints the page, and `results` follows them."""
        return self._host.lesson(self._name)

    def follow(self, values: dict[str, Any]) -> None:
        """Open with these values. A widget or parameter is linked both ways, and an expression one way."""
        sources = {name: transform_reference(value) for name, value in values.items()}
        now = {name: resolve_value(source) for name, source in sources.items()}
        self.lesson.apply(now.pop("preset", None), now)
        self.lesson.keep_results()
        for name, source in sources.items():
            _link(self.lesson, name, source)

    def _push(self, *_: param.parameterized.Event) -> None:
        if not self._answering:
            self._send_msg(wire.dumps(self._host.attempt(lambda: self._host.picture(self.lesson))))

    def _answer(self, text: str) -> str | None:
        request = parse(text)
        if "content" in request:
            return None
        self._answering = True
        try:
            return wire.dumps(self._host.answer(request))
        finally:
            self._answering = False

    async def _read(self, text: str) -> str:
        return await asyncio.to_thread(self._host.answer_text, text)


def _link(lesson: Lesson, name: str, source: Any) -> None:
    def take(*_: param.parameterized.Event) -> None:
        value = resolve_value(source)
        setattr(lesson, name, value if name == "preset" else lesson.clean({name: value})[name])

    def give(event: param.parameterized.Event) -> None:
        try:
            setattr(source.owner, source.name, event.new)
        except ValueError:
            return  # the widget does not offer that value, and stays where it is

    for parameter in resolve_ref(source):
        parameter.owner.param.watch(take, parameter.name)
    if isinstance(source, param.Parameter) and not source.constant:
        lesson.param.watch(give, name)
