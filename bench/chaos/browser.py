"""One person's cookies, pages and sockets."""

import asyncio
from typing import Any

import httpx
from websockets.asyncio.client import connect
from websockets.typing import Origin

from bench.chaos.notes import Notes

RETRY_SECONDS = 1.5


class Browser:
    def __init__(self, site: str, notes: Notes) -> None:
        self._site = site
        self._notes = notes
        # `verify` only because loading the certificates is slow: the site is plain HTTP.
        self.http = httpx.AsyncClient(
            base_url=site, follow_redirects=True, timeout=60, trust_env=False, verify=False
        )

    async def get(self, path: str) -> httpx.Response:
        return await self._insist("GET", path)

    async def post(self, path: str, **form: str) -> httpx.Response:
        token = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        body: dict[str, Any] = {"data": form} if form else {"json": {}}
        return await self._insist("POST", path, headers=token, **body)

    async def start(self, path: str) -> Any:
        """Press Start, and return the ticket, or None if the day ended a moment ago."""
        try:
            return (await self.post(path)).json()
        except httpx.HTTPStatusError as refusal:
            if refusal.response.status_code != 410:
                raise
            return None

    async def is_server_ready(self, seconds: float) -> bool:
        try:
            return (await self.http.get("/ready/", timeout=seconds)).status_code == 204
        except httpx.TransportError:
            return False

    def open_socket(self, path: str, **options: Any) -> connect:
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            self._site.replace("http", "ws", 1) + path,
            origin=Origin(self._site),
            additional_headers={"Cookie": cookies},
            compression=None,
            open_timeout=None,
            ping_interval=None,
            close_timeout=0.5,
            proxy=None,
            **options,
        )

    async def _insist(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Ask again, as a person would, for as long as the site says that it is the trouble."""
        while True:
            try:
                response = await self.http.request(method, path, **options)
            except httpx.TransportError:
                self._notes.events["pages unanswered"] += 1
            else:
                status = response.status_code
                if status < 500 and status != 202:
                    return response.raise_for_status()
                self._notes.events[f"pages answered {status}"] += 1
                if status == 500:
                    self._notes.surprises.append(f"{method} {path} answered 500")
                elif status == 503 and "Retry-After" not in response.headers:
                    self._notes.not_ready.add(path)  # An outage's page says when to retry.
            await asyncio.sleep(RETRY_SECONDS)
