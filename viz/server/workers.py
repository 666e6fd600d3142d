"""Processes that answer the requests which would hold up everyone else.

Threads would not do: reading a workbook or iterating a fit keeps the interpreter's lock.
"""

import asyncio
import heapq
import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import count

from lsqlab.viz.protocol.host import Host
from lsqlab.viz.protocol.source import Source

_PATIENCE = 10
"""A job gives way to cheaper ones for this many times its own cost."""

_given: Source | None = None
_hosts: dict[int, Host] = {}


def _begin(given: Source | None) -> None:
    global _given
    _given = given
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(0)


def _answer(visitor: int, request: str) -> tuple[str, float]:
    if visitor not in _hosts:
        _hosts[visitor] = Host(_given)
    start = time.process_time()
    return _hosts[visitor].answer_text(request), time.process_time() - start


def _forget(visitor: int) -> None:
    _hosts.pop(visitor, None)


class Worker:
    """One process, which keeps a host for each of its visitors and takes their cheapest jobs first."""

    def __init__(self, given: Source | None) -> None:
        self.visitors: set[int] = set()
        self._with_files: set[int] = set()
        self._given = given
        self._pool: ProcessPoolExecutor | None = None
        self._busy, self._arrivals = False, count()
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, initializer=_begin, initargs=(self._given,))
            self._pool.submit(*((os.nice, 5) if hasattr(os, "nice") else (os.getpid,)))
        return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = None

    def admit(self, visitor: int, with_file: bool) -> None:
        self.visitors.add(visitor)
        if with_file:
            self._with_files.add(visitor)

    async def answer(self, visitor: int, request: str, expected: float) -> tuple[str | None, float]:
        """The reply and the seconds that it took. There is none if the visitor left or the process died."""
        await self._take_turn(time.monotonic() + _PATIENCE * expected)
        try:
            if visitor in self.visitors:
                return await asyncio.wrap_future(self.start().submit(_answer, visitor, request))
        except BrokenProcessPool:
            self.stop()
        finally:
            self._pass_turn()
        return None, 0

    def release(self, visitor: int) -> None:
        """Only a process that ends gives all of its memory back, so it ends with its last file."""
        had_the_last_file = self._with_files == {visitor}
        self.visitors.discard(visitor)
        self._with_files.discard(visitor)
        if had_the_last_file:
            self.stop()
        elif self._pool:
            try:
                self._pool.submit(_forget, visitor)
            except BrokenProcessPool:
                self.stop()

    async def _take_turn(self, due: float) -> None:
        if self._busy:
            turn = asyncio.get_running_loop().create_future()
            heapq.heappush(self._waiting, (due, next(self._arrivals), turn))
            await turn
        self._busy = True

    def _pass_turn(self) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                return turn.set_result(None)
        self._busy = False
