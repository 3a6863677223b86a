"""The same field of racers on one web process, and then on two."""

import random
import time

import uvloop

from bench.cluster import meters
from bench.cluster.stage import ready_at, staged
from bench.sockets.field import Field, spread
from tests.support.cluster import Cluster

ROOM_SIZE = 8
WEB, ALL_PARTS = "CPU ms per move: web", "CPU ms per move: all parts"
MOST_TIMES_ONE = 1.1

Figures = dict[str, str]


def compare(players: int, on_daily: bool) -> None:
    chance = random.Random(1)
    with staged(web=1) as cluster:
        one = measure(cluster, players, on_daily, chance)
        # All afresh, so that memory is counted from the same start.
        cluster["web.1"].restart()
        cluster["nginx"].stop()
        cluster.add("web")
        cluster["nginx"].start()
        two = measure(cluster, players, on_daily, chance)
    field = "on one Daily" if on_daily else f"in rooms of {ROOM_SIZE}"
    print(f"| {players:,} {field} | One process | Two processes |\n| --- | --- | --- |")
    for name in one:
        print(f"| {name} | {one[name]} | {two[name]} |")
    print("\n| Two processes against one | Measured | Target | |\n" + "| --- " * 4 + "|")
    for name in (WEB, ALL_PARTS):
        times = float(two[name]) / float(one[name])
        verdict = "met" if times <= MOST_TIMES_ONE else "MISSED"
        print(f"| {name} | {times:.2f}× | ≤ {MOST_TIMES_ONE}× | {verdict} |", flush=True)


def measure(cluster: Cluster, players: int, on_daily: bool, chance: random.Random) -> Figures:
    from bench.sockets import arrange  # It needs the apps.

    if on_daily:
        cast = arrange.daily(players, chance)
    else:
        cast = arrange.rooms(players // ROOM_SIZE, ROOM_SIZE, chance)
    moves_before, solves_before = arrange.stored()
    field = Field(cast(ready_at(players)), cluster.port)
    figures = uvloop.run(_drive(cluster, field, players))
    moves, solves = arrange.stored()
    if solves - solves_before != players:
        raise RuntimeError(f"{solves - solves_before} of {players} solves were verified")
    sent = field.notes.sent
    return {"Moves": f"{sent:,}", "Moves lost": str(sent - (moves - moves_before)), **figures}


async def _drive(cluster: Cluster, field: Field, players: int) -> Figures:
    webs, nginx = meters.members(cluster, "web"), meters.members(cluster, "nginx")
    nginx = [process for process in nginx if "worker process" in " ".join(process.cmdline())]
    memory = [(meters.megabytes(webs), meters.megabytes(nginx))]
    before = meters.totals(cluster)
    await field.connect()
    connecting = meters.since(before, cluster)
    sockets, connections = meters.sockets_on_each(cluster), meters.connections(cluster)
    field.postpone_if_late()
    await field.wait_for_the_start()

    before, started = meters.totals(cluster), time.monotonic()
    await field.race(lambda: memory.append((meters.megabytes(webs), meters.megabytes(nginx))))
    spent, seconds = meters.since(before, cluster), time.monotonic() - started
    # A pool keeps what it has opened for ten minutes, so the peak is still there to be seen.
    connections = {x: max(connections[x], now) for x, now in meters.connections(cluster).items()}
    await field.leave()

    moves = field.notes.sent
    web_memory, nginx_memory = zip(*memory, strict=True)
    return {
        "Moves a second": f"{moves / seconds:,.0f}",
        "Ack ms, p50 / p99": "{:.0f} / {:.0f}".format(*spread(field.notes.ack_seconds)),
        "Progress ms, p50 / p99": "{:.0f} / {:.0f}".format(*spread(field.notes.progress_seconds)),
        ALL_PARTS: f"{1000 * sum(spent[part] for part in meters.KINDS) / moves:.3f}",
        **{f"CPU ms per move: {x}": f"{1000 * spent[x] / moves:.3f}" for x in meters.KINDS},
        **{
            f"CPU ms to connect a player: {part}": f"{1000 * connecting[part] / players:.1f}"
            for part in ("web", "PostgreSQL")
        },
        "Cores busy, with the driver": (
            f"{sum(spent[part] for part in (*meters.KINDS, 'driver')) / seconds:.2f}"
        ),
        "MB per idle web process": f"{web_memory[0] / len(webs):.0f}",
        "kB per player: web": f"{1000 * (max(web_memory) - web_memory[0]) / players:.0f}",
        "kB per player: nginx": f"{1000 * (max(nginx_memory) - nginx_memory[0]) / players:.0f}",
        "Commits a second": f"{spent['commits'] / seconds:.0f}",
        "Transactions a second, with reads": f"{spent['transactions'] / seconds:.0f}",
        "Bytes of PostgreSQL's log per move": f"{spent['log bytes'] / moves:,.0f}",
        "Redis messages a second": f"{spent['messages'] / seconds:.0f}",
        "Bytes through Redis per move": f"{spent['Redis bytes'] / moves:.0f}",
        **{
            f"Connections per web process: {part}": f"{count / len(webs):g}"
            for part, count in connections.items()
        },
        "Sockets on each web process": " + ".join(f"{count:,}" for count in sockets),
    }
