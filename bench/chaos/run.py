"""One evening on a cluster: the players gather, each fault strikes in turn, and all finish."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from bench.chaos.faults import FAULTS, FEIGNED_OUTAGE, Fault, require, wait_for_the_week
from bench.chaos.notes import Notes
from bench.chaos.plan import Plan
from bench.chaos.player import Player
from bench.chaos.racer import Racer
from bench.chaos.stage import PATIENCE_SECONDS, GaveUp, Stage
from tests.support.cluster import Cluster

MIDNIGHT = datetime(2031, 3, 15, tzinfo=UTC)
DAYS_STOCKED = 8
RACERS_IN_TEN = 4
ARRIVING_AT_ONCE = 8


class Blow(NamedTuple):
    fault: str
    evidence: str
    seconds_to_recover: float
    """Until the last player was playing again."""


@contextmanager
def new_cluster(folder: Path, plan: Plan, kind: Any = Cluster) -> Iterator[Any]:
    evening = MIDNIGHT - timedelta(hours=1)
    limits = {"FIRESIDE_SOCKETS_PER_ADDRESS": "100000"}  # Every player is on this machine.
    with kind(folder, web=2, workers=2, at=evening, games=plan.games, **limits) as cluster:
        yield cluster


async def run(cluster: Any, plan: Plan, report: Callable[[Blow], None]) -> Notes:
    days = [(MIDNIGHT + timedelta(days=day - 1)).date() for day in range(DAYS_STOCKED)]
    stage = Stage(cluster, plan, Notes(days, plan.dailies))
    await wait_for_the_week(stage)
    cluster.set_time(MIDNIGHT - FEIGNED_OUTAGE - timedelta(minutes=plan.minutes_to_midnight))
    players = await gather_players(stage)
    try:
        async with asyncio.TaskGroup() as evening:
            lives = []
            for player in players:
                lives.append(evening.create_task(player.live()))
                await asyncio.sleep(plan.seconds_a_move / 25)
            await wait_for_all(players, lambda player: player.has_played_since(0))
            for name, fault in FAULTS.items():
                await asyncio.sleep(plan.calm_seconds)
                report(Blow(name, *await strike(stage, fault, players)))
            stage.is_hurrying = True
            if unfinished := (await asyncio.wait(lives, timeout=PATIENCE_SECONDS))[1]:
                raise GaveUp(f"{len(unfinished)} players never finished")
    finally:
        await asyncio.gather(*(player.browser.http.close() for player in players))
    crossed = "SELECT 1 FROM attempts_attempt WHERE created_at < %s AND ended_at > %s"
    require(await stage.sql(crossed, MIDNIGHT, MIDNIGHT), "no attempt spanned midnight")
    return stage.notes


async def gather_players(stage: Stage) -> list[Player]:
    plan, door = stage.plan, asyncio.Semaphore(ARRIVING_AT_ONCE)
    seated = plan.players * RACERS_IN_TEN // 10 // plan.room_size * plan.room_size
    racers = [Racer(stage, number) for number in range(seated)]
    players = [*racers, *(Player(stage, number) for number in range(seated, plan.players))]

    async def arrive(player: Player) -> None:
        async with door:
            await player.arrive()

    await asyncio.gather(*map(arrive, players))
    for room, first in enumerate(range(0, seated, plan.room_size)):
        host, *guests = racers[first : first + plan.room_size]
        track = plan.races[room % len(plan.races)]
        code = await host.open_room(track, on_daily=room % 2 == 0 and track in plan.dailies)
        await asyncio.gather(*(guest.join(code) for guest in guests))
    return players


async def strike(stage: Stage, fault: Fault, players: Sequence[Player]) -> tuple[str, float]:
    recoveries: list[asyncio.Task[float]] = []

    def back() -> None:
        moment = time.monotonic()

        def is_playing(player: Player) -> bool:
            if stage.midnight.is_set():
                return bool(player.new_day and player.new_day.acked_at)
            return player.has_played_since(moment)

        recoveries.append(asyncio.create_task(wait_for_all(players, is_playing)))

    return await fault(stage, back), await recoveries[0]


async def wait_for_all(players: Sequence[Player], is_playing: Callable[[Player], bool]) -> float:
    """Return the seconds until each has been seen playing."""
    started = time.monotonic()
    while players := [player for player in players if not is_playing(player)]:
        if time.monotonic() - started > PATIENCE_SECONDS:
            raise GaveUp(f"{len(players)} players never played again, such as {players[0].name}")
        await asyncio.sleep(0.1)
    return time.monotonic() - started
