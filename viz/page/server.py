"""The served page, and the server that `lsqlab serve` runs."""

from typing import Any

import panel as pn
from bokeh.server.views.ws import WSHandler

from lsqlab.viz.page import bundle
from lsqlab.viz.page.component import Page
from lsqlab.viz.page.source import Source

_open_socket = WSHandler.open


def _open_without_delay(handler: WSHandler, *args: Any, **kwargs: Any) -> Any:
    """Bokeh sends a message in three small writes, and Nagle's algorithm would hold the last for 40 ms."""
    handler.set_nodelay(True)
    return _open_socket(handler, *args, **kwargs)


WSHandler.open = _open_without_delay  # type: ignore[method-assign]

_TEMPLATE = bundle.asset("served/page.html")


def application(given: Source | None = None, lecture: dict[str, Any] | None = None) -> Page:
    """One visitor's page."""
    if document := pn.state.curdoc:
        document.template = _TEMPLATE  # type: ignore[assignment]  # Panel takes a string
    return Page(given=given, lecture=lecture)
