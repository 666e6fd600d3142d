"""Which worker answers a request, in what order, and what becomes of the workers."""

import asyncio
import json
import multiprocessing

import pytest

from lsqlab.viz.server import workers
from lsqlab.viz.server.dispatcher import Dispatcher, Session
from lsqlab.viz.tables import rows
from tests.servers import eventually
from tests.visitor import upload


def csv(count):
    return b"a,b\n" + b"".join(b"%d,%d\n" % (i, 2 * i + i % 2) for i in range(count))


def frame(lesson="line", **more):
    return json.dumps({"op": "frame", "lesson": lesson, "values": {}, "id": 7} | more)


async def ask(session, text):
    return json.loads(session.answer_at_once(text) or await session.answer_aside(text))


async def load(session, content):
    return {"key": (await ask(session, json.dumps(upload(content)))).get("key"), "roles": {}}


@pytest.fixture
def room():
    made = Dispatcher()
    made.workers = made.workers[:1]
    yield made
    for worker in made.workers + made.file_workers:
        worker.stop()


@pytest.fixture
def jobs(room, monkeypatch):
    """Runs the workers' jobs in this process, and lists their operations. A slice of a row is one step."""
    done, queue = [], asyncio.Lock()

    async def run(worker, work, visitor, text):
        async with queue:
            await asyncio.sleep(0)
            done.append((visitor, json.loads(text)["op"]))
            return work(visitor, text)

    monkeypatch.setattr(workers.Worker, "run", run)
    monkeypatch.setattr(workers, "_hosts", {})
    monkeypatch.setattr(rows, "SLICE", 0)
    return done


def test_only_what_never_changes_is_answered_on_the_event_loop(room):
    session = Session(room)
    assert "plots" in json.loads(session.answer_at_once('{"op": "describe", "lesson": "line"}'))
    assert [session.answer_at_once(text) for text in (frame(), frame(op="row"), '{"op": []}')] == [None] * 3


def test_a_frame_waits_for_one_slice_however_many_rows_are_being_made(room, jobs):
    async def visit():
        making = [ask(Session(room), frame(op="row", slider="lam")) for _ in range(5)]
        return await asyncio.gather(*making, ask(Session(room), frame()))

    *made, _ = asyncio.run(visit())
    assert all(reply["table"] for reply in made)
    assert jobs.index((5, "frame")) == 1 and len(jobs) > 200


def test_nor_does_it_wait_for_more_than_one_of_those_whose_frames_are_slow(room, jobs, monkeypatch):
    slow = [Session(room) for _ in range(5)]
    monkeypatch.setattr(workers, "SLICE", -1)

    async def visit():
        for session in slow:
            scene = (await ask(session, frame()))["scene"]["key"]
            assert not session._was_slow
            await ask(session, frame(scene=scene))
        jobs.clear()
        await asyncio.gather(*(ask(session, frame()) for session in [*slow, Session(room)]))

    asyncio.run(visit())
    assert jobs.index((5, "frame")) == 1


def test_a_row_is_given_up_for_a_newer_one_or_when_its_visitor_leaves(room, jobs):
    session = Session(room)

    async def visit():
        both = await asyncio.gather(
            *(ask(session, frame(op="row", slider=name)) for name in ("lam", "noise"))
        )
        asyncio.get_running_loop().call_soon(session.leave)
        return *both, await ask(session, frame(op="row", slider="lam"))

    older, newer, last = asyncio.run(visit())
    assert older["unfinished"] and newer["table"] and "table" not in last


def test_a_few_visitors_share_one_worker_and_a_hall_is_spread_over_all(jobs):
    hall = Dispatcher()
    for count in range(1, 10 * len(hall.workers) + 1):
        asyncio.run(ask(Session(hall), '{"op": "none"}'))
        assert bool(hall.workers[1].visitors) == (count > 10)
    assert {len(worker.visitors) for worker in hall.workers} == {10}


def test_a_small_file_never_shares_a_worker_with_a_workbook_or_a_long_file(room, jobs):
    sessions = [Session(room) for _ in range(4)]

    async def visit():
        for session, content in zip(
            sessions, [csv(6000), b"PK\x03\x04" + bytes(56_000), csv(40_000)], strict=False
        ):
            await load(session, content)
        await load(sessions[3], csv(40_000))
        await load(sessions[3], csv(3))

    assert len(csv(6000)) > 56_000
    asyncio.run(visit())
    assert room.workers[0].visitors == {0, 3}
    assert [worker.visitors for worker in room.file_workers] == [{1}, {2}, set(), set()]


@pytest.mark.slow
def test_a_worker_that_dies_is_replaced_and_one_for_files_ends_with_its_last_visitor(room):
    room.file_workers = room.file_workers[:1]
    others = set(multiprocessing.active_children())
    sessions = [Session(room) for _ in range(2)]

    async def visit():
        large, _ = await asyncio.gather(*(load(session, csv(40_000)) for session in sessions))
        assert "40,000" in (await ask(sessions[0], frame(data=large)))["source"]
        (process,) = set(multiprocessing.active_children()) - others
        process.kill()
        reply = await ask(sessions[0], frame(data=large))
        assert reply["id"] == 7 and "could not finish" in reply["error"]
        assert (await ask(sessions[0], frame(data=large)))["resend"]

    asyncio.run(visit())
    for session in sessions:
        assert set(multiprocessing.active_children()) - others
        session.leave()
    eventually(lambda: not set(multiprocessing.active_children()) - others)
