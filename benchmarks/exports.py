"""Writing an export, beside Panel's `save(embed=True)` and the stated budgets."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import panel as pn

from benchmarks.baseline import figure
from lsqlab.viz import cache
from lsqlab.viz.export.writer import Export
from lsqlab.viz.lessons.kit.script import script
from tests.servers import lsqlab

CASES = ["plain", "live", "peer"]


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def megabytes(path):
    return path.stat().st_size / 1e6


def empty_cache():
    for kind in ("tables", "articles", "fonts"):
        shutil.rmtree(cache.folder(kind), ignore_errors=True)


def panel_save(preset, path):
    peer = figure("line", preset)
    states = {slider: list(range(slider.end + 1)) for slider in peer.select(pn.widgets.IntSlider)}
    peer.save(path, embed=True, embed_states=states, max_states=9999, resources="inline", progress=False)


def peer_rows(ours, theirs):
    presets = [preset for preset in script("line").presets if preset != "data"]
    empty_cache()
    our_time = timed(lambda: ours.write_text(Export(["line"]).single_file(), encoding="utf-8"))
    their_time = timed(lambda: [panel_save(preset, theirs) for preset in reversed(presets)])
    yield "export line: time", "save(embed=True), same states", our_time, their_time, "s", 2
    yield "export line: size", "save(embed=True), first example", megabytes(ours), megabytes(theirs), "MB", 4


def rows(words=()):
    """`words` may choose among `CASES`."""
    cases = [case for case in CASES if case in words] or CASES
    with tempfile.TemporaryDirectory() as scratch:
        ours = Path(scratch, "ours.html")
        for case, what, options, most in (
            ("plain", "export line", ["line"], 1),
            ("plain", "export all", [], 6),
            ("plain", "export all, again", [], 6),
            ("live", "export all, live", ["--live"], 22),
        ):
            if case in cases:
                if "again" not in what:
                    empty_cache()
                seconds = timed(partial(lsqlab, "export", *options, "-o", ours, check=True))
                yield f"{what}: time", "budget", seconds, 60, "s", 1
                yield f"{what}: size", "budget", megabytes(ours), most, "MB", 1
        if "peer" in cases:
            yield from peer_rows(ours, Path(scratch, "theirs.html"))
