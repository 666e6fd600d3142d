"""A full hall, on loopback: 100 sessions with 20 sweeping, 30 arrivals at once, and 300 visits."""

import asyncio
import sys
import time

import psutil

from lsqlab.viz.page.describe import describe
from tests.servers import lsqlab_serve, running
from tests.visitor import Visitor

SESSIONS, SWEEPING, ARRIVALS, VISITS, SECONDS = 100, 20, 30, 300, 8
MARKS = [mark["name"] for plot in describe("line")["plots"].values() for mark in plot["marks"]]


async def our_frame(visitor, number, step):
    """Each visitor has its own λ, and checks that the answer is for that λ."""
    lam = 1 + number + step % 30 / 100
    request = {
        "op": "frame",
        "lesson": "line",
        "values": {"lam": lam},
        "scene": visitor.scene,
        "marks": MARKS,
    }
    reply = await visitor.ask(request)
    visitor.scene = reply.get("scene", {"key": visitor.scene})["key"]
    assert abs(float(reply["frame"]["readouts"]["slope"]) - 10.5 / (17.5 + lam)) < 1e-4


async def our_arrival(port):
    visitor = await Visitor.arrive(port)
    visitor.scene = None
    await visitor.ask({"op": "describe", "lesson": "line"})
    await our_frame(visitor, 0, 0)
    return visitor


async def their_frame(visitor, number, step):
    await visitor.slide(1 + step % 2)


async def hall(port, arrive, frame):
    """Seconds for the arrivals, and milliseconds a frame over all who sweep."""
    (await arrive(port)).leave()
    start = time.perf_counter()
    visitors = await asyncio.gather(*(arrive(port) for _ in range(ARRIVALS)))
    arrival = time.perf_counter() - start
    visitors += [await arrive(port) for _ in range(SESSIONS - ARRIVALS)]

    async def sweep(number):
        steps = 0
        while time.perf_counter() < end:
            await frame(visitors[number], number, steps)
            steps += 1
        return steps

    end = time.perf_counter() + SECONDS
    frames = sum(await asyncio.gather(*map(sweep, range(SWEEPING))))
    for visitor in visitors:
        visitor.leave()
    return arrival, 1000 * SECONDS / frames


async def memory(server):
    """Megabytes after each third of the visits. The server frees a closed session within about 35 s."""
    sizes = []
    for _ in range(3):
        for _ in range(VISITS // 3):
            (await our_arrival(server.port)).leave()
        await asyncio.sleep(36)
        sizes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    return sizes


def bounded(work):
    return asyncio.run(asyncio.wait_for(work, 300))


def rows():
    with lsqlab_serve() as server:
        ours = bounded(hall(server.port, our_arrival, our_frame))
        assert "Traceback" not in server.log.read_text(), server.log.read_text()
    with running(sys.executable, "-m", "benchmarks.baseline", "PORT") as server:
        theirs = bounded(hall(server.port, Visitor.arrive, their_frame))
    yield f"{ARRIVALS} arrivals at once", "Panel sliders", ours[0], theirs[0], "s", None
    yield f"{SESSIONS} sessions, {SWEEPING} sweeping: a frame", "Panel sliders", ours[1], theirs[1], "ms", 2
    with lsqlab_serve() as server:
        _, second, third = bounded(memory(server))
    yield f"memory after {VISITS} visits", f"itself after {2 * VISITS // 3}", third, second, "MB", 0.97
