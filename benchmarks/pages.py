"""Every lesson in a browser, served, exported and live, beside the baseline."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.browser import chromium
from benchmarks.exports import timed
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.page import wire
from tests.servers import lsqlab, lsqlab_serve, running

PEER = "Panel sliders"


def plot_count(name):
    return len(set(" ".join(next(iter(script(name)["views"].values()))["layout"]).split()))


def first_slider(name, preset=None):
    presets = script(name)["presets"]
    return presets[preset or next(iter(presets))]["tabulate"][0]


@contextmanager
def opened(visit, url, name):
    with visit(url) as page:
        page.loaded = page.probe("shown", plot_count(name))
        yield page


def load_times(visit, urls, name):
    """The median of five visits to each address, taken in turn after one visit to warm the caches."""
    times = {key: [] for key in urls}
    for _ in range(6):
        for key, url in urls.items():
            with opened(visit, url, name) as page:
                times[key].append(page.loaded)
    return {key: median(each[1:]) for key, each in times.items()}


def responses(page, name, preset=None):
    slider = first_slider(name, preset)
    page.probe("sweep", slider, 700)  # to warm up
    return page.probe("slide", slider), median(page.probe("sweep", slider, 1000) for _ in range(3))


def lesson_rows(visit, name, served, baseline, folder):
    peer = f"{baseline}?lesson={name}"
    with opened(visit, peer, name) as page:
        peer_wait, peer_gap = responses(page, name)
    wait_target, gap_target = {"line": (2.5, 3), "sysid": (None, None)}.get(name, (1 / 0.6, 1.7))
    urls = {
        "served": served,
        "exported": (folder / "plain.html").as_uri(),
        "live": (folder / "live.html").as_uri(),
    }
    loads = load_times(visit, {"served": f"{served}#lesson={name}", "peer": peer}, name)
    peer_load = loads["peer"]
    for how, url in urls.items():
        with opened(visit, f"{url}#lesson={name}", name) as page:
            load, target = (loads[how], 1 / 1.2) if how == "served" else (page.loaded, None)
            yield f"{name}, {how}: first load", PEER, load, peer_load, "ms", target
            if how == "live":
                page.probe("engine")
            wait, gap = responses(page, name)
            target = {"served": wait_target, "exported": 4 if name == "line" else wait_target}.get(how)
            yield f"{name}, {how}: slider to paint", PEER, wait, peer_wait, "ms", target
            yield (
                f"{name}, {how}: between updates",
                PEER,
                gap,
                peer_gap,
                "ms",
                gap_target if how == "served" else None,
            )
            if page.probe("hasHandle"):
                yield (
                    f"{name}, {how}: drag to paint",
                    f"{PEER} (slider)",
                    page.probe("nudge"),
                    peer_wait,
                    "ms",
                    None,
                )
        other = "line" if name != "line" else "tls"
        with opened(visit, f"{url}#lesson={other}", other) as page:
            if how == "live":
                page.probe("engine")
            switch = page.probe("visit", name, plot_count(name))
            yield f"{name}, {how}: switch to it", f"{PEER} (load)", switch, peer_load, "ms", None


def unseen_sysid_row():
    """The page's rows miss this, because the lesson remembers every state that it has computed."""
    lesson = create("sysid")
    times = []
    with threadpool_limits(1):
        for noise in wire.scene(lesson)["stops"]["noise"]:
            lesson.noise = noise
            times.append(timed(lesson.frame))
    return "sysid: computing its slowest new state", "budget", 1e3 * max(times), 150, "ms", 1


def engine_rows(visit, folder):
    for options, file in (([], "line.html"), (["--live"], "line-live.html")):
        lsqlab("export", "line", *options, "-o", folder / file, check=True)
    plain, live, engine = [], [], []
    for _ in range(5):
        with opened(visit, (folder / "line.html").as_uri(), "line") as page:
            plain.append(page.loaded)
        with opened(visit, (folder / "line-live.html").as_uri(), "line") as page:
            live.append(page.loaded)
            engine.append(page.probe("engine"))
    yield "live line: first load", "plain export", median(live), median(plain), "ms", 1 / 1.5
    yield "live line: engine up", "plain export's first load", median(engine), median(plain), "ms", 1 / 5


def large_data_rows(visit, served, folder):
    rng = np.random.default_rng(20261231)
    t = rng.uniform(0, 50, 100_000)
    errors = rng.uniform(0.5, 2, (2, t.size))
    table = np.column_stack(
        [t + errors[0] * rng.normal(size=t.size), 0.7 * t + errors[1] * rng.normal(size=t.size), *errors]
    )
    np.savetxt(folder / "large.csv", table, fmt="%.5f", delimiter=",", header="x,y,sx,sy", comments="")
    plain, stated = ["--x", "x", "--y", "y"], ["--sigma-x", "sx", "--sigma-y", "sy"]
    cases = [
        (plain, [name for name in NAMES if "data" in script(name)["presets"]], ""),
        (plain + stated, ["correlated"], " with own errors"),
    ]
    for options, names, note in cases:
        with lsqlab_serve("--data", folder / "large.csv", *options) as large:
            for name in names:
                with opened(visit, f"{served}#lesson={name}", name) as page:
                    few = page.probe("slide", first_slider(name))
                with opened(visit, f"{large.url}#lesson={name}", name) as page:
                    many = page.probe("slide", first_slider(name, "data"))
                yield (
                    f"{name}, 100,000 rows{note}: slider to paint",
                    "its built-in points",
                    many,
                    few,
                    "ms",
                    0.5,
                )


def rows(names=None):
    """With `names`, only those lessons, "engine" or "large"."""
    lessons = [name for name in NAMES if not names or name in names]
    with (
        tempfile.TemporaryDirectory() as scratch,
        lsqlab_serve() as served,
        running(sys.executable, "-m", "benchmarks.baseline", "PORT") as baseline,
        chromium() as visit,
    ):
        folder = Path(scratch)
        if lessons:
            for options, file in (([], "plain.html"), (["--live"], "live.html")):
                lsqlab("export", "line", "tls", *lessons, *options, "-o", folder / file, check=True)
        for name in lessons:
            yield from lesson_rows(visit, name, served.url, baseline.url, folder)
        if "sysid" in lessons:
            yield unseen_sysid_row()
        if not names or "engine" in names:
            yield from engine_rows(visit, folder)
        if not names or "large" in names:
            yield from large_data_rows(visit, served.url, folder)
