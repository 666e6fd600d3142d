"""The Panel components that carry messages between the page's scripts and a host in this process."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

import panel as pn
import param
from panel.custom import JSComponent
from panel.io.state import set_curdoc

from lsqlab.viz.data import BROWSER_LIMIT
from lsqlab.viz.page import bundle, wire

_LONGEST = 2 * BROWSER_LIMIT


class Channel(JSComponent):
    """Requests in, replies out, and nothing on screen. assets/served/channel.js is its other end."""

    news = param.String(doc="JSON of a changed lecture, or of a mistake in it")

    _esm = bundle.asset("served/announce.js")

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

    def _process_bokeh_event(self, doc: Any, event: Any) -> None:
        """Without Panel's busy indicator, which nothing here shows and which costs a fifth of each frame."""
        with set_curdoc(doc):
            self._process_event(event)

    def _handle_msg(self, data: Any) -> None:
        _send_without_delay()
        request = self._assemble(data) if isinstance(data, dict) else str(data)
        if request is None:
            return
        if (reply := self._at_once(request)) is not None:
            return self._send_msg(reply)

        async def later() -> None:
            self._send_msg(await self._aside(request))

        pn.state.execute(later)

    def _assemble(self, piece: dict[str, Any]) -> str | None:
        """A long request comes in pieces, each of which is acknowledged. The last gives the whole."""
        if piece.get("first"):
            self._pieces = []
        self._pieces.append(str(piece.get("text")))
        if sum(map(len, self._pieces)) > _LONGEST:
            reply, self._pieces = {"error": "That is too much to send to the server."}, []
        elif piece.get("last"):
            whole, self._pieces = "".join(self._pieces), []
            return whole
        else:
            reply = {}
        self._send_msg(wire.dumps(reply | {"id": piece.get("id")}))
        return None


class Page(Channel):
    """A channel that brings the page's scripts with it, and shows the page where it stands."""

    settings = param.String(doc="JSON for the page to start from")

    _esm = bundle.asset("served/component.js")
    _importmap: ClassVar = {
        "imports": {
            name: bundle.data_url(text.encode(), "text/javascript")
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
