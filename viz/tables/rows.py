"""Rows: tables of one slider's stops, made on request for a state that no other table holds."""

import time
from collections.abc import Iterator
from dataclasses import replace

from lsqlab.viz.lessons.kit.log_axes import positioned
from lsqlab.viz.protocol.host import Host, Message
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.tables.tabulate import drawn_marks, packing

SLICE = 0.025
"""Seconds of work on a row, after which other requests get their turn."""
MOST_STOPS, MOST_NUMBERS = 500, 4_000_000


class RowHost(Host):
    """A host that also answers `row`: a frame's request, with the name of a `slider`.

    The reply is `unfinished` until the request has been repeated often enough. Then it has the packed
    `table`, which is None if the slider can have no row.
    """

    def __init__(self, given: Source | None = None) -> None:
        super().__init__(given)
        self.operations["row"] = self._row
        self._unfinished: tuple[Message, Iterator[str]] | None = None

    def _row(self, request: Message) -> Message:
        request, end = request | {"id": 0}, time.monotonic() + SLICE
        begun, self._unfinished = self._unfinished, None
        work = begun[1] if begun and begun[0] == request else self._making(request)
        for table in work:
            if table:
                return {"table": table}
            if time.monotonic() >= end:
                self._unfinished = request, work
                return {"unfinished": True}
        return {"table": None}

    def _making(self, request: Message) -> Iterator[str]:
        """Other requests move the lesson during a pause, so each frame applies the whole state again."""
        lesson, slider = self._apply(request), request["slider"]
        values, first = lesson.values(), self.picture(lesson, marks=())
        stops = first["scene"]["stops"].get(slider, [])
        if not 0 < len(stops) <= MOST_STOPS or slider in lesson.scene_on:
            return
        marks = request.get("marks") or ()
        drawn = {name: each for name, each in drawn_marks(lesson.slug).items() if name in marks}
        frames, numbers = [], 0
        for stop in stops:
            lesson = self._apply(request | {"values": request["values"] | {slider: stop}})
            frame = lesson.frame()
            wanted = {name: mark for name, mark in frame.marks.items() if name in drawn}
            frame = positioned(lesson, replace(frame, marks=wanted))
            frames.append(frame)
            numbers += sum(len(column) for mark in frame.marks.values() for column in mark.values())
            if numbers / len(frames) * len(stops) > MOST_NUMBERS:
                return
            yield ""
        header = {"scene": first["scene"], "source": first["source"], "values": values}
        yield from packing(header | {"axes": [[slider, stops]], "extras": [], "exact": True}, frames, drawn)
