"""The faults. Each strikes, calls `back` when the service has returned, and says what it did.

One that cannot show that it struck raises `DidNotStrike`.
"""

import asyncio
import json
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from bench.chaos.browser import Browser
from bench.chaos.stage import PATIENCE_SECONDS, Stage, until
from tests.support.clocks import SHIFT_FILE

FEIGNED_OUTAGE = timedelta(minutes=6)
"""Longer than an Easy's limit, so a clock that ran on through it would cause a miss."""

Back = Callable[[], None]
Fault = Callable[[Stage, Back], Awaitable[str]]


class DidNotStrike(Exception):
    pass


def require(evidence: object, otherwise: str) -> None:
    if not evidence:
        raise DidNotStrike(otherwise)


async def kill_a_daphne(stage: Stage, back: Back) -> str:
    web, events = stage.cluster["web.1"], stage.notes.events
    before = events.copy()
    await asyncio.to_thread(web.kill)
    require(web.popen.returncode == -signal.SIGKILL, "it had ended already")
    back()  # The other one never left.
    await until("a player notices", lambda: (events - before)["sockets lost"])
    await asyncio.sleep(stage.plan.outage_seconds)
    await asyncio.to_thread(web.start)
    return f"{(events - before)['sockets lost']} sockets were cut"


async def restart_and_flush_redis(stage: Stage, back: Back) -> str:
    cluster = stage.cluster
    before = cluster.redis("INFO", "server")["run_id"]
    await asyncio.to_thread(cluster["redis"].kill)
    await asyncio.sleep(stage.plan.outage_seconds)
    await asyncio.to_thread(cluster["redis"].start)
    back()
    require(cluster.redis("INFO", "server")["run_id"] != before, "it is the same server")
    await until("the workers are back", lambda: _workers_waiting(cluster) == len(_workers(cluster)))
    keys = await until("Redis holds something", lambda: cluster.redis("DBSIZE"))
    cluster.redis("FLUSHALL")
    # A process subscribes only while it has a socket, which after the last fault one may not.
    subscribed = await until("rooms are heard again", lambda: cluster.redis("PUBSUB CHANNELS"))
    return f"{keys} keys were flushed, and {len(subscribed)} subscriptions came back"


async def restart_postgresql(stage: Stage, back: Back) -> str:
    postgres, events = stage.cluster["postgres"], stage.notes.events
    before, started = events.copy(), await stage.sql("SELECT pg_postmaster_start_time()")
    await asyncio.to_thread(postgres.stop)
    await until("a move is not saved", lambda: (events - before)["not_saved"])
    visitor = Browser(stage.cluster.url, stage.notes)
    async with visitor.http:
        status = await visitor.status_of("/")
    if status != 503:
        stage.notes.surprises.append(f"the hub answered {status} without its database")
    await asyncio.sleep(stage.plan.outage_seconds)
    put_clock_forward(stage, site_time(stage) + FEIGNED_OUTAGE)
    await asyncio.to_thread(postgres.start)
    back()
    require(await stage.sql("SELECT pg_postmaster_start_time()") != started, "it never stopped")
    return f"players were told {(events - before)['not_saved']} times that moves were not saved"


async def kill_a_worker(stage: Stage, back: Back) -> str:
    cluster = stage.cluster
    await wait_for_the_week(stage)
    await asyncio.to_thread(cluster["worker.2"].freeze)  # So that it is known which has the work.
    await until("one worker waits", lambda: _workers_waiting(cluster) == 1)
    worker, wanted = cluster["worker.1"], await _empty_the_week(stage)
    await asyncio.to_thread(cluster["beat.1"].restart)  # Which asks for every task.

    def caught_at_work() -> bool:
        if len(worker.family()) < 2:
            return False
        worker.freeze()
        if len(worker.family()) > 1 and 0 < missing_boards(stage) < wanted:
            return True
        worker.thaw()
        require(missing_boards(stage), "the worker had finished")
        return False

    await until("the worker is generating", caught_at_work, every=0.02)
    await asyncio.to_thread(worker.kill)
    left = await asyncio.to_thread(missing_boards, stage)
    cluster["worker.2"].thaw()
    back()
    await asyncio.to_thread(worker.start)
    await wait_for_the_week(stage)
    return f"it died with {left} of {wanted} boards still to make"


async def run_two_beats(stage: Stage, back: Back) -> str:
    cluster = stage.cluster
    for worker in _workers(cluster):
        await asyncio.to_thread(worker.freeze)  # So that both find the same work waiting.
    await until("no worker waits", lambda: not _workers_waiting(cluster))
    wanted = await _empty_the_week(stage)
    await asyncio.gather(
        asyncio.to_thread(cluster["beat.1"].restart), asyncio.to_thread(cluster.add, "beat")
    )
    beats = {f"gen{cluster[name].pid}" for name in cluster.named("beat")}
    await until("both beats ask for boards", lambda: beats <= _asking_for_boards(cluster))
    for worker in _workers(cluster):
        worker.thaw()
    back()
    await wait_for_the_week(stage)
    return f"{len(beats)} beats asked {len(_workers(cluster))} workers for the same {wanted} boards"


