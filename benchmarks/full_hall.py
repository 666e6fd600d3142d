"""A hall of 300 with 100 sweeping, who ask as the page does, beside 100 with 20 who ask for every frame.

A hand moves on every screen frame. A move waits for a frame as new as itself, or for a table that holds it.
"""

import asyncio
import json
from dataclasses import dataclass, field
from math import inf
from time import perf_counter

import numpy as np
from tornado.httpclient import AsyncHTTPClient

from benchmarks.hall import arrive, bounded, csv, frame, load, workbook
from lsqlab.viz.lessons import create
from lsqlab.viz.protocol import wire
from lsqlab.viz.tables.tabulate import drawn_marks
from tests.servers import lsqlab_serve

SWEEPS, SECONDS = 2, 2
SLIDERS = {"line": "lam", "sysid": "noise"}
STOPS = {name: wire.scene(create(name))["stops"][slider] for name, slider in SLIDERS.items()}


@dataclass
class Student:
    """`source` is what ends their asking for frames: the example's "table", a "row", or nothing."""

    lesson: str
    source: str = ""
    waits: list = field(default_factory=list)

    async def sweep(self, visitor, table_address, number):
        """One sweep of a state that is new to this student. One that needs a row is new to the server too."""
        values = {"draw": 1 + number} if self.source == "row" else {}
        request = {"lesson": self.lesson, "marks": list(drawn_marks(self.lesson)), "values": values}
        start, covered, exchanges = perf_counter(), inf, []

        async def get_table():
            nonlocal covered
            assert (await AsyncHTTPClient().fetch(table_address, request_timeout=120)).code == 200
            covered = perf_counter()

        table = asyncio.create_task(get_table() if self.source == "table" else asyncio.sleep(0))
        while covered == inf and (not exchanges or exchanges[-1][0] < start + SECONDS):
            asked, stops = perf_counter(), STOPS[self.lesson]
            moved = {SLIDERS[self.lesson]: stops[int(60 * (asked - start)) % len(stops)]}
            await visitor.tell(request | {"op": "frame", "values": values | moved, "scene": visitor.scene})
            if self.source == "row" and not exchanges:
                await visitor.tell(request | {"op": "row", "slider": SLIDERS[self.lesson], "id": 1 + number})
            while "frame" not in (reply := await visitor.hear()):
                assert "error" not in reply, reply
                if reply["id"] == 1 + number and reply.get("table"):
                    covered = perf_counter()
            visitor.scene = reply.get("scene", {"key": visitor.scene})["key"]
            exchanges.append((asked, perf_counter()))
        await table
        for move in start + np.arange(0, SECONDS, 1 / 60):
            answered = next((end for asked, end in exchanges if asked >= move), inf)
            self.waits.append(1000 * (min(answered, max(covered, move)) - move))
        await asyncio.sleep(start + SECONDS - perf_counter())


async def lecture(server, seats, students):
    visitors = []
    for _ in range(seats // 20):
        visitors += await asyncio.gather(*(arrive(server.port) for _ in range(20)))
    asking = {"method": "POST", "body": "", "headers": {"Origin": server.url.rstrip("/")}}
    version = json.loads((await AsyncHTTPClient().fetch(f"{server.url}ask", **asking)).body).get("tables")
    addresses = {name: f"{server.url}tables/{version}/{name}/{create(name).preset}" for name in SLIDERS}

    for kind in {(student.lesson, student.source) for student in students if student.source != "row"}:
        await Student(*kind).sweep(visitors[-1], addresses[kind[0]], 0)  # the lecturer has been there first

    async def follow(seat, student):
        await asyncio.sleep(SECONDS * seat / len(students))
        for turn in range(SWEEPS):
            await student.sweep(visitors[seat], addresses[student.lesson], SWEEPS * seat + turn)

    await asyncio.gather(*(follow(seat, student) for seat, student in enumerate(students)))


async def small_file(server):
    """The mean waits in loading and sweeping a file of 56 kB: while others load workbooks, and alone."""
    owner, *others = [await arrive(server.port) for _ in range(7)]
    small, large = csv(2950, 2), workbook(40_000)

    async def mean_wait():
        start, count = perf_counter(), 0
        await load(owner, small)
        while not count or perf_counter() < start + SECONDS:
            count += 1
            await frame(owner, "line", {"lam": count}, preset="data", data=owner.data)
        return 1000 * (perf_counter() - start) / count

    await mean_wait()  # to warm up
    alone, loading = await mean_wait(), [asyncio.create_task(load(each, large)) for each in others]
    await asyncio.sleep(1)  # until the workbooks have come in
    among_others = await mean_wait()
    for task in loading:
        task.cancel()
    return among_others, alone


def percentile(students):
    return np.percentile([wait for student in students for wait in student.waits], 95)


def rows(peer_program):
    """A fifth of those who sweep are on `sysid`, and in each lesson a fifth are off the table."""
    many = [
        Student("sysid" if seat % 5 == 0 else "line", "row" if seat // 5 % 5 == seat % 5 else "table")
        for seat in range(100)
    ]
    few = [Student("line") for _ in range(20)]
    with lsqlab_serve() as server:
        bounded(lecture(server, 300, many))
    with lsqlab_serve() as server:
        waits = bounded(small_file(server))
    yield "own 56 kB file while 6 load workbooks: mean wait", "alone", *waits, "ms", 0.5
    with lsqlab_serve(program=peer_program) as server:
        bounded(lecture(server, 100, few))
    peer, theirs = "100 with 20 asking for each frame", percentile(few)
    yield "hall of 300 with 100 sweeping: 95th percentile", peer, percentile(many), theirs, "ms", 1
    for name in SLIDERS:
        off = [student for student in many if (student.lesson, student.source) == (name, "row")]
        yield f"the {len(off)} of them off the table of {name}", peer, percentile(off), theirs, "ms", None
