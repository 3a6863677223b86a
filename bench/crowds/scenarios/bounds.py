"""One client with no player opens all the sockets that it can, and then dribbles uploads."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

import aiohttp

from bench.crowds.browser import Browser
from bench.crowds.figures import Figures, Target
from bench.crowds.memory import growth_during
from bench.crowds.site import Site, running_site
from bench.crowds.versions import Version

TITLE = "2,500 sockets, and 400 dribbled uploads, from one address"
SOCKETS, SOCKETS_AT_ONCE, SOCKETS_ALLOWED = 2_500, 20, 1_000
UPLOADS, DECLARED_BYTES, SENT_BYTES = 400, 8_000_000, 2_000_000
WATCHED_SECONDS = 35


async def measure(version: Version) -> Figures:
    # An empty variable leaves the default, which other scenarios lift.
    with running_site(version, FIRESIDE_SOCKETS_PER_ADDRESS="") as site:
        await site.settle()
        return await dribble_uploads(site) | await hold_sockets(site)


async def hold_sockets(site: Site) -> Figures:
    places = asyncio.Semaphore(SOCKETS_AT_ONCE)
    held = []

    async def hold(browser: Browser) -> None:
        async with places:
            socket = await browser.open_socket("/ws/v1/leaderboards/")
            if (await socket.receive_json()).get("code") == "too_many_sockets":
                await socket.close()
            else:
                held.append(socket)

    async with Browser(site.url) as browser:
        await asyncio.gather(*(hold(browser) for _ in range(SOCKETS)))
        answering = 0
        for socket in held:
            await socket.send_json({"type": "heartbeat"})
            answering += (await socket.receive()).type is aiohttp.WSMsgType.TEXT
    return {"Sockets held": answering}


async def dribble_uploads(site: Site) -> Figures:
    """Each sends 2 MB at once and then a byte a second, until it is answered."""
    head = (
        f"POST /races/new/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {DECLARED_BYTES}\r\n\r\n"
    )
    opening = head.encode() + b"a" * SENT_BYTES

    async def dribble() -> float:
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        began, answer = time.perf_counter(), asyncio.create_task(reader.readline())
        writer.write(opening)
        while not answer.done() and time.perf_counter() - began < WATCHED_SECONDS:
            writer.write(b"a")
            await asyncio.wait([answer], timeout=1)
        assert not answer.done() or answer.result().split()[1] in (b"408", b"503")
        answer.cancel()
        writer.transport.abort()
        return time.perf_counter() - began

    def megabytes() -> float:
        """Twisted keeps a long body in a temporary file, which on many hosts is memory too."""
        size = 0
        for descriptor in Path(f"/proc/{site.process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                size += 0 if (file := descriptor.stat()).st_nlink else file.st_size
        return site.megabytes() + size / 1e6

    everyone = asyncio.gather(*(dribble() for _ in range(UPLOADS)))
    seconds, growth = await growth_during(everyone, megabytes)
    return {
        "Memory and temporary files held by uploads, MB": growth,
        f"Uploads still held after {WATCHED_SECONDS} s": sum(x >= WATCHED_SECONDS for x in seconds),
        "Longest held, s": max(seconds),
    }


def targets(old: Figures, new: Figures) -> list[Target]:
    most = {
        "Sockets held": SOCKETS_ALLOWED,
        "Memory and temporary files held by uploads, MB": 100,
        f"Uploads still held after {WATCHED_SECONDS} s": 0,
    }
    return [Target(name, new[name], limit) for name, limit in most.items()]
