"""A visitor with no browser: it speaks Bokeh's protocol to a server on loopback."""

import json
import re
from base64 import b64encode
from itertools import count

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

PIECE = 250_000


def upload(content, name="mine.csv"):
    return {"op": "read", "name": name, "content": b64encode(content).decode()}


class Visitor:
    @classmethod
    async def arrive(cls, port, query="", origin=None, host="127.0.0.1", path="", headers=None):
        self = cls()
        self._ids = count(1)
        home = f"{host}:{port}{path}"
        page = await AsyncHTTPClient(max_clients=200).fetch(
            f"http://{home}/{query}", request_timeout=120, headers=headers
        )
        self.html = page.body.decode()
        self.token = token = re.search(r'"token":\s*"([^"]+)"', self.html)[1]
        request = HTTPRequest(
            f"ws://{home}/ws", headers={"Origin": origin or f"http://localhost:{port}"}, connect_timeout=120
        )
        self.socket = await websocket_connect(request, subprotocols=["bokeh", token])
        self.socket.protocol.set_nodelay(True)  # as a browser does
        await self._receive("ACK")
        await self._send("PULL-DOC-REQ", {})
        self.document = json.dumps((await self._receive("PULL-DOC-REPLY"))["doc"])
        await self._event("document_ready", [])
        return self

    def model(self, kind):
        return {"id": re.search(rf'{kind}", "id": "([^"]+)"', self.document)[1]}

    async def _send(self, kind, content):
        for part in ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content):
            await self.socket.write_message(json.dumps(part))

    async def _receive(self, kind):
        while True:
            header, _, content = [json.loads(await self.socket.read_message()) for _ in range(3)]
            for _ in range(2 * header.get("num_buffers", 0)):
                await self.socket.read_message()
            assert header["msgtype"] != "ERROR", content
            if header["msgtype"] == kind:
                return content

    async def _event(self, name, entries):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        await self._send(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    async def ask(self, request):
        """Send lsqlab's page a request, or any other text, and return its reply."""
        text = request if isinstance(request, str) else json.dumps(request)
        if len(text) <= PIECE:
            return await self._exchange(text)
        for start in range(0, len(text), PIECE):
            piece = {
                "text": text[start : start + PIECE],
                "first": not start,
                "last": start + PIECE >= len(text),
            }
            if "error" in (reply := await self._exchange({"type": "map", "entries": list(piece.items())})):
                break
        return reply

    async def tell(self, request):
        """Send a short request, and leave its reply for `hear`."""
        await self._post(json.dumps(request))

    async def _post(self, message):
        self.page = getattr(self, "page", None) or self.model("ReactiveESM")
        await self._event("data_event", [["model", self.page], ["data", message]])

    async def _exchange(self, message):
        await self._post(message)
        return await self.hear()

    async def hear(self):
        """The next thing that lsqlab sends, whether asked for or not."""
        while True:
            for event in (await self._receive("PATCH-DOC"))["events"]:
                if event["kind"] == "MessageSent":
                    return json.loads(dict(event["msg_data"]["values"]["entries"])["data"])

    async def slide(self, value):
        """Move an ordinary Panel slider, and wait for new data."""
        self.slider = getattr(self, "slider", None) or self.model('"Slider')
        await self._send(
            "PATCH-DOC",
            {"events": [{"kind": "ModelChanged", "model": self.slider, "attr": "value", "new": value}]},
        )
        while not any(
            event.get("attr") == "data" or "Column" in event["kind"]
            for event in (await self._receive("PATCH-DOC"))["events"]
        ):
            pass

    def leave(self):
        self.socket.close()
