"""A slow network on loopback. Unlike Chromium's own throttling, it delays websockets too."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

from tests.servers import free_port

PIECE = 16_384


class Proxy:
    """Set `target` to a port on loopback. `delay` is the seconds added to a round trip."""

    def __init__(self, delay, bits_a_second):
        self.delay, self.target, self.port = delay, None, free_port()
        self.url = f"http://localhost:{self.port}/"
        self._seconds_a_byte, self._busy_until = 8 / bits_a_second, {"up": 0, "down": 0}

    def _due(self, way, size):
        """All connections share each direction's bandwidth. With no delay, there is no limit either."""
        if not self.delay:
            return 0
        self._busy_until[way] = max(self._busy_until[way], time.monotonic()) + size * self._seconds_a_byte
        return self._busy_until[way] + self.delay / 2

    async def _carry(self, way, reader, writer):
        under_way = asyncio.Queue()

        async def take():
            with suppress(ConnectionError):
                while piece := await reader.read(PIECE):
                    await under_way.put((self._due(way, len(piece)), piece))
            await under_way.put(None)

        taking = asyncio.create_task(take())
        with suppress(ConnectionError):
            while item := await under_way.get():
                await asyncio.sleep(item[0] - time.monotonic())
                writer.write(item[1])
                await writer.drain()
        taking.cancel()
        writer.close()

    async def join(self, reader, writer):
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
            await asyncio.gather(
                self._carry("up", reader, far_writer), self._carry("down", far_reader, writer)
            )


@contextmanager
def proxy(delay, bits_a_second):
    made, listening, stop = Proxy(delay, bits_a_second), threading.Event(), threading.Event()

    async def serve():
        server = await asyncio.start_server(made.join, "127.0.0.1", made.port)
        listening.set()
        await asyncio.to_thread(stop.wait)
        server.close()

    threading.Thread(target=asyncio.run, args=[serve()], daemon=True).start()
    listening.wait(10)
    try:
        yield made
    finally:
        stop.set()
