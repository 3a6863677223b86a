"""Serves pages from a few lasting threads, each request in one visit.

Django's own handler gives every request a new thread at once. In a rush, hundreds of them starve
the sockets of the interpreter and time each other out at the database. It also goes to that thread
and back twice for each middleware, and no SQLite connection outlives the request.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpResponseBase

from hub.config.unreadable import Unreadable, read_request

PAGES_AT_ONCE = 4
"""More only fight over the interpreter."""


class PageHandler(ASGIHandler):
    """For synchronous views whose responses are whole, not streamed."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(PAGES_AT_ONCE, "pages")
        self._respond_in_turn = sync_to_async(
            self._respond, thread_sensitive=False, executor=threads
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted):
            body = await self.read_body(receive)
            answer = asyncio.ensure_future(self._respond_in_turn(scope, body))
            goodbye = asyncio.ensure_future(receive())  # All that can follow the body.
            try:
                await asyncio.wait([answer, goodbye], return_when=asyncio.FIRST_COMPLETED)
                if answer.done():
                    await self.send_response(answer.result(), send)
            finally:
                answer.cancel()  # Whoever has left gives up their place in the line.
                goodbye.cancel()

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        with body:
            try:
                response = self.get_response(read_request(scope, body))
            except Unreadable as error:
                response = error.response
        response.close()  # In this thread, since it releases the thread's database connection.
        return response
