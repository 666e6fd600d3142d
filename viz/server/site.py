"""The page for `lsqlab serve`, which paints before its socket is open, and the one for `panel serve`."""

import secrets
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakSet

import panel as pn
from bokeh.server.util import check_allowlist
from jinja2 import Environment, Template
from tornado.web import HTTPError, RequestHandler

from lsqlab.viz import bundle, cache
from lsqlab.viz.component.channel import Channel, Page
from lsqlab.viz.course.steps import resolve
from lsqlab.viz.lessons import NAMES, OWN
from lsqlab.viz.lessons.kit.step import Step
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import parse
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.server import lecture_files, scripts, table_files
from lsqlab.viz.server.credentials import withhold_from_session, without_credentials
from lsqlab.viz.server.dispatcher import LONG, Dispatcher, Session
from lsqlab.viz.server.watcher import Watcher
from lsqlab.viz.wording.overlay import USUAL, Wording


@lru_cache
def _template() -> Template:
    return Environment().from_string(bundle.asset("served/page.html"))


def _open_session(dispatcher: Dispatcher, **template_variables: Any) -> Session:
    """A session for as long as the present session lasts."""
    session = Session(dispatcher)
    if document := pn.state.curdoc:
        document.template = _template()
        document.template_variables.update(template_variables, without_credentials=without_credentials)
        document.on_session_destroyed(lambda context: session.leave())
    return session


@lru_cache
def _shared_dispatcher() -> Dispatcher:
    dispatcher = Dispatcher()
    dispatcher.start()
    return dispatcher


def application() -> Page:
    """One visitor's page under a Panel server that is not ours, and so has no routes of ours."""
    session = _open_session(_shared_dispatcher())
    if context := pn.state.curdoc and pn.state.curdoc.session_context:
        withhold_from_session(context)
    settings = wire.dumps(bundle.settings(NAMES))
    return Page(
        session.answer_at_once, session.answer_aside, settings=settings, sizing_mode="stretch_width", margin=0
    )


class Site:
    """Everything that `lsqlab serve` serves."""

    def __init__(
        self,
        given: Source | None,
        followed: Watcher | None,
        wording: Wording = USUAL,
        route: str | None = None,
    ) -> None:
        self._given, self._followed, self._wording, self._route = given, followed, wording, route
        self._channels: WeakSet[Channel] = WeakSet()
        self.secret = secrets.token_urlsafe(18)
        """Admits the speaker to the notes."""
        self._start_afresh()

    def _start_afresh(self) -> None:
        """New hosts and workers, which import the lessons as they now are. The old go with their visitors."""
        self.dispatcher = Dispatcher(self._given, self._wording)
        self.http_session = Session(self.dispatcher, shared=True)
        """Answers everyone whose socket is not yet open. It holds nobody's data."""

    @property
    def routes(self) -> list[tuple[Any, ...]]:
        return [
            (scripts.Script.ROUTE, scripts.Script),
            (table_files.TableFile.ROUTE, table_files.TableFile, {"tables": table_files.Tables()}),
            ("/ask", _Ask, {"site": self}),
            *(lecture_files.routes(self._followed, self.secret) if self._followed else []),
        ]

    def settings(self) -> str:
        lecture = self._followed.lecture if self._followed else None
        own = next(iter(OWN), None)
        opening = resolve(Step(own), self.dispatcher.given).step if own and not lecture else None
        settings = bundle.settings(
            NAMES, self.dispatcher.given, lecture, opening, wording=self._wording, route=self._route
        )
        settings["tables"] = cache.version()
        return wire.dumps(settings | ({"edition": self._followed.edition} if self._followed else {}))

    def visit(self) -> Channel:
        session = _open_session(
            self.dispatcher,
            scripts=f"./scripts/{scripts.version()}/",
            later=list(scripts.FOR_THE_SOCKET),
        )
        if followed := self._followed:
            session.offer("news", lambda request: followed.news())
        channel = Channel(session.answer_at_once, session.answer_aside, margin=0)
        self._channels.add(channel)
        return channel

    async def follow_files(self) -> None:
        if followed := self._followed:

            def announce() -> None:
                for channel in list(self._channels):
                    channel.announce(followed.news())

            await followed.follow(self._start_afresh, announce)


class _Ask(RequestHandler):
    """The first requests of a page; an empty one asks for its settings. It admits whom the socket would."""

    def initialize(self, site: Site) -> None:
        self._site = site

    async def post(self) -> None:
        origin = urlsplit(self.request.headers.get("Origin", "")).netloc.lower()
        if not check_allowlist(origin, self.application.websocket_origins):  # type: ignore[attr-defined]
            raise HTTPError(403)
        text, session = self.request.body.decode(errors="replace"), self._site.http_session
        if len(text) > LONG or parse(text).get("op") in ("read", "row"):
            raise HTTPError(413)
        self.set_header("Content-Type", "application/json")
        self.write(
            session.answer_at_once(text) or await session.answer_aside(text)
            if text
            else self._site.settings()
        )
