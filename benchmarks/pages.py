"""Lessons in a browser: served beside the baseline, exported, and live."""

import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.browser import chromium
from lsqlab.viz.course.describe import describe
from lsqlab.viz.lessons import NAMES, create
from lsqlab.viz.lessons.kit.controls import Draw, Slider
from lsqlab.viz.lessons.kit.script import DATA_PRESET, script
from tests.servers import lsqlab, lsqlab_serve, running

PEER = "Panel sliders"
CASES = ["load", "served", "exported", "engine", "large"]


@dataclass(frozen=True)
class Sight:
    lesson: str
    preset: str
    view: str
    note: str = ""

    def __str__(self):
        return self.lesson + self.note

    @property
    def keys(self):
        return f"lesson={self.lesson}&preset={self.preset}&view={self.view}"

    @property
    def plots(self):
        return [
            describe(self.lesson)["plots"][key] for key in set(script(self.lesson).views[self.view].plots)
        ]

    @property
    def slider(self):
        controls = create(self.lesson).controls
        names = script(self.lesson).presets[self.preset].tabulate
        return next(n for n in names if isinstance(controls[n], Slider) and not isinstance(controls[n], Draw))

    @property
    def is_solid(self):
        return any("z" in plot for plot in self.plots)

    @property
    def has_image(self):
        return any(mark["kind"] == "image" for plot in self.plots for mark in plot["marks"])


def opening(name, preset=None):
    preset = preset or create(name).preset
    return Sight(name, preset, script(name).usual_view(preset))


def sights(name):
    """A lesson's opening, then its first view in 3-D and its first with an image, if the opening is not."""
    words, found = script(name), [opening(name)]
    for note, test in (
        (" in 3-D", lambda each: each.is_solid),
        (" with an image", lambda each: each.has_image),
    ):
        every = (
            Sight(name, p, v, note) for p in words.presets if p != DATA_PRESET for v in words.views_of(p)
        )
        found += [] if test(found[0]) else [each for each in every if test(each)][:1]
    return found


@contextmanager
def opened(visit, url, sight):
    with visit(url + sight.keys) as page:
        page.loaded = page.probe("shown", len(sight.plots))
        yield page


def load_row(visit, urls, name, peer=PEER, target=1 / 0.6):
    """The median of three visits to each, taken in turn after one to warm the caches."""
    times = {url: [] for url in urls}
    for _ in range(4):
        for url, each in times.items():
            with opened(visit, url, opening(name)) as page:
                each.append(page.loaded)
    return f"{name}, served: first load", peer, *(median(each[1:]) for each in times.values()), "ms", target


def served_rows(visit, ours, theirs, sight):
    waits, gaps = [], []
    for url in (ours, theirs):
        with opened(visit, url, sight) as page:
            page.probe("connected")
            page.probe("tabled")
            page.probe("sweep", sight.slider, 500)  # to warm up
            waits.append(page.probe("slide", sight.slider))
            gaps.append(page.probe("sweep", sight.slider, 1200))
    yield f"{sight}, served: slider to paint", PEER, *waits, "ms", 1 / 0.3
    yield f"{sight}, served: between updates", PEER, *gaps, "ms", 3


def exported_rows(visit, url, sight):
    with opened(visit, url, sight) as page:
        page.probe("sweep", sight.slider, 500)
        yield (
            f"{sight}, exported: a frame of a sweep",
            "50 a second",
            page.probe("sweep", sight.slider, 1200),
            20,
            "ms",
            1,
        )
        if sight.is_solid:
            yield (
                f"{sight}, exported: a frame of a turn",
                "50 a second",
                page.probe("turn", 1200),
                20,
                "ms",
                1,
            )


def exported(folder, *arguments):
    path = folder / f"{len(list(folder.iterdir()))}.html"
    lsqlab("export", *arguments, "-o", path, check=True)
    return f"{path.as_uri()}#"


def engine_rows(visit, folder):
    plain_url, live_url, sight = exported(folder, "line"), exported(folder, "line", "--live"), opening("line")
    plain, live, engine = [], [], []
    for _ in range(3):
        with opened(visit, plain_url, sight) as page:
            plain.append(page.loaded)
        with opened(visit, live_url, sight) as page:
            live.append(page.loaded)
            engine.append(page.probe("engine"))
    yield "live line: first load", "plain export", median(live), median(plain), "ms", 1 / 1.5
    yield "live line: engine up", "plain export's first load", median(engine), median(plain), "ms", 1 / 5


def large_data_rows(visit, served, folder, names):
    rng = np.random.default_rng(20261231)
    t = rng.uniform(0, 50, 100_000)
    errors = rng.uniform(0.5, 2, (2, t.size))
    table = np.column_stack(
        [t + errors[0] * rng.normal(size=t.size), 0.7 * t + errors[1] * rng.normal(size=t.size), *errors]
    )
    np.savetxt(folder / "large.csv", table, fmt="%.5f", delimiter=",", header="x,y,sx,sy", comments="")
    plain, stated = ["--x", "x", "--y", "y"], ["--sigma-x", "sx", "--sigma-y", "sy"]
    cases = [
        (plain, [name for name in names if DATA_PRESET in script(name).presets], ""),
        (plain + stated, [name for name in names if name == "correlated"], " with own errors"),
    ]

    def wait(url, sight):
        with opened(visit, url, sight) as page:
            page.probe("connected")
            return page.probe("slide", sight.slider)

    for options, chosen, note in cases:
        with lsqlab_serve("--data", folder / "large.csv", *options) as large:
            for name in chosen:
                many, few = wait(f"{large.url}#", opening(name, DATA_PRESET)), wait(served, opening(name))
                yield (
                    f"{name}, 100,000 rows{note}: slider to paint",
                    "its built-in points",
                    many,
                    few,
                    "ms",
                    0.5,
                )


def rows(words=()):
    """`words` may choose among `CASES`, and among the lessons."""
    cases = [case for case in CASES if case in words] or CASES
    names = [name for name in NAMES if name in words] or NAMES
    with (
        tempfile.TemporaryDirectory() as scratch,
        lsqlab_serve() as served,
        running(sys.executable, "-m", "benchmarks.baseline", "PORT") as baseline,
        chromium() as visit,
    ):
        folder, ours, theirs = Path(scratch), f"{served.url}#", f"{baseline.url}?"
        plain = "exported" in cases and exported(folder, *names)
        for name in names:
            if "load" in cases:
                yield load_row(visit, [ours, theirs], name)
            for sight in sights(name):
                if "served" in cases:
                    yield from served_rows(visit, ours, theirs, sight)
                if plain:
                    yield from exported_rows(visit, plain, sight)
        if "engine" in cases:
            yield from engine_rows(visit, folder)
        if "large" in cases:
            yield from large_data_rows(visit, ours, folder, names)
