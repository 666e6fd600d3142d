"""`lsqlab serve`."""

import argparse
import errno
import gc
import ipaddress
import multiprocessing
import os
import re
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING, Any

from lsqlab.core.errors import InputError
from lsqlab.viz.commands import content

if TYPE_CHECKING:
    from lsqlab.viz.lectures.lecture import LectureFile, PlayedLecture
    from lsqlab.viz.protocol.source import Source
    from lsqlab.viz.wording.overlay import Wording


def register(commands: Any) -> None:
    parser = commands.add_parser("serve", help="run the lessons in your browser")
    content.add_options(parser)
    parser.add_argument(
        "--port", type=int, default=5006, metavar="N", help="default 5006; 0 takes a free one"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="HOST[:PORT]",
        help="open to other machines, whose browsers reach the page under this name; may be repeated",
    )
    parser.add_argument("--address", metavar="IP", help="listen on this address only, as behind a proxy")
    parser.add_argument("--prefix", default="", metavar="PATH", help="serve under this path")
    parser.add_argument("--num-procs", type=int, default=1, metavar="N", help="processes (not on Windows)")
    parser.set_defaults(run=run)


def _host(listen: str) -> str:
    """What a browser on this machine calls the address."""
    if listen in ("127.0.0.1", "0.0.0.0"):
        return "localhost"
    return f"[{'::1' if listen == '::' else listen}]" if ":" in listen else listen


def origins(given: list[str], listen: str, port: int) -> set[str]:
    """The names that a page may come from. One with no port is good for this port and a proxy's."""
    allowed = set()
    own = [f"{host}:{port}" for host in ("localhost", "127.0.0.1", _host(listen))]
    for origin in own + given:
        match = re.fullmatch(r"(?:https?://)?([\w.-]+|\[[\da-f:]+\])(?::(\d+))?/?", origin.lower())
        if not match:
            raise InputError(f"--allow-origin takes one host name, with or without a port, not {origin!r}.")
        host, named = match.groups()
        allowed.add(f"{host}:{named or port}")
        if named in (None, "80", "443"):
            # A browser leaves these two ports out. Bokeh then assumes 80, unless the host holds a colon.
            allowed.add(host if ":" in host else f"{host}:80")
    return allowed


def address(options: argparse.Namespace) -> str:
    """Loopback, unless an origin is named."""
    if options.address is None:
        return "0.0.0.0" if options.allow_origin else "127.0.0.1"
    try:
        is_loopback = ipaddress.ip_address(options.address).is_loopback
    except ValueError:
        raise InputError(
            f"--address takes an IP address such as 127.0.0.1, not {options.address!r}."
        ) from None
    if not is_loopback and not options.allow_origin:
        raise InputError("To open to other machines, name the address they will type with --allow-origin.")
    return options.address


def _read_again(first: "LectureFile", given: "Source | None", wording: "Wording") -> "PlayedLecture":
    """The lecture as it is now saved. The server keeps the wording that it started with, and says so."""
    from lsqlab.viz.lectures.lecture import LectureFile, read_lecture

    file = LectureFile(first.path)
    lecture = read_lecture(file, given, wording=wording)
    if file.wording_keys() != first.wording_keys():
        warning = f"{file.path.name}: to change `notation`, `language` or `words`, start the server again."
        lecture["warnings"].insert(0, warning)
        content.warn(warning)
    return lecture


def run(options: argparse.Namespace) -> None:
    if not 0 <= options.port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {options.port}.")
    if options.num_procs < 1 or (options.num_procs > 1 and sys.platform == "win32"):
        raise InputError("--num-procs must be at least 1, and exactly 1 on Windows.")
    if not re.fullmatch(r"[\w./~%-]*", options.prefix):
        raise InputError(f"--prefix takes a path such as /lsqlab, not {options.prefix!r}.")
    listen = address(options)
    # A frame is too little work to share out, and an idle BLAS thread spins on a core that the browser needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from lsqlab.viz.server.watcher import Watcher, files_read_by_lessons

    lesson_files = files_read_by_lessons() if options.lesson_dir else set()
    given, file = content.load_sources(options), content.lecture_file(options)
    wording = content.load_wording(options, file)
    lecture = content.load_lecture(file, given, wording)

    from bokeh.server.util import bind_sockets

    try:
        sockets, port = bind_sockets(listen, options.port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise InputError(f"Port {options.port} is already in use. Choose another with --port.") from None
    for probe in sockets:
        probe.close()
    allowed = origins(options.allow_origin, listen, port)

    import panel as pn
    from tornado.process import task_id

    from lsqlab.viz.server.site import Site

    followed = None
    if options.lecture or options.lesson_dir:
        path, read = (file.path, partial(_read_again, file, given, wording)) if file else (None, None)
        followed = Watcher(path, lecture, read, lesson_files)
    site = Site(given, followed, wording, options.route)
    prefix = "".join(f"/{part}" for part in options.prefix.split("/") if part)
    # Bokeh collects garbage whenever a tab closes, and everyone waits: keep the imports out of it.
    gc.freeze()
    lifeline = os.pipe()
    bracketed = {origin for origin in allowed if origin.startswith("[")}
    server = pn.io.server.get_server(
        lambda: site.visit(),
        address=listen,
        port=port,
        prefix=prefix,
        title="lsqlab",
        location=False,
        num_procs=options.num_procs,
        websocket_origin=sorted(allowed - bracketed),
        extra_patterns=site.routes,
        compress_response=bool(options.allow_origin),
        include_cookies=[],
        include_headers=[],
    )
    if bracketed:  # Bokeh's public option refuses IPv6 addresses
        server._tornado.websocket_origins.update(bracketed)
    loop: Any = server.io_loop
    loop.asyncio_loop.set_exception_handler(_unless_the_tab_closed)
    signal.signal(signal.SIGTERM, lambda *_: loop.asyncio_loop.call_soon_threadsafe(loop.stop))
    if options.num_procs > 1:
        _stop_with_parent(loop, *lifeline)
    server.start()
    site.dispatcher.start()
    loop.add_callback(site.follow_files)
    if not task_id():
        url = f"http://{_host(listen)}:{port}{prefix}/"
        print(f"lsqlab is at {url}  (Ctrl-C stops it)", flush=True)
        if lecture:
            url += f"#speaker={site.secret}"
            print(f"The speaker's link also shows the notes, so keep it to yourself: {url}", flush=True)
        if not options.no_open:
            import webbrowser

            loop.run_in_executor(None, webbrowser.open, url)
    try:
        loop.start()
    finally:
        for worker in multiprocessing.active_children():  # or Python would wait for every table that is due
            worker.kill()


def _unless_the_tab_closed(loop: Any, context: dict[str, Any]) -> None:
    """A reply on its way to a tab that has just closed is no fault, and needs no traceback."""
    from tornado.websocket import WebSocketClosedError

    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)


def _stop_with_parent(loop: Any, heard: int, held: int) -> None:
    """The pipe closes when the last process that holds it ends, and only the parent still does."""
    os.close(held)
    loop.add_handler(heard, lambda *_: loop.stop(), loop.READ)
