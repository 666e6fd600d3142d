"""Writing an export, beside Panel's `save(embed=True)` and the stated budgets."""

import tempfile
import time
from pathlib import Path

import panel as pn

from benchmarks.baseline import figure
from lsqlab.viz.export.writer import Export
from lsqlab.viz.lessons import NAMES
from tests.servers import lsqlab


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def megabytes(path):
    return path.stat().st_size / 1e6


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs, site = Path(scratch, "ours.html"), Path(scratch, "theirs.html"), Path(scratch, "site")
        peer = figure("line")
        states = {slider: list(range(slider.end + 1)) for slider in peer.select(pn.widgets.IntSlider)}
        their_time = timed(
            lambda: peer.save(
                theirs, embed=True, embed_states=states, max_states=9999, resources="inline", progress=False
            )
        )
        our_time = timed(lambda: ours.write_text(Export(["line"]).single_file(), encoding="utf-8"))
        name = "save(embed=True), first preset only"
        yield "export line, four presets: time", name, our_time, their_time, "s", 2
        yield "export line, four presets: size", name, megabytes(ours), megabytes(theirs), "MB", 4
        yield (
            "export all: time",
            "budget",
            timed(lambda: lsqlab("export", "-o", ours, check=True)),
            60,
            "s",
            1,
        )
        yield "export all: size", "budget", megabytes(ours), 8, "MB", 1
        yield (
            "export all, live: time",
            "budget",
            timed(lambda: lsqlab("export", "--live", "-o", ours, check=True)),
            60,
            "s",
            1,
        )
        yield "export all, live: size", "budget", megabytes(ours), 22, "MB", 1
        lsqlab("export", "-o", f"{site}/", check=True)
        yield (
            "largest single lesson: size",
            "budget",
            max(megabytes(site / f"{name}.html") for name in NAMES),
            2,
            "MB",
            1,
        )
