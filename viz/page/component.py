"""The Panel component: carries messages between the shared page and a host in this process."""

import asyncio
from functools import partial
from typing import Any, ClassVar

import panel as pn
import param
from panel.custom import JSComponent
from panel.io.state import set_curdoc

from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.page import bundle, wire
from lsqlab.viz.page.describe import describe
from lsqlab.viz.page.host import Host, parse
from lsqlab.viz.page.source import Source

_LARGE = 500_000  # cells


class Page(JSComponent):
    """All the lessons, with their state in the address; or, given `only`, that one as a guest in a page."""

    settings = param.String(doc="JSON for the page to start from")

    _esm = bundle.asset("served/component.js")
    _importmap: ClassVar = {
        "imports": {
            name: bundle.data_url(text.encode(), "text/javascript")
            for name, text in bundle.modules("page", "plot").items()
        }
    }

    def __init__(
        self,
        only: str | None = None,
        given: Source | None = None,
        lecture: dict[str, Any] | None = None,
    ) -> None:
        settings = bundle.settings([only] if only else NAMES, given, lecture) | {"guest": only is not None}
        super().__init__(settings=wire.dumps(settings), sizing_mode="stretch_width", margin=0)
        self._host = Host(given)
        self._host.operations["describe"] = lambda request: describe(request["lesson"])
        self._answering = False
        self._hosts_a_hall, self._one_at_a_time = only is None, asyncio.Lock()
        self._name = only or NAMES[0]
        if only:
            self.lesson.param.watch(self._push, ["preset", *self.lesson.controls])

    @property
    def lesson(self) -> Lesson:
        """The parameters of a view's lesson. Assigning to one repaints the page."""
        return self._host.lesson(self._name)

    def _push(self, *_: param.parameterized.Event) -> None:
        if not self._answering:
            self._send_msg(wire.dumps(self._host.attempt(lambda: self._host.picture(self.lesson))))

    def _process_bokeh_event(self, doc: Any, event: Any) -> None:
        """Without Panel's busy indicator, which nothing here shows and which costs a fifth of each frame."""
        with set_curdoc(doc):
            self._process_event(event)

    def _handle_msg(self, data: Any) -> None:
        request = parse(data)
        large = self._hosts_a_hall and request.get("data") and self._host.uploads.most_cells > _LARGE
        if large or request.get("op") == "read":
            pn.state.execute(partial(self._answer_aside, request))
        else:
            self._send_msg(self._answer(request))

    async def _answer_aside(self, request: dict[str, Any]) -> None:
        """Reading or fitting a large file can take seconds, and other visitors must not wait for it."""
        async with self._one_at_a_time:
            self._send_msg(await asyncio.to_thread(self._answer, request))

    def _answer(self, request: dict[str, Any]) -> str:
        self._answering = True
        try:
            return wire.dumps(self._host.answer(request))
        finally:
            self._answering = False
