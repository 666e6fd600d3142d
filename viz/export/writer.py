"""Puts an export together: one file, or a site."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from lsqlab.viz.export import container, document, engine, plans, tables
from lsqlab.viz.page import bundle, describe
from lsqlab.viz.page.source import Source

_WORTH_A_POOL = 12
INDEX = "index"

Parts = dict[str, str]


@dataclass(frozen=True)
class Export:
    """What to export. `opening` is the step to open on; `say` hears of progress."""

    lessons: list[str]
    source: Source | None = None
    lecture: dict[str, Any] | None = None
    opening: dict[str, Any] | None = None
    live: bool = False
    pyodide: Path | None = None
    workers: int = 1
    say: Callable[[str], None] = field(default=lambda message: None)

    def single_file(self, **more: Any) -> str:
        made = self._engine()
        parts = {name: part for each in self._parts().values() for name, part in each.items()}
        settings = self._settings() | {"engine": made and "inline"} | more
        return document.page(settings, parts, made, inline=True)

    def site(self) -> dict[str, str]:
        """Files by name. Each page is the app with one lesson inside, and fetches the others as scripts."""
        made, parts = self._engine(), self._parts()
        shared, settings = parts.pop(""), self._settings() | {"engine": made and "engine.js"}
        files = {f"{name}.js": f"lsqlabParts({json.dumps(own)})\n" for name, own in parts.items()}
        files["index.html"] = document.page(settings, shared | parts.get(INDEX, {}), made)
        for name in self.lessons:
            home = "lecture" if settings["home"] == "lecture" and name == settings["first"] else "lesson"
            own = settings | {"first": name, "home": home}
            files[f"{name}.html"] = document.page(own, shared | parts[name], made)
        if made:
            files["engine.js"] = f'lsqlabEngine("{made.packed}")\n'
        return files

    @cached_property
    def _shown_source(self) -> Source | None:
        """With only the columns that are fitted, since anyone with the page can read them."""
        steps = self.lecture["steps"] if self.lecture else []
        return self.source and self.source.narrowed(*(step["roles"] for step in steps if "roles" in step))

    def _engine(self) -> engine.Engine | None:
        return engine.build(self.pyodide, self._shown_source, self.say) if self.live else None

    def _settings(self) -> dict[str, Any]:
        return bundle.settings(self.lessons, self._shown_source, self.lecture, self.opening)

    def _parts(self) -> dict[str, Parts]:
        """Packed parts, by the lesson that they belong to. Those under "" belong to every page."""
        glossary, source = describe.glossary(), self._shown_source
        parts = {"": {"glossary": container.pack(glossary)}}
        explored = [*(self.lecture["steps"] if self.lecture else []), *filter(None, [self.opening])]
        states = filter(None, (term["state"] for term in glossary["terms"].values()))
        read = [{"state": state, "variants": [state]} for state in states]
        if len(self.lessons) > 1:
            contents = describe.contents(*self.lessons)
            parts[INDEX] = {f"contents/{INDEX}": container.pack(contents)}
            read += contents["steps"]
        planned = []
        for name in self.lessons:
            steps, article = describe.describe(name)["steps"], describe.article(name)
            parts[name] = {f"article/{name}": container.pack(article)}
            planned += plans.plan(name, [*steps, *explored], [*article["steps"], *read], source)
        index: dict[str, list[Any]] = {name: [] for name in self.lessons}
        made = zip(planned, self._tabulated(planned, source), strict=True)
        for done, (plan, (entry, packed)) in enumerate(made, 1):
            parts[plan.lesson][f"table/{plan.lesson}/{len(index[plan.lesson])}"] = packed
            index[plan.lesson].append(entry)
            self.say(f"[{done}/{len(planned)}] {plan.lesson}: {plan.preset}")
        for name, entries in index.items():
            parts[name][f"describe/{name}"] = container.pack(describe.describe(name) | {"tables": entries})
        return parts

    def _tabulated(self, planned: list[plans.Plan], source: Source | None) -> Iterator[tuple[Any, str]]:
        drawn = [tables.drawn_marks(describe.describe(plan.lesson)["plots"]) for plan in planned]
        if self.workers < 2 or len(planned) < _WORTH_A_POOL:
            yield from map(tables.tabulate, planned, drawn, repeat(source))
            return
        pool = ProcessPoolExecutor(self.workers, get_context("spawn"))
        try:
            yield from pool.map(tables.tabulate, planned, drawn, [plan.source(source) for plan in planned])
        finally:
            pool.shutdown(cancel_futures=True)