async def stall_a_reader(stage: Stage, back: Back) -> str:
    """A client that reads nothing, yet is never silent: it keeps asking for a large snapshot."""
    browser, asked = Browser(stage.cluster.url, stage.notes), 0
    async with browser.http, asyncio.timeout(PATIENCE_SECONDS):
        page = await browser.get("/campfires/daily/hard/")
        ticket = await browser.start(page.attribute("data-start-url"))
        async with _pausable_socket(stage.cluster.url, ticket["socket"], browser) as socket:
            await socket.send('{"type":"resume"}')
            moves = [f"ash {' '.join(map(str, range(100)))}", "clear"] * 25
            for number, move in enumerate(moves, 1):
                await socket.send(json.dumps({"type": "move", "n": number, "move": move}))
            while json.loads(await socket.recv()).get("n") != len(moves):
                pass
            await socket.send('{"type":"resume"}')
            size = len(await socket.recv())
            socket.transport.pause_reading()
            back()
            with suppress(ConnectionClosed):
                while True:
                    await socket.send('{"type":"resume"}')
                    asked += 1
                    await asyncio.sleep(0.04 if asked > 100 else 0.01)  # Within the rate limit.
    require("has stopped reading" in stage.cluster.output, "it was cut off for something else")
    return f"it was cut off, having asked for {asked * size / 1e6:.0f} MB"


async def cross_midnight(stage: Stage, back: Back) -> str:
    first, second, *_ = stage.notes.days
    midnight = datetime.combine(second, time.min, UTC)
    require(site_time(stage) < midnight, "midnight came during an earlier fault")
    put_clock_forward(stage, midnight - timedelta(seconds=stage.plan.eve_seconds))
    await asyncio.sleep((midnight - site_time(stage)).total_seconds() + 0.01)
    stage.midnight.set()
    back()
    return f"{stage.plan.players} players went from {first} to {second}"


FAULTS: dict[str, Fault] = {
    "Kill a Daphne": kill_a_daphne,
    "Restart and flush Redis": restart_and_flush_redis,
    "Restart PostgreSQL": restart_postgresql,
    "Kill a worker": kill_a_worker,
    "Run two beats": run_two_beats,
    "Stall a reader": stall_a_reader,
    "Cross midnight": cross_midnight,
}


def site_time(stage: Stage) -> datetime:
    shift = float((stage.cluster.folder / SHIFT_FILE).read_text())
    return datetime.now(UTC) + timedelta(seconds=shift)


def put_clock_forward(stage: Stage, moment: datetime) -> None:
    if (now := site_time(stage)) < moment:
        stage.notes.skipped.append((now, moment))
        stage.cluster.set_time(moment)


def missing_boards(stage: Stage) -> int:
    days = stage.notes.days
    made = stage.cluster.sql("SELECT 1 FROM dailies_daily WHERE date = ANY(%s)", [days])
    return len(days) * len(stage.plan.dailies) - len(made)


async def wait_for_the_week(stage: Stage) -> None:
    await until("the week has its boards", lambda: not missing_boards(stage), every=0.25)


async def _empty_the_week(stage: Stage) -> int:
    """Give the workers something to make, tomorrow's boards included."""
    gone = await stage.sql(
        """WITH gone AS (DELETE FROM dailies_daily WHERE date > %s RETURNING puzzle_id)
        DELETE FROM puzzles_puzzle WHERE id IN (SELECT puzzle_id FROM gone) RETURNING id""",
        stage.notes.days[0],
    )
    return len(gone)


def _pausable_socket(site: Any, path: str, browser: Browser) -> connect:
    """Unlike aiohttp, `websockets` lets its caller stop the reading."""
    cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    return connect(
        site.replace("http", "ws", 1) + path,
        origin=site,
        additional_headers={"Cookie": cookies},
        compression=None,
        open_timeout=None,
        ping_interval=None,
        close_timeout=0.5,
        proxy=None,
    )


def _workers(cluster: Any) -> list[Any]:
    return [cluster[name] for name in cluster.named("worker")]


def _workers_waiting(cluster: Any) -> int:
    return int(cluster.redis("INFO", "clients")["blocked_clients"])


def _asking_for_boards(cluster: Any) -> set[str]:
    queued = [json.loads(task)["headers"] for task in cluster.redis("LRANGE", "celery", 0, -1)]
    return {x["origin"].partition("@")[0] for x in queued if x["task"].endswith("stock_dailies")}
