"""Puts an export together, and on disk only once all of it is made."""

import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from lsqlab.viz.export import container, document, engine, tables
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.page import bundle
from lsqlab.viz.page.describe import describe
from lsqlab.viz.page.source import Source

_WORTH_A_POOL = 8


@dataclass(frozen=True)
class Export:
    """What to export. `opening` is the state to open on; `say` hears of progress."""

    lessons: list[str]
    source: Source | None = None
    lecture: dict[str, Any] | None = None
    opening: dict[str, Any] | None = None
    live: bool = False
    pyodide: Path | None = None
    workers: int = 1
    say: Callable[[str], None] = field(default=lambda message: None)

    def single_file(self) -> str:
        made = self._engine()
        parts = {name: part for each in self._parts().values() for name, part in each.items()}
        first = self.opening or (
            self.lecture["steps"][0]["state"] if self.lecture else {"lesson": self.lessons[0]}
        )
        settings = self._settings("inline" if made else None)
        picture = self._picture(first["lesson"])
        return document.page(
            settings,
            parts,
            picture=picture,
            engine=made.packed if made else "",
            notices=made.notices if made else "",
        )

    def site(self) -> dict[str, str]:
        """Files by name: an index, a page a lesson and, if live, the engine that they share."""
        made = self._engine()
        settings = self._settings("engine.js" if made else None)
        linked = [lesson | {"href": f"{lesson['name']}.html"} for lesson in settings["catalog"]]
        files = {"index.html": document.index(linked, self.lecture, pictures=not self.source)}
        for name, parts in self._parts().items():
            catalog = [
                own if own["name"] == name else link
                for own, link in zip(settings["catalog"], linked, strict=True)
            ]
            opening = self.opening if self.opening and self.opening["lesson"] == name else None
            own_settings = settings | {"catalog": catalog, "opening": opening}
            files[f"{name}.html"] = document.page(
                own_settings, parts, picture=self._picture(name), notices=made.notices if made else ""
            )
        if made:
            files["engine.js"] = f'lsqlabEngine("{made.packed}")\n'
        return files

    def _engine(self) -> engine.Engine | None:
        return engine.build(self.pyodide, self.source, self.say) if self.live else None

    def _picture(self, lesson: str) -> str:
        return "" if self.source else document.thumbnail(lesson)

    def _settings(self, engine_at: str | None) -> dict[str, Any]:
        return bundle.settings(self.lessons, self.source, self.lecture) | {
            "opening": self.opening,
            "engine": engine_at,
        }

    def _parts(self) -> dict[str, dict[str, str]]:
        """For each lesson, its packed description and tables."""
        states = [step["state"] for step in self.lecture["steps"]] if self.lecture else []
        states += [self.opening] if self.opening else []
        parts, plans = {}, []
        for name in self.lessons:
            own = tables.plan(describe(name), states, self.source)
            index = [{"preset": plan.preset, "fixed": plan.fixed} for plan in own]
            parts[name] = {name: container.pack(describe(name) | {"tables": index})}
            plans += own
        for done, (plan, packed) in enumerate(zip(plans, self._tabulated(plans), strict=True), 1):
            parts[plan.lesson][f"{plan.lesson}/{len(parts[plan.lesson]) - 1}"] = packed
            self.say(f"[{done}/{len(plans)}] {plan.lesson}: {plan.preset}")
        return parts

    def _tabulated(self, plans: list[tables.Plan]) -> Iterator[str]:
        sources = [self.source if plan.preset == DATA_PRESET else None for plan in plans]
        if self.workers < 2 or len(plans) < _WORTH_A_POOL:
            yield from map(tables.tabulate, plans, sources)
            return
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or the workers would fight over the cores
        pool = ProcessPoolExecutor(self.workers, mp_context=get_context("spawn"))
        try:
            yield from pool.map(tables.tabulate, plans, sources)
        finally:
            pool.shutdown(cancel_futures=True)


def write(files: dict[str, str], folder: Path) -> None:
    """Write every file in full before replacing any. Other files in the folder are left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".lsqlab-") as scratch:
        for name, text in files.items():
            (Path(scratch) / name).write_bytes(text.encode())
        for name in files:
            (Path(scratch) / name).replace(folder / name)
