"""The table of each built-in example, as a file that browsers may keep. It is made when first asked for."""

import asyncio
from base64 import b64decode

from tornado.web import RequestHandler

from lsqlab.viz import cache
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.server.workers import Worker
from lsqlab.viz.tables import table_cache
from lsqlab.viz.tables.course import course_plans


class Tables:
    def __init__(self) -> None:
        self._worker = Worker(niceness=10)
        self._files: dict[tuple[str, str], asyncio.Future[bytes | None]] = {}

    async def file(self, lesson: str, preset: str) -> bytes | None:
        """All who ask meanwhile wait for the same work. A user's data and own lessons have no file."""
        if (
            lesson not in NAMES
            or table_cache.is_private(lesson, preset)
            or preset not in script(lesson).presets
        ):
            return None
        if (lesson, preset) not in self._files:
            self._files[lesson, preset] = asyncio.ensure_future(self._made(lesson, preset))
        return await self._files[lesson, preset]

    async def _made(self, lesson: str, preset: str) -> bytes | None:
        plans = await asyncio.to_thread(course_plans, lesson, NAMES)  # which typesets the lesson's article
        plan = next(each for each in plans if each.preset == preset)
        if made := table_cache.find(plan) or await self._worker.run(table_cache.make, plan):
            return b64decode(made[1])
        del self._files[lesson, preset]
        return None


class TableFile(RequestHandler):
    """Having no table is no fault, since the page then asks for frames and rows."""

    ROUTE = r"/tables/(\w+)/([^/]+)/([^/]+)"

    def initialize(self, tables: Tables) -> None:
        self._tables = tables

    async def get(self, version: str, lesson: str, preset: str) -> None:
        if version == cache.version() and (content := await self._tables.file(lesson, preset)):
            self.set_header("Content-Type", "application/octet-stream")
            self.set_header("Cache-Control", "public, max-age=31536000, immutable")
            self.write(content)
        else:
            self.set_header("Cache-Control", "no-store")
            self.set_status(204)
