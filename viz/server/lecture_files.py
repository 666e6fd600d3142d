"""What a served lecture keeps out of its settings: its pictures, and its speaker's notes."""

from secrets import compare_digest
from typing import Any

from tornado.web import HTTPError, RequestHandler

from lsqlab.viz.protocol import wire
from lsqlab.viz.server.watcher import Watcher


class _Picture(RequestHandler):
    """Named by its content, so a browser fetches it once. Only those that the lecture shows are served."""

    def initialize(self, followed: Watcher) -> None:
        self._followed = followed

    def get(self, key: str) -> None:
        if not (picture := self._followed.lecture.pictures.found.get(key)):
            raise HTTPError(404)
        self.set_header("Content-Type", picture.media_type)
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        # An SVG that is opened in a tab of its own is held to what an <img> allows.
        policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
        self.set_header("Content-Security-Policy", policy)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.write(picture.content)

    def compute_etag(self) -> None:
        """The address is the version."""


class _Notes(RequestHandler):
    """The secret alone admits, since behind a proxy every student seems to be on this machine.

    It comes in the request's body, which no proxy logs.
    """

    def initialize(self, followed: Watcher, secret: str) -> None:
        self._followed, self._secret = followed, secret

    def post(self) -> None:
        if not compare_digest(self.request.body, self._secret.encode()):
            raise HTTPError(403)
        self.set_header("Content-Type", "application/json")
        self.set_header("Cache-Control", "no-store")
        self.write(wire.dumps(self._followed.lecture.for_speaker()))


def routes(followed: Watcher, secret: str) -> list[tuple[Any, ...]]:
    if not followed.lecture:
        return []
    return [
        (r"/pictures/(\w+)", _Picture, {"followed": followed}),
        ("/notes", _Notes, {"followed": followed, "secret": secret}),
    ]
