"""Processes that run the lessons, so that no visitor's request holds up the event loop.

Threads would not do: reading a workbook or iterating a fit keeps the interpreter's lock.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lsqlab.viz.protocol.host import dumps, parse
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.tables.rows import SLICE, RowHost

Result = TypeVar("Result")

_given: Source | None = None
_hosts: dict[int, RowHost] = {}


def _begin(given: Source | None) -> None:
    global _given
    _given = given
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(0)


def answer(visitor: int, request: str) -> tuple[str, bool]:
    """Runs in a worker. The reply of the visitor's own host, and whether their next is likely to be slow.

    A frame that brings a new scene has paid for that once, and says nothing about the next.
    """
    if visitor not in _hosts:
        _hosts[visitor] = RowHost(_given)
    start = time.process_time()
    reply = _hosts[visitor].answer(parse(request))
    return dumps(reply), time.process_time() - start > SLICE and "scene" not in reply


def _forget(visitor: int) -> None:
    _hosts.pop(visitor, None)


class Worker:
    """One process, started when it is needed. The system gives it less time the higher its `niceness`."""

    def __init__(self, given: Source | None = None, niceness: int = 0) -> None:
        self.visitors: set[int] = set()
        self.slow_turn = asyncio.Lock()
        """Slow jobs go in one at a time, so a quick one never finds more than one ahead of it."""
        self._given, self._niceness = given, niceness
        self._pool: ProcessPoolExecutor | None = None

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            # The niceness comes first, since importing NumPy would hold up other processes too.
            be_nice = partial(os.nice, self._niceness) if hasattr(os, "nice") else None
            self._pool = ProcessPoolExecutor(1, context, be_nice)
            self._pool.submit(_begin, self._given)
        return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result | None:
        """None if the process died. The next job starts another."""
        pool = self.start()
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool:
            if pool is self._pool:
                self.stop()
            return None

    def release(self, visitor: int) -> None:
        self.visitors.discard(visitor)
        if self._pool:
            with suppress(BrokenProcessPool):
                self._pool.submit(_forget, visitor)
