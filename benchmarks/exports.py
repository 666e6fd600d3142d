"""Writing an export, beside Panel's `save(embed=True)` and the stated budgets."""

import tempfile
import time
from functools import partial
from pathlib import Path

import panel as pn

from benchmarks.baseline import figure
from lsqlab.viz.export.writer import Export
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script
from tests.servers import lsqlab


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def megabytes(path):
    return path.stat().st_size / 1e6


def panel_save(preset, path):
    peer = figure("line", preset)
    states = {slider: list(range(slider.end + 1)) for slider in peer.select(pn.widgets.IntSlider)}
    peer.save(path, embed=True, embed_states=states, max_states=9999, resources="inline", progress=False)


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs, site = Path(scratch, "ours.html"), Path(scratch, "theirs.html"), Path(scratch, "site")
        presets = [preset for preset in script("line")["presets"] if preset != "data"]
        our_time = timed(lambda: ours.write_text(Export(["line"]).single_file(), encoding="utf-8"))
        their_time = timed(lambda: [panel_save(preset, theirs) for preset in reversed(presets)])
        yield "export line: time", "save(embed=True), same states", our_time, their_time, "s", 2
        yield (
            "export line: size",
            "save(embed=True), first example only",
            megabytes(ours),
            megabytes(theirs),
            "MB",
            4,
        )
        for what, options, most in (("export all", [], 8), ("export all, live", ["--live"], 22)):
            seconds = timed(partial(lsqlab, "export", *options, "-o", ours, check=True))
            yield f"{what}: time", "budget", seconds, 60, "s", 1
            yield f"{what}: size", "budget", megabytes(ours), most, "MB", 1
        lsqlab("export", "-o", f"{site}/", check=True)
        largest = max(megabytes(site / f"{name}.html") for name in NAMES)
        yield "largest single lesson: size", "budget", largest, 2, "MB", 1
