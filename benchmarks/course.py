"""A lecturer's and a student's waits, at a small and a large size, through each interface.

No other program does these jobs, so each wait stands beside the time that a person will give it.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import course_files
from benchmarks.browser import chromium
from benchmarks.exports import timed
from benchmarks.pages import exported, opening
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from tests.servers import lsqlab, lsqlab_serve

Row = tuple[str, str, float, float, str, float]
Visit = Callable[[str], Any]

CASES = ["command", "python", "lecture", "wording", "data"]
SLIDES, STUDENTS, TABLES = (10, 200), (30, 1000), ((100, 5), (50_000, 20))
GERMAN = ["--language", "de", "--notation", "statistics"]
BUDGETS = {"a move": 0.1, "a page": 1.0, "a command": 10.0}
"""Seconds: for what seems instant, for what does not break a thought, and for what holds the attention."""


def row(what: str, seconds: float, budget: str) -> Row:
    return what, f"budget for {budget}", seconds, BUDGETS[budget], "s", 1


def command_row(what: str, *arguments: Any) -> Row:
    return row(f"lsqlab {what}", timed(partial(lsqlab, *arguments, check=True)), "a command")


def command_rows(folder: Path, lectures: dict[int, Path], tables: dict[str, Path]) -> Iterator[Row]:
    out = ["-o", folder / "out.csv"]
    for slides, sheet in lectures.items():
        export = ["export", "line", "--lecture", sheet]
        yield command_row(f"check --key, {slides} slides", "check", sheet, "--key", folder / "key.html")
        yield command_row(f"export, {slides} slides", *export, "-o", folder / "out.html")
        yield command_row(f"export in German, {slides} slides", *export, *GERMAN, "-o", folder / "out.html")
        yield command_row(f"export --scorm, {slides} slides", *export, "--scorm", "-o", folder / "out.zip")
        for students in STUDENTS:
            archive, worksheet = course_files.submissions(sheet, students)
            options = ["--gradebook", worksheet, "--report", folder / "class.html", *out]
            yield command_row(f"mark, {slides} slides, {students} students", "mark", sheet, archive, *options)
    yield command_row("words", "words", "-o", folder / "words.toml")
    for size, path in tables.items():
        for method in (["--method", "lasso"], ["--lam", "kfold"]):
            report = ["--report", folder / "report.html"]
            yield command_row(f"fit {' '.join(method)} --report, {size}", "fit", path, *method, *report)


def python_rows(tables: dict[str, Path]) -> Iterator[Row]:
    from lsqlab.viz import view

    for note, options in (("", {}), (" in German", {"language": "de", "notation": "statistics"})):
        yield row(f"view{note}", timed(partial(view, "overfit", **options)), "a page")
    for size, path in tables.items():
        for name, options in (("lasso", {}), ("overfit", {"x": "c0", "y": "y"})):
            start = time.perf_counter()
            lesson = view(name, data=path, **options).lesson
            lesson.frame()
            yield row(f"view of {name}, {size}: first frame", time.perf_counter() - start, "a page")
            moves = [timed(partial(setattr, lesson, "lam", lam)) + timed(lesson.frame) for lam in (0.1, 1, 3)]
            yield row(f"view of {name}, {size}: a new λ", median(moves), "a move")


def load_row(visit: Visit, what: str, url: str, ready: str = ".screen.painted") -> Row:
    """The second visit to a server, so that the browser's own start is left out."""
    for _ in range(2):
        with visit(url) as page:
            seconds = page.probe("until", ready) / 1000
    return row(f"{what}: usable", seconds, "a page")


def slide_rows(visit: Visit, what: str, url: str) -> Iterator[Row]:
    yield load_row(visit, what, url)
    yield load_row(visit, f"{what}, as a handout", f"{url}slide=1&read=1")
    with visit(url) as page:
        page.probe("ready")
        page.probe("connected")
        clicks = [page.probe("press", ".next") / 1000 for _ in range(9)]
        yield row(f"{what}: next slide", median(clicks), "a move")
        yield row(f"{what}: the slowest slide", max(clicks), "a page")
        yield row(f"{what}: checking an answer", page.probe("answer", "0.3") / 1000, "a move")


def lecture_rows(visit: Visit, folder: Path, lectures: dict[int, Path]) -> Iterator[Row]:
    for slides, sheet in lectures.items():
        yield from slide_rows(
            visit, f"{slides} slides, exported", exported(folder, "line", "--lecture", sheet)
        )
        start = time.perf_counter()
        with lsqlab_serve("--lecture", sheet) as served:
            yield row(f"lsqlab serve, {slides} slides: listening", time.perf_counter() - start, "a command")
            yield from slide_rows(visit, f"{slides} slides, served", f"{served.url}#")
            with visit(served.url) as page:
                page.probe("ready")
                page.probe("connected")
                sheet.write_text(sheet.read_text("utf-8").replace("is slide 1.", "is new."), "utf-8")
                seconds = timed(partial(page.probe, "says", "is new."))
                yield row(f"{slides} slides, served: from saving to the screen", seconds, "a page")


def wording_rows(visit: Visit, folder: Path) -> Iterator[Row]:
    for note, options in (("English", []), ("German", GERMAN)):
        with lsqlab_serve(*options) as served:
            for how, url in (("served", f"{served.url}#"), ("exported", exported(folder, *options))):
                what = f"{note}, {how}"
                yield load_row(visit, f"{what}, the contents", url, ".contents a")
                yield load_row(visit, f"{what}, an article", f"{url}lesson=overfit&read=1")
                yield load_row(
                    visit, f"{what}, a route's review", f"{url}read=review&route=core", ".question"
                )


def data_rows(visit: Visit, folder: Path, tables: dict[str, Path]) -> Iterator[Row]:
    for size, path in tables.items():
        for name, options in (("lasso", []), ("overfit", ["--x", "c0", "--y", "y"])):
            sight, data = opening(name, DATA_PRESET), ["--data", path, *options]
            start = time.perf_counter()
            plain = exported(folder, name, *data)
            yield row(f"lsqlab export {name}, {size}", time.perf_counter() - start, "a command")
            with lsqlab_serve(*data) as served:
                for how, url in (("served", f"{served.url}#"), ("exported", plain)):
                    what = f"{name}, {size}, {how}"
                    with visit(url + sight.keys) as page:
                        yield row(f"{what}: usable", page.probe("ready") / 1000, "a page")
                        page.probe("connected")
                        yield row(f"{what}: a slider", page.probe("slide", sight.slider) / 1000, "a move")


def rows(words: list[str]) -> Iterator[Row]:
    """`words` may choose among `CASES`."""
    cases = [case for case in CASES if case in words] or CASES
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        exported(folder)  # makes the built-in tables, whose first making `exports` times
        lectures = {slides: course_files.lecture(folder / f"week{slides}", slides) for slides in SLIDES}
        tables = {f"{m:,} × {n}": course_files.table(folder, m, n) for m, n in TABLES}
        if "command" in cases:
            yield from command_rows(folder, lectures, tables)
        if "python" in cases:
            yield from python_rows(tables)
        with chromium() as visit:
            if "lecture" in cases:
                yield from lecture_rows(visit, folder, lectures)
            if "wording" in cases:
                yield from wording_rows(visit, folder)
            if "data" in cases:
                yield from data_rows(visit, folder, tables)
