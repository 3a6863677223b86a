"""One person's cookies, pages and sockets."""

import asyncio
import time
from typing import Any

import aiohttp

from bench.chaos.notes import Notes
from bench.crowds.browser import Page

RETRY_SECONDS = 1.5
PAGE_SECONDS = 60
UNANSWERED = (aiohttp.ClientError, TimeoutError)

Socket = aiohttp.ClientWebSocketResponse[Any]


class Refused(Exception):
    def __init__(self, page: Page) -> None:
        super().__init__(f"{page.path} answered {page.status}")
        self.status = page.status


class Browser:
    def __init__(self, site: str, notes: Notes) -> None:
        self._site = site
        self._notes = notes
        self.http = aiohttp.ClientSession(
            site,
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # Or it keeps none for a numeric address.
            timeout=aiohttp.ClientTimeout(PAGE_SECONDS),
        )

    @property
    def cookies(self) -> dict[str, str]:
        return {cookie.key: cookie.coded_value for cookie in self.http.cookie_jar}

    async def get(self, path: str) -> Page:
        return await self._insist("GET", path)

    async def post(self, path: str, **form: str) -> Page:
        token = {"X-CSRFToken": self.cookies["csrftoken"]}
        body: dict[str, Any] = {"data": form} if form else {"json": {}}
        return await self._insist("POST", path, headers=token, **body)

    async def start(self, path: str) -> Any:
        """Press Start, and return the ticket, or None if the day ended a moment ago."""
        try:
            return (await self.post(path)).json()
        except Refused as refusal:
            if refusal.status != 410:
                raise
            return None

    async def status_of(self, path: str, seconds: float = PAGE_SECONDS) -> int | None:
        """Ask only once."""
        try:
            async with asyncio.timeout(seconds), self.http.get(path) as response:
                return response.status
        except UNANSWERED:
            return None

    async def open_socket(self, path: str) -> Socket:
        patience = aiohttp.ClientWSTimeout(ws_close=0.5)
        return await self.http.ws_connect(path, origin=self._site, timeout=patience)

    async def _insist(self, method: str, path: str, **options: Any) -> Page:
        """Ask again, as a person would, for as long as the site says that it is the trouble."""
        began = time.perf_counter()
        while True:
            try:
                async with self.http.request(method, path, **options) as response:
                    status, text = response.status, await response.text()
            except UNANSWERED:
                self._notes.events["pages unanswered"] += 1
            else:
                page = Page(status, response.url.path_qs, text, time.perf_counter() - began)
                if 400 <= status < 500:
                    raise Refused(page)
                if status < 400 and status != 202:
                    self._notes.pages += 1
                    return page
                self._notes.events[f"pages answered {status}"] += 1
                if status == 500:
                    self._notes.surprises.append(f"{method} {path} answered 500")
                elif status == 503 and "Retry-After" not in response.headers:
                    self._notes.not_ready.add(path)  # An outage's page says when to retry.
            await asyncio.sleep(RETRY_SECONDS)
