"""Headless Chromium, driven with as little of its debugger as will do.

Playwright copies every websocket message out of the browser, which on two cores slows what is being timed.
"""

import asyncio
import json
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright
from tornado.websocket import websocket_connect

from tests.browser.chromium import QUIET, on_path
from tests.servers import running

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")


class Tab:
    def __init__(self, runner, address):
        self.runner, self.count = runner, 0
        self.socket = self.wait(lambda: websocket_connect(address))

    def wait(self, start):
        async def bounded():
            return await asyncio.wait_for(start(), 120)

        return self.runner.run(bounded())

    def send(self, method, **params):
        self.count += 1
        self.wait(
            lambda: self.socket.write_message(
                json.dumps({"id": self.count, "method": method, "params": params})
            )
        )
        while (reply := json.loads(self.wait(self.socket.read_message))).get("id") != self.count:
            pass
        return reply["result"]

    def probe(self, function, *arguments):
        """The result of a function in probe.js."""
        call = f"probe.{function}(...{json.dumps(arguments)})"
        reply = self.send("Runtime.evaluate", expression=call, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")


@contextmanager
def chromium():
    """Gives a function that opens an address in a new tab of 1280 × 720, for the length of a block."""
    with sync_playwright() as playwright:
        program = on_path() or playwright.chromium.executable_path
    flags = ["--headless", "--no-first-run", "--remote-debugging-port=PORT", *QUIET]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        running(program, *flags, f"--user-data-dir={profile}", "about:blank") as browser,
        asyncio.Runner() as runner,
    ):

        @contextmanager
        def visit(url, slower=1):
            target = json.load(urlopen(Request(f"{browser.url}json/new", method="PUT")))
            tab = Tab(runner, target["webSocketDebuggerUrl"])
            tab.send(
                "Emulation.setDeviceMetricsOverride",
                width=1280,
                height=720,
                deviceScaleFactor=1,
                mobile=False,
            )
            tab.send("Emulation.setCPUThrottlingRate", rate=slower)
            tab.send("Page.enable")
            tab.send("Page.addScriptToEvaluateOnNewDocument", source=PROBE)
            tab.send("Page.navigate", url=url)
            yield tab
            tab.socket.close()
            urlopen(f"{browser.url}json/close/{target['id']}")

        yield visit
