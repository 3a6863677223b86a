"""One person's browser, with the site's static files already in its cache."""

import asyncio
import html
import json
import re
import time
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import aiohttp
from yarl import URL

CONNECTIONS = 6  # A browser's to one host. Its sockets do not count.
HANDSHAKE_SECONDS = 8  # As connection.js waits.


class Page(NamedTuple):
    status: int
    path: str
    text: str
    seconds: float

    def json(self) -> Any:
        return json.loads(self.text)

    def attribute(self, name: str) -> str:
        found = re.search(f' {name}="([^"]*)"', self.text)
        if not found:
            raise LookupError(f"{self.path} answered {self.status}, with no {name}")
        return html.unescape(found[1])


class Browser:
    def __init__(self, site: str, cookies: Mapping[str, str] | None = None) -> None:
        self._site = site
        self._connections = asyncio.Semaphore(CONNECTIONS)
        jar = aiohttp.CookieJar(unsafe=True)  # Or it keeps none for a numeric address.
        jar.update_cookies(cookies or {}, URL(site))
        self.http = aiohttp.ClientSession(
            site,
            cookie_jar=jar,
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=None),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.http.close()

    async def get(self, path: str, **options: Any) -> Page:
        return await self._request("GET", path, **options)

    async def post(self, path: str, **options: Any) -> Page:
        """Give `data` for a form. Otherwise it is a script's request, with `json` or no content."""
        token = self.http.cookie_jar.filter_cookies(URL(self._site))["csrftoken"].value
        if "data" not in options:
            options.setdefault("json", {})
        return await self._request("POST", path, headers={"X-CSRFToken": token}, **options)

    async def open_socket(self, path: str) -> aiohttp.ClientWebSocketResponse[Any]:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            return await self.http.ws_connect(path, origin=self._site)

    async def _request(self, method: str, path: str, **options: Any) -> Page:
        began = time.perf_counter()
        async with self._connections, self.http.request(method, path, **options) as response:
            text = await response.text()
        return Page(response.status, response.url.path_qs, text, time.perf_counter() - began)
