"""Serves static files, and pages from a few lasting threads, each request in one visit.

Django's own handler gives every request a new thread at once. In a rush, hundreds of them starve
the sockets of the interpreter and time each other out at the database. It also goes to that thread
and back twice for each middleware, and no SQLite connection outlives the request.
"""

import asyncio
from functools import cache, lru_cache, partial
from io import BytesIO
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from hub.http import Priority
from hub.server.page_queue import PageQueue
from hub.server.requests import MOST_BYTES, TOO_LONG, Unreadable, read_request, refusal
from hub.submissions.middleware import Pending

PAGES_AT_ONCE = 4
"""More only fight over the interpreter."""
FIRST_WAIT_SECONDS = 0.05
LONGEST_WAIT_SECONDS = 1


class PageHandler(ASGIHandler):
    """For synchronous views whose responses are whole, not streamed."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._pages = PageQueue(PAGES_AT_ONCE, "pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, has_more = bytearray(), True
        while has_more:
            if (event := await receive())["type"] == "http.disconnect":
                return
            body += event.get("body", b"")
            has_more = event.get("more_body", False)
            if len(body) > MOST_BYTES:  # Our own Daphne has refused it already.
                await self.send_response(refusal(413, TOO_LONG), send)
                return
        answer = asyncio.ensure_future(self._answer(scope, bytes(body)))
        disconnect = asyncio.ensure_future(receive())  # All that can follow the body.
        try:
            await asyncio.wait([answer, disconnect], return_when=asyncio.FIRST_COMPLETED)
            if answer.done():
                await self.send_response(answer.result(), send)
        finally:
            answer.cancel()  # Whoever has left gives up their place in the line.
            disconnect.cancel()

    async def _answer(self, scope: Any, body: bytes) -> HttpResponseBase:
        """The repeat of a form waits here for the first one's answer, and so holds no thread."""
        priority = getattr(view_at(scope["path"]), "priority", Priority.NORMAL)
        respond, wait = partial(self._respond, scope, body), FIRST_WAIT_SECONDS
        while isinstance(response := await self._pages.run(respond, priority), Pending):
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


@lru_cache(maxsize=256)
def view_at(path: str) -> object:
    try:
        return resolve(path).func
    except Resolver404:
        return None


BOOKKEEPING = (".sources", "staticfiles.json")


def with_static_files(pages: Any) -> Any:
    if settings.DEBUG:
        return _UncachedSourceFiles(pages)
    if not settings.STATIC_ROOT.is_dir():
        return pages
    collected = ServeStaticASGI(
        pages, settings.STATIC_ROOT, settings.STATIC_URL, add_headers_function=_add_security_headers
    )
    for name in BOOKKEEPING:
        collected.files.pop(f"{settings.STATIC_URL}{name}", None)
    return collected


class _UncachedSourceFiles(ASGIStaticFilesHandler):
    """So that an edit shows at the next reload."""

    def serve(self, request: HttpRequest) -> Any:
        response = super().serve(request)
        response["Cache-Control"] = "no-cache"
        return response


def _add_security_headers(headers: Headers, path: str, url: str) -> None:
    headers["Content-Security-Policy"] = "default-src 'none'"
    headers["X-Content-Type-Options"] = "nosniff"


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names in `import` statements, so every module can be cached for good."""

    support_js_module_import_aggregation = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = cache(super().url)  # Every page asks for the same twenty.
