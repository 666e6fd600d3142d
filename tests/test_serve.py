"""`lsqlab serve`, met by visitors with no browser."""

import asyncio
import gzip
import json
import re
import secrets
import signal
import socket
import sys
import urllib.error
import urllib.request
from argparse import Namespace
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from bokeh.util.token import get_token_payload
from tornado.httpclient import HTTPClientError

from lsqlab.viz import cache
from lsqlab.viz.commands.serve import address
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.tables import table_cache
from lsqlab.viz.tables.course import course_plans
from tests.servers import BIN, eventually, is_alive, lsqlab, lsqlab_serve, running
from tests.visitor import Visitor, upload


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


def post(port, body, origin):
    request = urllib.request.Request(f"http://127.0.0.1:{port}/ask", body.encode(), {"Origin": origin})
    try:
        return json.load(urllib.request.urlopen(request))
    except urllib.error.HTTPError as error:
        return error.code


@pytest.mark.slow
def test_only_the_named_origins_get_in_and_the_children_end_with_their_parent():
    async def visit(port):
        assert await slope(await Visitor.arrive(port, origin="https://hall.example"), 0) == 0.6
        await Visitor.arrive(port, origin="https://secure.example")
        for origin in ("http://other.example", "null", "http://secure.example:8000"):
            assert post(port, "", origin) == 403
            with pytest.raises(HTTPClientError, match="403"):
                await Visitor.arrive(port, origin=origin)

    allowed = ["--allow-origin", "hall.example", "--allow-origin", "secure.example:443"]
    with lsqlab_serve(*allowed, "--address", "127.0.0.1", "--num-procs", "2") as started:
        asyncio.run(visit(started.port))
        children = psutil.Process(started.process.pid).children(recursive=True)
        started.process.terminate()
        assert len(children) >= 2
        eventually(lambda: not any(map(is_alive, children)))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_it_stops_quietly_and_takes_its_workers_along(stop, tmp_path, monkeypatch):
    async def visit(port):
        await (await Visitor.arrive(port)).ask(upload(b"a,b\n1,2\n5,3\n"))

    monkeypatch.setenv("LSQLAB_CACHE", str(tmp_path))
    with lsqlab_serve() as started, closing(HTTPConnection("127.0.0.1", started.port)) as waiting:
        waiting.request("GET", f"/tables/{cache.version()}/sysid/second-order")
        asyncio.run(visit(started.port))
        children = psutil.Process(started.process.pid).children()
        started.process.send_signal(stop)
        assert children and started.process.wait(30) == 0
        eventually(lambda: not any(map(is_alive, children)))
        assert started.log.read_text().count("\n") == 1, started.log.read_text()
    assert not list(tmp_path.glob("tables-*")), "it waited for a table"


def test_an_ipv6_address():
    async def visit(port):
        return await slope(await Visitor.arrive(port, host="[::1]", origin=f"http://[::1]:{port}"), 0)

    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    with lsqlab_serve("--address", "::1") as started:
        assert asyncio.run(visit(started.port)) == 0.6
        assert f"http://[::1]:{started.port}/" in started.log.read_text()


async def visit_with_credentials(port, path=""):
    headers = {"Cookie": f"login=secret; padding={secrets.token_hex(3500)}", "X-User": "secret"}
    visitor = await Visitor.arrive(port, path=path, headers=headers)
    assert "secret" not in visitor.html + str(get_token_payload(visitor.token))
    assert len(visitor.token) < 500
    assert await slope(visitor, 0) == 0.6
    script = f"http://127.0.0.1:{port}{path}/autoload.js?bokeh-autoload-element=1"
    text = urllib.request.urlopen(urllib.request.Request(script, None, headers)).read().decode()
    assert "secret" not in text + str(get_token_payload(re.search(r'"token":\s*"([^"]+)"', text)[1]))


def test_no_cookie_or_header_reaches_the_page(server):
    asyncio.run(visit_with_credentials(server.port))


@pytest.mark.parametrize("sessions", ["unsigned", "signed"])
def test_nor_under_panel_serve(monkeypatch, sessions):
    monkeypatch.setenv("BOKEH_SECRET_KEY", secrets.token_hex(20))
    options = ["--address", "127.0.0.1", "--port", "PORT", "--session-ids", sessions]
    with running(BIN / "panel", "serve", "viz/app.py", *options) as started:
        asyncio.run(visit_with_credentials(started.port, "/app"))


def test_a_panel_that_is_not_yet_tested_is_served_without_its_private_interfaces():
    program = (
        "import panel; panel.__version__ = '1.99.0'; from lsqlab.viz.component import channel; "
        "assert '_process_bokeh_event' not in vars(channel.Channel); channel._send_without_delay = None; "
        "from lsqlab.viz.cli import main; main()"
    )
    with running(sys.executable, "-c", program, "serve", "--no-open", "--port", "PORT") as started:
        asyncio.run(visit_with_credentials(started.port))


def test_scripts_come_compressed_and_may_be_kept(server):
    html = urllib.request.urlopen(server.url).read().decode()
    addresses = set(re.findall(r'"\./([^"]+\.js)"', html))
    assert 2 <= len(addresses) <= 6, "each request costs a round trip, and a browser makes six at a time"
    for each in addresses:
        reply = urllib.request.urlopen(
            urllib.request.Request(server.url + each, None, {"Accept-Encoding": "gzip"})
        )
        assert "immutable" in reply.headers["Cache-Control"]
        assert gzip.decompress(reply.read()) == urllib.request.urlopen(server.url + each).read()


