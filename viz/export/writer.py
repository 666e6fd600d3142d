"""Puts an export together: one file, or a site."""

import json
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from lsqlab.viz import bundle
from lsqlab.viz.course import describe, routes
from lsqlab.viz.export import document, engine
from lsqlab.viz.lectures.lecture import PlayedLecture
from lsqlab.viz.lessons.kit.script import DATA_PRESET
from lsqlab.viz.protocol.source import Source
from lsqlab.viz.tables import container, plans, table_cache
from lsqlab.viz.tables.course import course_plans
from lsqlab.viz.wording.overlay import USUAL, Wording

INDEX = "index"
CONTENTS = f"contents/{INDEX}"
_LECTURE = "lecture.files"
"""Stands among the lessons' names, none of which holds a dot."""

Parts = dict[str, str]


@dataclass(frozen=True)
class Export:
    """What to export. `opening` is the step to open on; `say` hears of progress."""

    lessons: list[str]
    source: Source | None = None
    lecture: PlayedLecture | None = None
    opening: dict[str, Any] | None = None
    meta: dict[str, dict[str, str]] = field(default_factory=dict, kw_only=True)
    """The meta tags of each lesson's page, by its name. Under `INDEX` are the index's, or the one file's."""
    links: list[dict[str, str]] = field(default_factory=list, kw_only=True)
    """Other pages for a site's contents to list, each with a `group`, `href`, `title` and `text`."""
    live: bool = False
    pyodide: Path | None = None
    workers: int = 1
    say: Callable[[str], None] = field(default=lambda message: None)
    wording: Wording = USUAL
    notes: bool = False
    route: str | None = None

    def single_file(self, **more: Any) -> str:
        made = self._engine()
        by_lesson = self._parts()
        # The page starts while its file is still arriving, so what it opens on comes first.
        groups = [by_lesson.get(key, {}) for key in (_LECTURE, self._opening[0], INDEX, "", *self.lessons)]
        parts = {name: part for group in groups for name, part in group.items()}
        if self._settings["home"] == "contents":
            parts = {CONTENTS: parts[CONTENTS]} | parts
        settings = self._settings | {"engine": made and "inline"} | more
        return document.page(settings, parts, made, self.meta.get(INDEX, {}), inline=True)

    def site(self) -> dict[str, str]:
        """Files by name. Each page is the app with one lesson inside, and fetches the others as scripts."""
        made, parts = self._engine(), self._parts()
        shared, settings = (
            parts.pop(""),
            self._settings | {"engine": made and "engine.js", "links": self.links},
        )
        files = {f"{name}.js": f"lsqlabParts({json.dumps(own)})\n" for name, own in parts.items()}
        files["index.html"] = document.page(
            settings, shared | parts.get(INDEX, {}), made, self.meta.get(INDEX, {})
        )
        for name in self.lessons:
            home = "lecture" if settings["home"] == "lecture" and name == settings["first"] else "lesson"
            own = settings | {"first": name, "home": home}
            files[f"{name}.html"] = document.page(own, shared | parts[name], made, self.meta.get(name, {}))
        if made:
            files["engine.js"] = f'lsqlabEngine("{made.packed}")\n'
        return files

    @cached_property
    def _shown_source(self) -> Source | None:
        """With only the columns that are fitted, since anyone with the page can read them."""
        steps = self.lecture["steps"] if self.lecture else []
        return self.source and self.source.narrowed(*(step["roles"] for step in steps if "roles" in step))

    @cached_property
    def _opening(self) -> tuple[str, str | None]:
        """The lesson that the page opens on, and its preset, unless that is the lesson's first."""
        settings = self._settings
        steps = [self.opening] if self.opening else self.lecture["steps"] if self.lecture else []
        steps = describe.contents(*self.lessons)["steps"] if settings["home"] == "contents" else steps
        usual = {"lesson": settings["first"], "preset": self.source and DATA_PRESET}
        state = next((step["state"] for step in steps if step["state"]), usual)
        return state["lesson"], state["preset"]

    def _engine(self) -> engine.Engine | None:
        if not self.live:
            return None
        steps = [*(self.lecture["steps"] if self.lecture else []), *filter(None, [self.opening])]
        return engine.build(self.pyodide, self._shown_source, self.say, self.lessons, steps)

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return bundle.settings(
            self.lessons, self._shown_source, self.lecture, self.opening, True, self.wording, self.route
        ) | {"lecturePart": f"lecture/{_LECTURE}" if any(self._lecture_files.values()) else None}

    @cached_property
    def _lecture_files(self) -> dict[str, Any]:
        """Apart from the settings, which every page of a site repeats."""
        if not self.lecture:
            return {}
        pictures = {key: each.address for key, each in self.lecture.pictures.found.items()}
        return {"pictures": pictures, "notes": self.lecture.for_speaker() if self.notes else None}

    def _parts(self) -> dict[str, Parts]:
        """Packed parts, by the lesson that they belong to. Those under "" belong to every page."""
        source = self._shown_source
        parts = {"": {"glossary": container.pack(describe.glossary(self.wording))}}
        if self.lecture:  # even when empty, so that it replaces an earlier export's notes
            parts[_LECTURE] = {f"lecture/{_LECTURE}": container.pack(self._lecture_files)}
        explored = [*(self.lecture["steps"] if self.lecture else []), *filter(None, [self.opening])]
        if len(self.lessons) > 1:
            parts[INDEX] = {
                CONTENTS: container.pack(describe.contents(*self.lessons, wording=self.wording)),
                f"thumbnails/{INDEX}": container.pack(describe.thumbnails(*self.lessons)),
            }
        if offered := routes.offered(self.lessons, self.route):
            endings = container.pack(routes.endings(offered, self.wording))
            parts.setdefault(INDEX, {})[f"routes/{INDEX}"] = endings
        pool = ProcessPoolExecutor(self.workers, get_context("spawn"))
        try:
            jobs: list[tuple[plans.Plan, Future[table_cache.Made]]] = []
            for name in self.lessons:  # the workers start on one lesson while the next is planned
                parts[name] = {f"article/{name}": container.pack(describe.article(name, self.wording))}
                planned = course_plans(name, self.lessons, explored, source)
                planned.sort(key=lambda plan: (plan.lesson, plan.preset) != self._opening)
                jobs += [(plan, _started(plan, source, pool)) for plan in planned]
            index: dict[str, list[Any]] = {name: [] for name in self.lessons}
            for done, (plan, job) in enumerate(jobs, 1):
                entry, packed = job.result()
                parts[plan.lesson][f"table/{plan.lesson}/{len(index[plan.lesson])}"] = packed
                index[plan.lesson].append(entry)
                self.say(f"[{done}/{len(jobs)}] {plan.lesson}: {plan.preset}")
        finally:
            pool.shutdown(cancel_futures=True)
        for name, entries in index.items():
            described = container.pack(describe.describe(name, self.wording) | {"tables": entries})
            parts[name] = {f"describe/{name}": described} | parts[name]
        return parts


def _started(plan: plans.Plan, source: Source | None, pool: Executor) -> Future[table_cache.Made]:
    if made := table_cache.find(plan):
        found = Future[table_cache.Made]()
        found.set_result(made)
        return found
    return pool.submit(table_cache.make, plan, plan.source(source))
