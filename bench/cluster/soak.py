"""Wave after wave of new players on two web processes, whose memory should stay flat."""

import asyncio
import random
import time
from contextlib import closing
from http.client import HTTPConnection

from bench.cluster import meters
from bench.cluster.processes import ROOM_SIZE
from bench.cluster.stage import ready_at, staged
from bench.sockets.field import Field, spread
from bench.sockets.script import Part
from tests.support.cluster import Cluster

WATCHED = {"Web": "web", "Worker": "worker", "Redis": "redis", "nginx": "nginx"}
PAGES = ["/", "/leaderboards/", "/races/"]
WARMING_WAVES = 2
MOST_GROWTH_PERCENT = 5


def soak(players: int, minutes: float) -> None:
    chance = random.Random(2)
    waves: list[meters.Readings] = []
    with staged(web=2) as cluster:
        columns = ["Minute", "Moves", "Lost", "Pages", "Ack ms, p99", *(f"{x} MB" for x in WATCHED)]
        print(f"\n| {' | '.join(columns)} |\n" + "| --- " * len(columns) + "|")
        started = time.monotonic()
        while time.monotonic() - started < 60 * minutes:
            counts, peaks = _wave(cluster, players, chance)
            waves.append(peaks)
            minute = (time.monotonic() - started) / 60
            cells = [f"{minute:.1f}", *counts, *(f"{peak:.1f}" for peak in peaks.values())]
            print(f"| {' | '.join(cells)} |", flush=True)
    _judge(waves)


def _judge(waves: list[meters.Readings]) -> None:
    if len(waves) <= WARMING_WAVES:
        print(f"\nToo short to judge: the first {WARMING_WAVES} waves only warm the processes.")
        return
    peaks = f"Peak MB, first {WARMING_WAVES} waves | Peak MB, later waves"
    print(f"\n| Part | {peaks} | Growth | At most {MOST_GROWTH_PERCENT}% |\n" + "| --- " * 5 + "|")
    for part in WATCHED:
        warm = max(wave[part] for wave in waves[:WARMING_WAVES])
        later = max(wave[part] for wave in waves[WARMING_WAVES:])
        percent = 100 * (later / warm - 1)
        verdict = "met" if percent <= MOST_GROWTH_PERCENT else "MISSED"
        print(f"| {part} | {warm:.1f} | {later:.1f} | {percent:+.1f}% | {verdict} |")


def _wave(
    cluster: Cluster, players: int, chance: random.Random
) -> tuple[list[str], meters.Readings]:
    """Half of the players race in new rooms, and the rest play the Daily."""
    from bench.sockets import arrange  # It needs the apps.

    rooms = players // 2 // ROOM_SIZE
    casts = [
        arrange.rooms(rooms, ROOM_SIZE, chance),
        arrange.daily(players - rooms * ROOM_SIZE, chance),
    ]
    moves_before, _ = arrange.stored()
    start = ready_at(players)
    parts = [part for cast in casts for part in cast(start)]
    # Rivals are known by seat in a room and by attempt on the Daily, so each keeps its own notes.
    fields = [
        Field([part for part in parts if part.presses_start == on_daily], cluster.port)
        for on_daily in (False, True)
    ]
    pages, peaks = asyncio.run(_drive(cluster, fields, parts))
    sent = sum(field.notes.sent for field in fields)
    lost = sent - (arrange.stored()[0] - moves_before)
    _, slowest = spread([seconds for field in fields for seconds in field.notes.ack_seconds])
    return [f"{sent:,}", str(lost), str(pages), f"{slowest:.0f}"], peaks


async def _drive(
    cluster: Cluster, fields: list[Field], parts: list[Part]
) -> tuple[int, meters.Readings]:
    # The worker's children, which make puzzles, come and go.
    watched = {part: meters.members(cluster, kind) for part, kind in WATCHED.items()}
    watched["Worker"] = watched["Worker"][:1]
    peaks = dict.fromkeys(WATCHED, 0.0)

    def sample() -> None:
        peaks.update({x: max(peaks[x], meters.megabytes(watched[x])) for x in WATCHED})

    for field in fields:
        await field.connect()
    for field in fields:
        field.postpone_if_late()
    await asyncio.gather(*(field.wait_for_the_start() for field in fields))
    racing = asyncio.gather(*(field.race(sample) for field in fields))
    pages = 0
    while not racing.done():
        path, visitor = PAGES[pages % len(PAGES)], parts[pages % len(parts)]
        await asyncio.to_thread(_fetch, cluster.port, path, visitor.cookie)
        pages += 1
        await asyncio.wait([racing], timeout=0.25)
    racing.result()
    await asyncio.gather(*(field.leave() for field in fields))
    return pages, peaks


def _fetch(port: int, path: str, cookie: str) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as http:
        http.request("GET", path, headers={"Cookie": cookie})
        response = http.getresponse()
        response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}")
