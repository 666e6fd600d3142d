"""Shares one server among many visitors: each has a host in a worker, and a long file moves it to another."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from itertools import count

from lsqlab.viz.course.describe import operations
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host, Message, parse
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.server import workers
from lsqlab.viz.server.workers import Worker
from lsqlab.viz.wording.overlay import USUAL, Wording

LONG, LONG_WORKBOOK = 500_000, 50_000
"""Characters in a request whose file takes about a twentieth of a second to read."""

_GROUP = 10
"""Visitors are shared out in groups of this many, so that a few tabs start only one worker."""
_ZIP = "UEsD"
"""How a workbook begins, in base64."""
_DIED = "The server could not finish that. The data may be too large for its memory."


def described_host(given: Source | None, wording: Wording = USUAL) -> Host:
    """A host that can describe the lessons too. That takes Bokeh, which an engine and a worker go without."""
    host = Host(given)
    host.operations |= operations(wording)
    return host


class Dispatcher:
    """The workers that a server's visitors share."""

    def __init__(self, given: Source | None = None, wording: Wording = USUAL) -> None:
        self.given, self.wording, self.numbers = given, wording, count()
        self.workers = [Worker(given) for _ in range(min(max((os.cpu_count() or 1) // 2, 2), 4))]
        self.file_workers = [Worker(given, niceness=10) for _ in range(4)]
        """For visitors with long files, so that nobody else queues behind one."""

    def start(self) -> None:
        """A worker takes half a second to start, which the first visitor should not have to wait for."""
        self.workers[0].start()


class Session:
    """One visitor. What never changes is answered here, and everything else by their host in a worker."""

    def __init__(self, dispatcher: Dispatcher, shared: bool = False) -> None:
        """A `shared` session answers many visitors, so one slow answer says nothing about the next."""
        self._dispatcher, self._number, self._shared = dispatcher, next(dispatcher.numbers), shared
        self._host = Host()
        self._host.operations = operations(dispatcher.wording)
        self._worker: Worker | None = None
        self._was_slow, self._newest_row = False, ""

    def offer(self, op: str, answer: Callable[[Message], Message]) -> None:
        """Answer one more kind of request, always at once."""
        self._host.operations[op] = answer

    def answer_at_once(self, text: str) -> str | None:
        """The reply, unless it is one for `answer_aside`."""
        is_ours = len(text) <= LONG and str(parse(text).get("op")) in self._host.operations
        return self._host.answer_text(text) if is_ours else None

    async def answer_aside(self, text: str) -> str:
        """A row is made a slice at a time, until it is done or the visitor wants another."""
        request = parse(text) if len(text) <= LONG else {}
        file = request.get("content") if request.get("op") == "read" else None
        is_long = len(text) > (LONG_WORKBOOK if str(file).startswith(_ZIP) else LONG)
        if is_long or file or not self._worker:
            self._move_to(self._dispatcher.file_workers if is_long else self._dispatcher.workers)
        if is_row := request.get("op") == "row":
            self._newest_row = text
        while worker := self._worker:
            async with worker.slow_turn if is_long or is_row or self._was_slow else nullcontext():
                if worker is not self._worker:  # the visitor moved or left while this waited
                    continue
                done = await worker.run(workers.answer, self._number, text)
            if not done:
                break
            reply, was_slow = done
            if not is_row:
                self._was_slow = was_slow and not self._shared
            if not (is_row and self._newest_row == text and parse(reply).get("unfinished")):
                return reply
        return wire.dumps({"error": _DIED, "id": parse(text).get("id")})

    def _move_to(self, choices: list[Worker]) -> None:
        """Take the one with the fewest visitors. The page sends again any file that is left behind."""
        if self._worker not in choices:
            self.leave()
            group = _GROUP if choices is self._dispatcher.workers else 1
            self._worker = min(choices, key=lambda worker: len(worker.visitors) // group)
            self._worker.visitors.add(self._number)

    def leave(self) -> None:
        """A worker for files ends with its last visitor, since only that gives all its memory back."""
        worker, self._worker = self._worker, None
        if worker:
            worker.release(self._number)
        if worker in self._dispatcher.file_workers and not worker.visitors:
            worker.stop()
            _return_free_memory()


def _return_free_memory() -> None:
    """glibc keeps the pages that long requests passed through, until it is asked for them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
