"""`lsqlab serve`."""

import argparse
import errno
import gc
import ipaddress
import os
import re
import sys
from typing import Any

from lsqlab.viz.commands import content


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


def origins(given: list[str], port: int) -> list[str]:
    """The names that a page may come from. One with no port is good for this port and a proxy's."""
    allowed = [f"localhost:{port}", f"127.0.0.1:{port}"]
    for origin in given:
        match = re.fullmatch(r"(?:https?://)?([\w.-]+)(:\d+)?/?", origin.lower())
        if not match:
            raise ValueError(f"--allow-origin takes one host name, with or without a port, not {origin!r}.")
        allowed += [match[1] + match[2]] if match[2] else [f"{match[1]}:{each}" for each in (port, 80, 443)]
    return allowed


def address(options: argparse.Namespace) -> str:
    """Loopback, unless an origin is named."""
    if options.address is None:
        return "0.0.0.0" if options.allow_origin else "127.0.0.1"
    if not ipaddress.ip_address(options.address).is_loopback and not options.allow_origin:
        raise ValueError("To open to other machines, name the address they will type with --allow-origin.")
    return options.address


def run(options: argparse.Namespace) -> None:
    if not 0 <= options.port <= 65535:
        raise ValueError(f"--port must be from 0 to 65535, not {options.port}.")
    if options.num_procs < 1 or (options.num_procs > 1 and sys.platform == "win32"):
        raise ValueError("--num-procs must be at least 1, and exactly 1 on Windows.")
    listen = address(options)
    # A frame is too little work to share out, and an idle BLAS thread spins on a core that the browser needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    given, lecture = content.load(options)

    from bokeh.server.util import bind_sockets

    try:
        sockets, port = bind_sockets(listen, options.port)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise ValueError(f"Port {options.port} is already in use. Choose another with --port.") from None
    for probe in sockets:
        probe.close()
    allowed = origins(options.allow_origin, port)

    import panel as pn
    from tornado.process import task_id

    from lsqlab.viz.page.server import application

    prefix = "".join(f"/{part}" for part in options.prefix.split("/") if part)
    # Bokeh collects garbage whenever a tab closes, and everyone waits: keep the imports out of it.
    gc.freeze()
    server = pn.io.server.get_server(
        lambda: application(given, lecture),
        address=listen,
        port=port,
        websocket_origin=allowed,
        prefix=prefix,
        title="lsqlab",
        location=False,
        num_procs=options.num_procs,
        compress_response=bool(options.allow_origin),
    )
    server.start()
    if not task_id():
        url = f"http://{'localhost' if listen in ('127.0.0.1', '0.0.0.0') else listen}:{port}{prefix}/"
        print(f"lsqlab is at {url}  (Ctrl-C stops it)", flush=True)
        if not options.no_open:
            import webbrowser

            server.io_loop.run_in_executor(None, webbrowser.open, url)
    server.io_loop.start()
