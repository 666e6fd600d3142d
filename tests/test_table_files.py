"""What a hall's tables cost the server."""

import asyncio
import gzip
import json

from lsqlab.viz.server.table_files import Tables
from lsqlab.viz.server.workers import Worker


def test_twenty_students_on_sysid_cost_one_table_and_after_a_restart_none(tmp_path, monkeypatch):
    jobs = []

    async def run(worker, work, plan):
        jobs.append(plan)
        await asyncio.sleep(0)
        return work(plan)

    async def hall(tables):
        return await asyncio.gather(*(tables.file("sysid", "repeats") for _ in range(20)))

    monkeypatch.setenv("LSQLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(Worker, "run", run)
    (file,) = {*asyncio.run(hall(Tables())), *asyncio.run(hall(Tables()))}
    content = gzip.decompress(file)
    table = json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])
    assert len(jobs) == 1 and table["exact"]
    assert dict(table["axes"]) == {name: table["scene"]["stops"][name] for name in ("sample", "noise")}
