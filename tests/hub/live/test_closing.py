import asyncio
from concurrent.futures import ThreadPoolExecutor

from autobahn.exception import Disconnected

from hub.live.socket import TypedSocket


class Greeter(TypedSocket):
    closed_with = None

    async def opened(self):
        await self.tell_encoded("{}")

    async def disconnect(self, code):
        self.closed_with = code


def test_a_client_that_leaves_before_its_greeting_is_an_ordinary_close():
    events = [{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1001}]

    async def receive():
        return events.pop(0)

    async def send_as_daphne_does_while_closing(event):
        if event["type"] == "websocket.send":
            raise Disconnected("Attempt to send on a closed protocol")

    socket = Greeter()
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one.
        thread.submit(asyncio.run, socket({}, receive, send_as_daphne_does_while_closing)).result()
    assert socket.closed_with == 1001
