"""A slow phone on a lecture hall's Wi-Fi: a processor 4 times slower, 5 Mbit/s, and 150 ms a round trip.

EARLIER_LSQLAB may name another version's `lsqlab` program, as the peer of the hall and of first loads.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, nullcontext
from pathlib import Path

from benchmarks import full_hall
from benchmarks.browser import chromium
from benchmarks.pages import PEER, exported, load_row, opened, opening
from benchmarks.proxy import proxy
from lsqlab.viz.lessons import NAMES
from tests.servers import BIN, lsqlab_serve, running, static_files

CASES = ["delay", "cpu", "download", "crowd", "load"]
DELAY, BITS_A_SECOND, SLOWER = 0.15, 5e6, 4
WARM_UP_MS, SWEEP_MS = 300, 600
LONG_SWEEP_MS = 1100
"""For a sweep that may begin with a round trip, which should not be most of it."""
REACH_SECONDS = 0.5
"""The time that a hand takes from a point to the slider."""


def slowed_gap(page, sight):
    page.send("Emulation.setCPUThrottlingRate", rate=SLOWER)
    gap = page.probe("sweep", sight.slider, SWEEP_MS)
    page.send("Emulation.setCPUThrottlingRate", rate=1)
    return gap


def drag_a_point(page):
    """Says whether there is one. The state is then in no table."""
    if place := page.probe("handle"):
        for kind, rise in (("mousePressed", 0), ("mouseMoved", 9), ("mouseReleased", 9)):
            mouse = {"x": place[0], "y": place[1] - rise, "button": "left", "clickCount": 1}
            page.send("Input.dispatchMouseEvent", type=kind, buttons=int(kind != "mouseReleased"), **mouse)
        time.sleep(REACH_SECONDS)
    return bool(place)


def served_rows(visit, ours, theirs, sight, cases):
    """Pages open with no delay, which saves time and changes nothing that is measured here."""

    def gap(network, delay, ms=SWEEP_MS):
        network.delay = delay
        return page.probe("sweep", sight.slider, ms)

    ours.delay = theirs.delay = 0
    gaps = {}
    with opened(visit, f"{ours.url}#", sight) as page:
        page.probe("connected")
        page.probe("tabled")
        gap(ours, 0, WARM_UP_MS)
        near = gap(ours, 0)
        if "cpu" in cases:
            what = f"{sight}, served, slow processor: between updates"
            yield what, "30 a second", slowed_gap(page, sight), 1000 / 30, "ms", 1
        if "delay" not in cases:
            return
        gaps[f"{sight}, delayed"] = gap(ours, DELAY)
        if drag_a_point(page):
            gaps[f"{sight}, delayed, after a drag"] = gap(ours, DELAY, LONG_SWEEP_MS)
    with opened(visit, f"{theirs.url}?", sight) as page:
        their_gap = gap(theirs, DELAY, LONG_SWEEP_MS)
    for what, far in gaps.items():
        yield f"{what}: between updates", "loopback", far, near, "ms", 0.8
        yield f"{what}: between updates", f"{PEER}, delayed", far, their_gap, "ms", 4


def exported_row(visit, url, sight):
    with opened(visit, url, sight) as page:
        page.probe("sweep", sight.slider, WARM_UP_MS)
        gap = slowed_gap(page, sight)
    return f"{sight}, exported, slow processor: between updates", "30 a second", gap, 1000 / 30, "ms", 1


def download_rows(visit, folder, whole):
    """From a host that does not compress. Each visit has an address of its own, so none is cached."""
    whole, alone = (Path(url).name.rstrip("#") for url in (whole, exported(folder, "line")))
    with static_files(folder) as files, proxy(DELAY, BITS_A_SECOND) as network:
        network.target = files.port

        def usable(name):
            times = []
            for number in range(2):
                with visit(f"{network.url}{name}?{number}", SLOWER) as page:
                    times.append(page.probe("ready"))
            return min(times) / 1000

        yield "export of all lessons: usable", "line alone", usable(whole), usable(alone), "s", 1 / 1.3


def first_visit_row(visit, ours, theirs):
    """`ours` and `theirs` are proxies. The better of two visits to each, with the browser's cache empty."""

    def usable(network, mark):
        network.delay = DELAY
        with visit("about:blank") as page:
            page.send("Network.clearBrowserCache")
        with opened(visit, network.url + mark, opening("line")) as page:
            return page.loaded / 1000

    times = [min(usable(*each) for _ in range(2)) for each in ((ours, "#"), (theirs, "?"))]
    return "line, served, slow network: first visit", PEER, *times, "s", 2


def load_rows(visit, panel, earlier):
    """On loopback, where the page's own work shows most."""
    with lsqlab_serve() as now, lsqlab_serve(program=earlier) if earlier else nullcontext() as before:
        theirs, *peer = (f"{before.url}#", "the earlier version", 1) if before else (f"{panel.url}?",)
        for name in ("line", "sysid"):
            yield load_row(visit, [f"{now.url}#", theirs], name, *peer)


def rows(words=()):
    """`words` may choose among `CASES`, and among the lessons."""
    cases = [case for case in CASES if case in words] or CASES
    names = [name for name in NAMES if name in words] or NAMES
    earlier = os.environ.get("EARLIER_LSQLAB")
    with ExitStack() as stack:
        start = stack.enter_context
        folder = Path(start(tempfile.TemporaryDirectory()))
        whole = exported(folder)  # which also makes the tables that the server will send
        ours, theirs = (start(proxy(DELAY, BITS_A_SECOND)) for _ in range(2))
        served = start(lsqlab_serve("--address", "127.0.0.1", "--allow-origin", f"localhost:{ours.port}"))
        panel = start(running(sys.executable, "-m", "benchmarks.baseline", "PORT", theirs.port))
        ours.target, theirs.target = served.port, panel.port
        with chromium() as visit:
            for sight in map(opening, names):
                if {"delay", "cpu"} & set(cases):
                    yield from served_rows(visit, ours, theirs, sight, cases)
                if "cpu" in cases:
                    yield exported_row(visit, whole, sight)
            if "download" in cases:
                yield from download_rows(visit, folder, whole)
            if "load" in cases:
                yield first_visit_row(visit, ours, theirs)
                yield from load_rows(visit, panel, earlier)
    if "crowd" in cases:
        yield from full_hall.rows(earlier or BIN / "lsqlab")
