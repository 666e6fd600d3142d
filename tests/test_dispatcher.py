"""Which requests leave the event loop, and what becomes of the workers."""

import asyncio
import json
import multiprocessing

import pytest

from lsqlab.viz.protocol.host import Host
from lsqlab.viz.server import dispatcher
from lsqlab.viz.server.dispatcher import Dispatcher, Session
from tests.servers import eventually
from tests.visitor import upload

LARGE = b"a,b\n" + b"".join(b"%d,%d\n" % (i, 2 * i + i % 2) for i in range(20_000))


def frame(lesson="line", **more):
    return json.dumps({"op": "frame", "lesson": lesson, "values": {}, "id": 7} | more)


async def ask(session, text):
    return json.loads(session.answer_at_once(text) or await session.answer_aside(text))


async def load(session, content):
    return {"key": (await ask(session, json.dumps(upload(content))))["key"], "roles": {}}


@pytest.fixture
def room():
    made = Dispatcher()
    yield made
    for worker in made.workers + made.bulk_workers:
        worker.stop()


def test_a_kind_of_request_moves_aside_for_everyone_once_it_proves_costly_and_comes_back(room, monkeypatch):
    first, second = Session(room), Session(room)
    monkeypatch.setattr(dispatcher, "CHEAP", 0)
    monkeypatch.setattr(dispatcher, "CHEAP_OPENING", 100)
    assert [first.answer_at_once(frame()) is None for _ in range(3)] == [False, False, True]
    assert second.answer_at_once(frame()) is None
    assert second.answer_at_once(frame("tls")) is not None
    assert asyncio.run(second.answer_aside(frame())) == Host().answer_text(frame())
    monkeypatch.setattr(dispatcher, "CHEAP", 1)
    assert second.answer_at_once(frame()) is not None


def test_one_slow_call_does_not_make_a_kind_costly():
    cost = dispatcher.Cost()
    for seconds in (0.5, 0.001, 0.003):
        cost.record(seconds, opening=False)
    cost.record(2, opening=True)
    assert cost.expected == pytest.approx(0.002) and not cost.is_high
    cost.record(1, opening=True)
    assert cost.is_high


def test_a_long_file_has_a_worker_apart_from_short_requests(room):
    async def visit():
        await Session(room).answer_aside(frame())
        await load(Session(room), LARGE)

    asyncio.run(visit())
    assert set().union(*(worker.visitors for worker in room.workers)) == {0}
    assert set().union(*(worker.visitors for worker in room.bulk_workers)) == {1}


def test_files_their_turns_and_their_memory(room, monkeypatch):
    room.workers = room.bulk_workers = room.workers[:1]
    others = set(multiprocessing.active_children())
    sessions, finished = [Session(room) for _ in range(4)], []

    async def timed(session, content):
        data = await load(session, content)
        finished.append(len(content))
        return data

    async def visit():
        monkeypatch.setattr(dispatcher, "CHEAP_FILE", 10)
        small = b"a,b\n1,2\n2,4\n3,6\n"
        large, *_, few = await asyncio.gather(*map(timed, sessions, [LARGE, LARGE, LARGE, small]))
        assert finished.index(len(small)) == 1
        assert sessions[3].answer_at_once(frame(data=few)) is not None
        assert sessions[0].answer_at_once(frame(data=large)) is None
        assert "20,000" in (await ask(sessions[0], frame(data=large)))["source"]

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
