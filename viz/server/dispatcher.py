"""Shares one server among many visitors: cheap requests are answered at once, and costly ones by workers."""

import ctypes
import json
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from itertools import count

from lsqlab.viz.course.describe import OPERATIONS
from lsqlab.viz.protocol import wire
from lsqlab.viz.protocol.host import Host, Message, dumps, parse
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.server.workers import Worker

# Seconds that the event loop may spend on each frame of a sweep, on its first, and on reading a file.
CHEAP, CHEAP_OPENING, CHEAP_FILE = 0.006, 0.1, 0.02

LONG = 50_000
"""Characters in a request. A longer one is not even parsed on the event loop."""

_SECONDS_A_CHARACTER = 1e-6
_DIED = "The server could not finish that. The data may be too large for its memory."


def described_host(given: Source | None) -> Host:
    """A host that can describe the lessons too. That takes Bokeh, which an engine and a worker go without."""
    host = Host(given)
    host.operations |= OPERATIONS
    return host


class Cost:
    """What one kind of frame has lately taken. The first of a run is apart: it fills a host's caches."""

    def __init__(self) -> None:
        self._openings: deque[float] = deque(maxlen=4)
        self._frames: deque[float] = deque(maxlen=12)

    def record(self, seconds: float, opening: bool) -> None:
        (self._openings if opening else self._frames).append(seconds)

    @property
    def expected(self) -> float:
        """The mean without the dearest, which may be a mishap."""
        kept = sorted(self._frames)[:-1] or self._frames
        return sum(kept) / max(len(kept), 1)

    @property
    def is_high(self) -> bool:
        return self.expected > CHEAP or (len(self._openings) > 1 and min(self._openings) > CHEAP_OPENING)


class Dispatcher:
    """What a server's visitors share: the workers, and what is known of each kind of frame's cost."""

    def __init__(self, given: Source | None = None) -> None:
        self.given = given
        share = min(max((os.cpu_count() or 1) // 2, 1), 4)
        self.workers = [Worker(given) for _ in range(share)]
        self.bulk_workers = [Worker(given) for _ in range(share + 1)]
        """For visitors with long files, so that nobody else queues behind one."""
        self.numbers = count()
        self._costs = lru_cache(4096)(lambda kind: Cost())

    def cost(self, request: Message) -> Cost:
        if request.get("op") != "frame":
            return Cost()
        return self._costs(hash(json.dumps([request.get(key) for key in ("lesson", "preset", "data")])))


class Session:
    """One visitor. Each request holds the whole state, so the host here or its twin in a worker may answer.

    A frame goes where its cost says. What is asked for only now and then, such as a report, goes to the
    worker, since its cost cannot be learned. So does a file; one that proves cheap is then read here too.
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._number = dispatcher, next(dispatcher.numbers)
        self._host = described_host(dispatcher.given)
        self._occasional = [op for op in self._host.operations if op not in ("frame", *OPERATIONS)]
        self._worker: Worker | None = None
        self._last_here: Cost | None = None
        self._last_aside: Cost | None = None

    def offer(self, op: str, answer: Callable[[Message], Message]) -> None:
        """Answer one more kind of request, always at once."""
        self._host.operations[op] = answer

    def answer_at_once(self, text: str) -> str | None:
        """The reply, unless it is one for `answer_aside`."""
        if len(text) > LONG:
            return None
        request = parse(text)
        cost = self._dispatcher.cost(request)
        if cost.is_high or request.get("op") in self._occasional:
            return None
        start = time.thread_time()
        reply = self._host.answer(request)
        if reply.get("resend") and self._worker:
            return None
        answer = dumps(reply)
        if "error" not in reply:
            cost.record(time.thread_time() - start, opening=cost is not self._last_here)
            self._last_here = cost
        return answer

    async def answer_aside(self, text: str) -> str:
        long = len(text) > LONG
        if long and self._worker not in self._dispatcher.bulk_workers:
            self.leave()
            self._worker = _quietest(self._dispatcher.bulk_workers)
        worker = self._worker = self._worker or _quietest(self._dispatcher.workers)
        request = {} if long else parse(text)
        worker.admit(self._number, with_file=long or request.get("op") == "read")
        cost = self._dispatcher.cost(request)
        expected = max(cost.expected, len(text) * _SECONDS_A_CHARACTER)
        reply, seconds = await worker.answer(self._number, text, expected)
        if reply is None:
            return wire.dumps({"error": _DIED, "id": parse(text).get("id")})
        cost.record(seconds, opening=cost is not self._last_aside)
        self._last_aside = cost
        if request.get("op") == "read" and seconds < CHEAP_FILE:
            self._host.answer(request)
        return reply

    def leave(self) -> None:
        if self._worker:
            self._worker.release(self._number)
        if self._worker in self._dispatcher.bulk_workers:
            _return_free_memory()


def _quietest(workers: list[Worker]) -> Worker:
    return min(workers, key=lambda worker: len(worker.visitors))


def _return_free_memory() -> None:
    """glibc keeps the pages that long requests passed through, until it is asked for them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
