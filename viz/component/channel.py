"""The Panel components that carry messages between the page's scripts and a host in this process."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar

import bokeh
import panel as pn
import param
from panel.custom import JSComponent
from panel.io.state import set_curdoc

from lsqlab.viz import bundle
from lsqlab.viz.data import BROWSER_LIMIT
from lsqlab.viz.protocol import wire

_LONGEST = 2 * BROWSER_LIMIT
_SECONDS_A_PIECE = 0.015

IS_TESTED = pn.__version__.startswith(("1.8.", "1.9.")) and bokeh.__version__.startswith(
    ("3.7.", "3.8.", "3.9.")
)
"""Whether to use two private interfaces that save time. Everything works without them."""


class Channel(JSComponent):
    """Requests in, replies out, and nothing on screen. assets/served/channel.js is its other end."""

    _esm = bundle.asset("served/announce.js")
    _next_piece: ClassVar[float] = 0

    def __init__(
        self,
        at_once: Callable[[str], str | None],
        aside: Callable[[str], Awaitable[str]],
        **params: Any,
    ) -> None:
        """`at_once` gives the reply to a request, or None to leave it to `aside`."""
        super().__init__(**params)
        self._at_once, self._aside = at_once, aside
        self._pieces: list[str] = []

    def announce(self, message: dict[str, Any]) -> None:
        """Send something that the page has not asked for."""
        self._send_msg(wire.dumps(message))

    if IS_TESTED:

        def _process_bokeh_event(self, doc: Any, event: Any) -> None:
            """Without Panel's busy indicator, which nothing here shows and which costs a fifth of a frame."""
            with set_curdoc(doc):
                self._process_event(event)

    def _handle_msg(self, data: Any) -> None:
        if IS_TESTED:
            _send_without_delay()
        if not isinstance(data, dict):
            return self._take(str(data))
        if data.get("first"):
            self._pieces = []
        self._pieces.append(str(data.get("text")))
        if sum(map(len, self._pieces)) > _LONGEST:
            self._pieces = []
            self._send_msg(
                wire.dumps({"error": "That is too much to send to the server.", "id": data.get("id")})
            )
        elif data.get("last"):
            whole, self._pieces = "".join(self._pieces), []
            self._take(whole)
        else:
            pn.state.execute(partial(self._ask_for_more, data.get("id")))

    def _take(self, request: str) -> None:
        if (reply := self._at_once(request)) is None:
            pn.state.execute(partial(self._answer_later, request))
        else:
            self._send_msg(reply)

    async def _answer_later(self, request: str) -> None:
        self._send_msg(await self._aside(request))

    async def _ask_for_more(self, ticket: Any) -> None:
        """Long requests come in pieces. All senders share one pace, which leaves the loop mostly free."""
        now = time.monotonic()
        turn = max(now, Channel._next_piece)
        Channel._next_piece = turn + _SECONDS_A_PIECE
        await asyncio.sleep(turn - now)
        self._send_msg(wire.dumps({"id": ticket}))


class Page(Channel):
    """A channel that brings the page's scripts with it, and shows the page where it stands."""

    settings = param.String(doc="JSON for the page to start from")

    _esm = bundle.asset("served/component.js")
    _importmap: ClassVar = {
        "imports": {
            name: wire.data_url(text.encode(), "text/javascript")
            for name, text in bundle.modules("served").items()
        }
    }


def _send_without_delay() -> None:
    """Bokeh sends a message in three small writes, and Nagle's algorithm would hold the last for 40 ms.

    Only the sockets of the session that is asking are touched.
    """
    session = getattr(getattr(pn.state.curdoc, "session_context", None), "session", None)
    for connection in getattr(session, "_subscribed_connections", ()):
        if getattr(connection._socket, "ws_connection", None):
            connection._socket.set_nodelay(True)
