"""Real sockets to a real Daphne that runs in a thread, so that tests share its clock and data."""

import asyncio
import json
import threading
import time
from contextlib import suppress

from django.db import connections
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from hub.live.database import DatabaseThread, shared_threads
from hub.server import web
from tests.support.waiting import eventually

# Tasks that run for as long as the process does.
STANDING_TASKS = {"_listen", "_do_receiving"}


class ThreadedDaphne:
    def __init__(self):
        self.listener = web.listen("127.0.0.1", 0)
        self.port = self.listener.getsockname()[1]
        self.loop = None
        threading.Thread(target=web.run, args=[self.listener, self._ready], daemon=True).start()
        eventually(lambda: self.loop)

    def _ready(self):
        self.loop = asyncio.get_event_loop()

    def settle(self):
        """Wait until every closed socket has had its last write, then let go of the database."""
        eventually(lambda: not asyncio.run_coroutine_threadsafe(self._busy(), self.loop).result())
        DatabaseThread.disconnect_all()
        shared_threads.submit(connections.close_all).result()

    def stop(self):
        """End the channel layer's listeners, which would complain once Redis has gone."""
        self.loop.call_soon_threadsafe(lambda: [task.cancel() for task in asyncio.all_tasks()])

    async def _busy(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        return [task for task in others if task.get_coro().__name__ not in STANDING_TASKS]


class Socket:
    def __init__(self, port, path, cookies, origin=None):
        self.frames = []
        self.raw = connect(
            f"ws://127.0.0.1:{port}{path}",
            origin=f"http://127.0.0.1:{port}" if origin is None else origin or None,
            additional_headers={"Cookie": "; ".join(f"{k}={v}" for k, v in cookies.items())},
            proxy=None,
            max_queue=None,
        ).__enter__()

    def send(self, type, **fields):
        self.raw.send(json.dumps({"type": type, **fields}))

    def keep_alive(self):
        """Send heartbeats as a browser does, however long the test is busy elsewhere."""

        def beat():
            with suppress(ConnectionClosed):
                while True:
                    time.sleep(2)
                    self.send("heartbeat")

        threading.Thread(target=beat, daemon=True).start()
        return self

    def receive(self):
        self.frames.append(json.loads(self.raw.recv(timeout=20)))
        return self.frames[-1]

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.receive()

    def until(self, type, test=lambda message: True):
        deadline = time.monotonic() + 120  # Or heartbeats' answers would keep it waiting.
        for _ in range(2000):
            assert time.monotonic() < deadline, f"no {type} came"
            message = self.receive()
            if message["type"] == type and test(message):
                return message
        raise AssertionError(f"no {type} came")

    def drain(self):
        """Read all that the server has sent so far."""
        with suppress(ConnectionClosed):
            self.send("unheard-of")
            self.until("error", lambda error: error["code"] == "malformed")

    def close_code(self):
        """Read to the end, and say how the server closed the socket."""
        try:
            self.until("nothing")
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def close(self, code=1000):
        self.raw.close(code)