def test_a_frame_needs_no_socket_and_a_file_does(server):
    origin, request = server.url.rstrip("/"), {"op": "frame", "lesson": "line", "values": {"lam": 0}}
    assert post(server.port, json.dumps(request), origin)["frame"]["readouts"]["slope"] == "0.6000"
    assert post(server.port, json.dumps(upload(b"a,b\n1,2\n")), origin) == 413


def test_an_example_s_table_is_a_file_to_keep_and_nothing_private_has_one(tmp_path, csv_file, monkeypatch):
    monkeypatch.setenv("LSQLAB_CACHE", str(tmp_path / "cache"))
    lsqlab("new", "mine", cwd=tmp_path, check=True)
    data = csv_file(a=[1, 2, 4], b=[2, 3, 3])
    with lsqlab_serve("--data", data, "--lesson-dir", tmp_path / "mine") as started:
        version = post(started.port, "", started.url.rstrip("/"))["tables"]
        own = post(started.port, '{"op": "describe", "lesson": "mine"}', started.url.rstrip("/"))["presets"]
        absent = ["line/data", f"mine/{next(iter(own))}", "line/nothing", "nothing/six-points"]
        for path in [*(f"{version}/{each}" for each in absent), "older/line/six-points"]:
            reply = urllib.request.urlopen(f"{started.url}tables/{path}")
            assert (reply.status, reply.headers["Cache-Control"]) == (204, "no-store"), path
        post(started.port, '{"op": "article", "lesson": "mine"}', started.url.rstrip("/"))
        assert not list(tmp_path.glob("cache/tables-*")) + list(tmp_path.glob("cache/articles-*"))
        reply = urllib.request.urlopen(f"{started.url}tables/{version}/line/three-points")
        assert "immutable" in reply.headers["Cache-Control"]
        assert b'"0.3333"' in gzip.decompress(reply.read())
    assert len(list(tmp_path.glob("cache/tables-*/*"))) == 1
    for lessons in (["line"], NAMES):
        exported = [table_cache.find(plan) for plan in course_plans("line", lessons)]
        assert [entry["preset"] for entry, _ in filter(None, exported)] == ["three-points"]


def test_the_lecture_is_followed_as_it_is_saved(tmp_path):
    path = tmp_path / "week.toml"

    def save(caption, lesson="line"):
        path.write_text(f'format = 1\n[[steps]]\nlesson = "{lesson}"\ncaption = "{caption}"\n')

    async def visit(port):
        visitor = await Visitor.arrive(port)
        save("Second words")
        news = await visitor.hear()
        assert "Second words" in str(news["lecture"]) and not news["mistake"]
        save("Third words", lesson="lien")
        news = await visitor.hear()
        assert "Second words" in str(news["lecture"]) and "step 1" in news["mistake"]
        assert "Second words" in str(post(port, "", f"http://localhost:{port}")["lecture"])
        assert "step 1" in (await (await Visitor.arrive(port)).ask({"op": "news"}))["mistake"]
        save("Fourth words")
        news = await visitor.hear()
        assert "Fourth words" in str(news["lecture"]) and not news["mistake"]
        path.write_text(f'notation = "statistics"\n{path.read_text()}')
        assert "start the server again" in (await visitor.hear())["lecture"]["warnings"][0]

    save("First words")
    with lsqlab_serve("--lecture", path) as started:
        asyncio.run(asyncio.wait_for(visit(started.port), 60))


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


def test_a_long_request_comes_in_pieces_up_to_a_limit(server):
    async def visit():
        visitor = await Visitor.arrive(server.port)
        assert (await visitor.ask(upload(b"a,b\n" + b"1.25,2.5\n3,4\n" * 30_000)))["names"] == ["a", "b"]
        assert "too much" in (await visitor.ask("x" * 22_000_000))["error"]
        assert await slope(visitor, 0) == 0.6

    asyncio.run(visit())


def test_an_upload_is_its_visitor_s_alone(server):
    async def visit():
        owner, other = await Visitor.arrive(server.port), await Visitor.arrive(server.port)
        read = await owner.ask(upload(b"a,b\n1,2\n5,3\n"))
        request = {"op": "csv", "lesson": "line", "values": {}, "data": {"key": read["key"], "roles": {}}}
        assert (await owner.ask(request))["text"].startswith("a,b")
        assert "text" not in await other.ask(request)

    asyncio.run(visit())


COUNTING_SERVER = """
import gc, sys, panel as pn
from tornado.web import RequestHandler
from lsqlab.viz.server.site import Page, _shared_dispatcher, application

HOSTS = "len(__import__('sys').modules['lsqlab.viz.server.workers']._hosts)"

class Count(RequestHandler):
    async def get(self):
        hosts = [await worker.run(eval, HOSTS) for worker in _shared_dispatcher().workers]
        gc.collect()
        self.write(str(sum(hosts) + sum(issubclass(type(each), Page) for each in gc.get_objects())))

pn.serve(
    application, address="127.0.0.1", port=int(sys.argv[1]), websocket_origin="localhost:" + sys.argv[1],
    show=False, extra_patterns=[("/count", Count)],
    unused_session_lifetime_milliseconds=1000, check_unused_sessions_milliseconds=200,
)
"""


@pytest.mark.slow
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
        eventually(lambda: count() == 0)
