"""Shares one server among many visitors: cheap requests are answered at once, and costly ones by workers."""

import ctypes
import json
import os
import sys
import time
from collections import deque
from functools import lru_cache
from itertools import count

from lsqlab.viz.page import wire
from lsqlab.viz.page.describe import OPERATIONS
from lsqlab.viz.page.host import Host, Message, parse
from lsqlab.viz.page.source import Source
from lsqlab.viz.page.workers import Worker

CHEAP = 0.006
"""Seconds that the event loop may spend on a kind of request that visitors send again and again."""

CHEAP_ONCE = 0.02
"""Seconds that it may spend on reading a file."""

_SECONDS_A_BYTE = 1e-6
LONG = 50_000
_DIED = "The server could not finish that. The data may be too large for its memory."


def described_host(given: Source | None) -> Host:
    """A host that can describe the lessons too. That takes Bokeh, which an engine and a worker go without."""
    host = Host(given)
    host.operations |= OPERATIONS
    return host


class Cost:
    """What one kind of request has lately taken. The dearest is left out, since it may be a mishap."""

    def __init__(self) -> None:
        self.seconds: deque[float] = deque(maxlen=12)

    @property
    def expected(self) -> float:
        count = len(self.seconds)
        return (sum(self.seconds) - max(self.seconds)) / (count - 1) if count > 1 else sum(self.seconds)


class Hall:
    """What a server's visitors share: the workers, and what is known of each kind of request's cost."""

    def __init__(self, given: Source | None = None) -> None:
        self.given = given
        share = min(max((os.cpu_count() or 1) // 2, 1), 4)
        self.workers = [Worker(given) for _ in range(share)]
        self.bulk_workers = [Worker(given) for _ in range(share + 1)]
        """For visitors with long files, so that nobody else queues behind one."""
        self.numbers = count()
        self._costs = lru_cache(4096)(lambda kind: Cost())

    def cost(self, request: Message) -> Cost:
        return self._costs(hash(json.dumps([request.get(key) for key in ("op", "lesson", "preset", "data")])))


def quietest(workers: list[Worker]) -> Worker:
    return min(workers, key=lambda worker: len(worker.visitors))


class Seat:
    """One visitor. Each request holds the whole state, so the host here or its twin in a worker may answer.

    Files are read in the worker. One that proves cheap is read here as well, so its frames need not queue.
    """

    def __init__(self, hall: Hall) -> None:
        self._hall, self._number = hall, next(hall.numbers)
        self._host = described_host(hall.given)
        self._worker: Worker | None = None
        self._last_here: Cost | None = None
        self._last_aside: Cost | None = None

    def answer_at_once(self, text: str) -> str | None:
        """The reply, unless it is one for `answer_aside`."""
        if len(text) > LONG:
            return None
        request = parse(text)
        cost = self._hall.cost(request)
        if "content" in request or (cost.expected > CHEAP and request.get("op") not in list(OPERATIONS)):
            return None
        start = time.thread_time()
        reply = self._host.answer(request)
        if reply.get("resend") and self._worker:
            return None
        answer = wire.dumps(reply)
        if cost is self._last_here and "error" not in reply:  # the first of a run fills the host's caches
            cost.seconds.append(time.thread_time() - start)
        self._last_here = cost
        return answer

    async def answer_aside(self, text: str) -> str:
        if len(text) > LONG and self._worker not in self._hall.bulk_workers:
            self.leave()
            self._worker = quietest(self._hall.bulk_workers)
        self._worker = self._worker or quietest(self._hall.workers)
        self._worker.visitors.add(self._number)
        request = parse(text) if len(text) <= LONG else {}
        brings_a_file = len(text) > LONG or "content" in request
        if brings_a_file:
            self._worker.with_files.add(self._number)
        cost = Cost() if brings_a_file else self._hall.cost(request)
        expected = max(cost.expected, len(text) * _SECONDS_A_BYTE)
        reply, seconds = await self._worker.answer(self._number, text, expected)
        if reply is None:
            return wire.dumps({"error": _DIED, "id": parse(text).get("id")})
        if cost is self._last_aside:
            cost.seconds.append(seconds)
        self._last_aside = cost
        if "content" in request and seconds < CHEAP_ONCE:
            self._host.answer(request)
        return reply

    def leave(self) -> None:
        if self._worker:
            self._worker.release(self._number)
        if self._worker in self._hall.bulk_workers:
            _return_free_memory()


def _return_free_memory() -> None:
    """glibc keeps the pages that long requests passed through, until it is asked for them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
