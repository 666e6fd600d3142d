"""`lsqlab serve`, met by visitors with no browser."""

import asyncio
import json
import socket
import sys
import time
import urllib.request
from argparse import Namespace
from base64 import b64encode

import psutil
import pytest
from tornado.httpclient import HTTPClientError

from lsqlab.viz.commands.serve import address
from tests.servers import lsqlab, lsqlab_serve, running
from tests.visitor import Visitor


@pytest.fixture(scope="module")
def server():
    with lsqlab_serve() as started:
        yield started
        assert "Traceback" not in started.log.read_text()


async def slope(visitor, lam):
    reply = await visitor.ask({"op": "frame", "lesson": "line", "values": {"lam": lam}})
    return float(reply["frame"]["readouts"]["slope"])


def test_it_listens_on_loopback_only(server):
    listening = [
        c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]


def test_only_naming_an_origin_opens_it():
    assert address(Namespace(address=None, allow_origin=["hall.example"])) == "0.0.0.0"
    with pytest.raises(ValueError, match="--allow-origin"):
        address(Namespace(address="0.0.0.0", allow_origin=[]))


def test_only_the_named_origin_gets_a_socket():
    async def visit(port):
        assert await slope(await Visitor.arrive(port, origin="https://hall.example"), 0) == 0.6
        for origin in ("http://other.example", "null"):
            with pytest.raises(HTTPClientError, match="403"):
                await Visitor.arrive(port, origin=origin)

    with lsqlab_serve(
        "--allow-origin", "hall.example", "--address", "127.0.0.1", "--num-procs", "2"
    ) as started:
        asyncio.run(visit(started.port))


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--allow-origin", "*"], "one host name"),
        (["--port", "70000"], "--port"),
        (["--data", "absent.csv"], "absent.csv"),
        (["--lecture", "absent.toml"], "absent.toml"),
        (["--x", "a"], "--data"),
    ],
)
def test_bad_options_get_a_sentence(options, sentence):
    done = lsqlab("serve", "--no-open", *options, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert sentence in done.stderr


def test_a_taken_port_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = lsqlab("serve", "--no-open", "--port", taken.getsockname()[1], timeout=60)
    assert done.returncode == 1
    assert "already in use" in done.stderr and "Traceback" not in done.stderr


def test_visitors_do_not_touch_one_another(server):
    async def sweep(number):
        visitor = await Visitor.arrive(server.port)
        for _ in range(5):
            assert await slope(visitor, number) == pytest.approx(10.5 / (17.5 + number), abs=5e-5)
            assert "error" in await visitor.ask("not json")
        return (await visitor.ask({"op": "frame", "lesson": "line"}))["values"]["lam"]

    async def hall():
        return await asyncio.gather(*map(sweep, range(12)))

    assert asyncio.run(hall()) == list(range(12))


def test_an_upload_is_its_visitor_s_alone(server):
    async def visit():
        owner, other = await Visitor.arrive(server.port), await Visitor.arrive(server.port)
        read = await owner.ask(
            {"op": "read", "name": "a.csv", "content": b64encode(b"a,b\n1,2\n5,3\n").decode()}
        )
        request = {"op": "csv", "lesson": "line", "values": {}, "data": {"key": read["key"], "roles": {}}}
        assert (await owner.ask(request))["text"].startswith("a,b")
        assert "text" not in await other.ask(request)

    asyncio.run(visit())


COUNTING_SERVER = """
import gc, sys, panel as pn
from tornado.web import RequestHandler
from lsqlab.viz.lessons.kit.lesson import Lesson
from lsqlab.viz.page.server import Page, application

class Count(RequestHandler):
    def get(self):
        gc.collect()
        self.write(str(sum(issubclass(type(each), (Lesson, Page)) for each in gc.get_objects())))

pn.serve(
    application, address="127.0.0.1", port=int(sys.argv[1]), websocket_origin="localhost:" + sys.argv[1],
    show=False, extra_patterns=[("/count", Count)],
    unused_session_lifetime_milliseconds=1000, check_unused_sessions_milliseconds=200,
)
"""


def test_closed_tabs_are_freed():
    async def visit(port):
        visitors = [await Visitor.arrive(port) for _ in range(5)]
        for visitor in visitors:
            await slope(visitor, 1)
        held = count()
        for visitor in visitors:
            visitor.leave()
        await asyncio.sleep(0.2)
        return held

    def count():
        return json.load(urllib.request.urlopen(f"{started.url}count"))

    with running(sys.executable, "-c", COUNTING_SERVER, "PORT") as started:
        assert asyncio.run(visit(started.port)) >= 10
        for _ in range(60):
            if count() == 0:
                break
            time.sleep(0.5)
        assert count() == 0
