"""Serves pages from a few lasting threads, each request in one visit.

Django's own handler gives every request a new thread at once. In a rush, hundreds of them starve
the sockets of the interpreter and time each other out at the database. It also goes to that thread
and back twice for each middleware, and no SQLite connection outlives the request.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import Any
from wsgiref.headers import Headers

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpRequest, HttpResponseBase
from servestatic import ServeStaticASGI

from hub.server.requests import Unreadable, read_request
from hub.submissions.middleware import Pending

PAGES_AT_ONCE = 4
"""More only fight over the interpreter."""
FIRST_WAIT_SECONDS = 0.05
LONGEST_WAIT_SECONDS = 1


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
            with await self.read_body(receive) as body:
                answer = asyncio.ensure_future(self._answer(scope, body.read()))
            goodbye = asyncio.ensure_future(receive())  # All that can follow the body.
            try:
                await asyncio.wait([answer, goodbye], return_when=asyncio.FIRST_COMPLETED)
                if answer.done():
                    await self.send_response(answer.result(), send)
            finally:
                answer.cancel()  # Whoever has left gives up their place in the line.
                goodbye.cancel()

    async def _answer(self, scope: Any, body: bytes) -> HttpResponseBase:
        """The repeat of a form waits here for the first one's answer, and so holds no thread."""
        wait = FIRST_WAIT_SECONDS
        while isinstance(response := await self._respond_in_turn(scope, body), Pending):
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT_SECONDS)
        return response

    def _respond(self, scope: Any, body: bytes) -> HttpResponseBase:
        request_started.send(type(self), scope=scope)
        try:
            response = self.get_response(read_request(scope, BytesIO(body)))
        except Unreadable as error:
            response = error.response
        response.close()  # In this thread, since it releases the thread's database connection.
        return response


BOOKKEEPING = (".sources", "staticfiles.json")


def with_static_files(pages: Any) -> Any:
    if settings.DEBUG:
        return _FromTheirSources(pages)
    if not settings.STATIC_ROOT.is_dir():
        return pages
    collected = ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, add_headers_function=_add_guards
    )
    for name in BOOKKEEPING:
        collected.files.pop(f"{settings.STATIC_URL}{name}", None)
    return collected


class _FromTheirSources(ASGIStaticFilesHandler):
    """So that an edit shows at the next reload."""

    def serve(self, request: HttpRequest) -> Any:
        response = super().serve(request)
        response["Cache-Control"] = "no-cache"
        return response


def _add_guards(headers: Headers, path: str, url: str) -> None:
    headers["Content-Security-Policy"] = "default-src 'none'"
    headers["X-Content-Type-Options"] = "nosniff"
