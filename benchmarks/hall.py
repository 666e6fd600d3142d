"""A full hall, on loopback: what one student waits for `line` while others do costly things."""

import asyncio
import io
import sys
import time
from contextlib import suppress
from functools import partial

import numpy as np
import openpyxl
import psutil

from lsqlab.viz.course.describe import describe
from tests.servers import lsqlab_serve, running
from tests.visitor import Visitor, upload

SESSIONS, SWEEPING, ARRIVALS, SECONDS = 100, 20, 30, 4
CASES = ["sysid", "calibration", "workbooks", "csv", "memory", "peer"]
MARKS = [mark["name"] for plot in describe("line")["plots"].values() for mark in plot["marks"]]


async def frame(visitor, lesson, values, **more):
    request = {"op": "frame", "lesson": lesson, "values": values, "scene": visitor.scene} | more
    reply = await visitor.ask(request)
    assert "error" not in reply, reply
    visitor.scene = reply.get("scene", {"key": visitor.scene})["key"]
    return reply["frame"]["readouts"]


async def line(visitor, number, step):
    """Each visitor has its own λ, and checks that the answer is for that λ."""
    lam = 1 + number + step % 30 / 100
    readouts = await frame(visitor, "line", {"lam": lam}, marks=MARKS)
    assert abs(float(readouts["slope"]) - 10.5 / (17.5 + lam)) < 1e-4


async def sysid(visitor, number, step):
    await frame(visitor, "sysid", {"noise": 0.1 + number / 100 + step / 1e4})  # never a remembered state


async def calibration(visitor, number, step):
    await frame(visitor, "calibration", {"lam": 1 + step}, preset="data", data=visitor.data)


async def their_line(visitor, number, step):
    await visitor.slide(1 + step % 2)


async def arrive(port):
    visitor = await Visitor.arrive(port)
    visitor.scene = None
    await visitor.ask({"op": "describe", "lesson": "line"})
    await line(visitor, 0, 0)
    return visitor


async def load(visitor, request):
    reply = await visitor.ask(request)
    assert "error" not in reply, reply
    visitor.data = {"key": reply["key"], "roles": {}}


def csv(rows, columns):
    buffer, table = io.BytesIO(), np.random.default_rng(1).normal(size=(rows, columns))
    np.savetxt(buffer, table, "%.6f", ",", header=",".join(f"c{k}" for k in range(columns)), comments="")
    return upload(buffer.getvalue())


def workbook(rows):
    buffer, book = io.BytesIO(), openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [["x", "y"], *np.random.default_rng(1).normal(size=(rows, 2)).tolist()]:
        sheet.append(row)
    book.save(buffer)
    return upload(buffer.getvalue(), "mine.xlsx")


async def sweeps(visitors, moves, meanwhile=None):
    """The waits in milliseconds of those who sweep `line`, until `meanwhile` ends, or for `SECONDS`."""
    waits, task = [], asyncio.ensure_future(meanwhile or asyncio.sleep(SECONDS))

    async def sweep(number, move):
        for step in range(100_000):
            if task.done():
                break
            start = time.perf_counter()
            await move(visitors[number], number, step)
            if move in (line, their_line):
                waits.append(1000 * (time.perf_counter() - start))

    await asyncio.gather(task, *(sweep(number, move) for number, move in enumerate(moves)))
    return waits


async def fill(port, arrival):
    """The visitors, and the seconds that the first of them took to arrive together."""
    (await arrival(port)).leave()
    start = time.perf_counter()
    visitors = await asyncio.gather(*(arrival(port) for _ in range(ARRIVALS)))
    seconds = time.perf_counter() - start
    return visitors + [await arrival(port) for _ in range(SESSIONS - ARRIVALS)], seconds


def megabytes(server):
    """Of the server and its workers together."""
    process, total = psutil.Process(server.process.pid), 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss / 1e6
    return total


async def our_hall(server, cases, found):
    visitors, arrivals = await fill(server.port, arrive)
    calm = await sweeps(visitors, [line] * SWEEPING)
    before = megabytes(server)

    def compare(what, waits):
        ours, theirs = np.percentile(waits, 95), np.percentile(calm, 95)
        found.append((f"hall, {what}: 95th percentile", "all on line", ours, theirs, "ms", 0.5))

    if "sysid" in cases:
        for count in (1, 5):
            compare(
                f"{count} on sysid", await sweeps(visitors, [sysid] * count + [line] * (SWEEPING - count))
            )
    if "calibration" in cases:
        await load(visitors[0], csv(1000, 500))
        compare("1,000 × 500 cells", await sweeps(visitors, [calibration] + [line] * (SWEEPING - 1)))
    for case, make in (("workbooks", partial(workbook, 30_000)), ("csv", partial(csv, 470_000, 2))):
        if case in cases:
            request = make()
            loading = asyncio.gather(*(load(visitor, request) for visitor in visitors[-SWEEPING:]))

            async def small_file(case=case):
                await asyncio.sleep(SECONDS)
                start = time.perf_counter()
                await load(visitors[SWEEPING], csv(30, 2))
                found.append(
                    (f"hall, {case}: a 30-row file", "budget", time.perf_counter() - start, 5, "s", 1)
                )
                await asyncio.sleep(SECONDS)

            compare(f"20 load {case}", await sweeps(visitors, [line] * SWEEPING, small_file()))
            await loading
    peak = megabytes(server)
    for visitor in visitors:
        visitor.leave()
    if "memory" in cases:
        await asyncio.sleep(35)  # the server frees a closed session within about this long
        found.append(
            (
                f"memory after all leave ({peak:.0f} MB before)",
                "a calm hall",
                megabytes(server),
                before,
                "MB",
                0.7,
            )
        )
    return arrivals, calm


async def their_hall(port):
    visitors, arrivals = await fill(port, Visitor.arrive)
    return arrivals, await sweeps(visitors, [their_line] * SWEEPING)


def bounded(work):
    return asyncio.run(asyncio.wait_for(work, 400))


def rows(names=()):
    """With `names`, only those of `CASES`."""
    cases, found = [case for case in CASES if case in names] or CASES, []
    with lsqlab_serve() as server:
        arrivals, waits = bounded(our_hall(server, cases, found))
        assert "Traceback" not in server.log.read_text(), server.log.read_text()
    yield from found
    if "peer" in cases:
        with running(sys.executable, "-m", "benchmarks.baseline", "PORT") as server:
            their_arrivals, their_waits = bounded(their_hall(server.port))
        yield f"{ARRIVALS} arrivals at once", "Panel sliders", arrivals, their_arrivals, "s", None
        yield "hall, all on line: mean wait", "Panel sliders", np.mean(waits), np.mean(their_waits), "ms", 2
