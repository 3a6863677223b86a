"""Reads what each part of a cluster has spent, and what it holds."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

from tests.support.cluster import Cluster

KINDS = {"web": "web", "PostgreSQL": "postgres", "Redis": "redis", "nginx": "nginx"}
POSTGRES_TOTALS = """
SELECT
    (SELECT sum(xact_commit) FROM pg_stat_database),
    pg_snapshot_xmax(pg_current_snapshot())::text::bigint,
    pg_current_wal_lsn() - '0/0'
"""

Readings = dict[str, float]


def totals(cluster: Cluster) -> Readings:
    """Counters that only rise. Those named for a part of the cluster are its CPU seconds."""
    ((transactions, commits, log_bytes),) = cluster.sql(POSTGRES_TOTALS)
    commands, traffic = cluster.redis("INFO", "commandstats"), cluster.redis("INFO", "stats")
    return {
        **{part: cpu_seconds(members(cluster, kind)) for part, kind in KINDS.items()},
        "driver": sum(psutil.Process().cpu_times()[:2]),
        "transactions": float(transactions),
        "commits": float(commits),
        "log bytes": float(log_bytes),
        "messages": commands.get("cmdstat_publish", {"calls": 0})["calls"],
        "Redis bytes": sum(traffic[f"total_net_{way}_bytes"] for way in ("input", "output")),
    }


def since(before: Readings, cluster: Cluster) -> Readings:
    return {name: now - before[name] for name, now in totals(cluster).items()}


def megabytes(processes: Iterable[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):  # nginx's cache loader ends after a minute.
            total += process.memory_info().rss
    return total / 1e6


def connections(cluster: Cluster) -> Readings:
    """What the web processes have open, between them, to each of the other parts."""
    lines = [x for web in members(cluster, "web") for x in web.net_connections() if x.raddr]
    urls = {"PostgreSQL": cluster.env["DATABASE_URL"], "Redis": cluster.env["REDIS_URL"]}
    ports = {part: urlsplit(url).port for part, url in urls.items()}
    return {part: sum(x.raddr.port == port for x in lines) for part, port in ports.items()}


def sockets_on_each(cluster: Cluster) -> list[int]:
    def sockets_on(name: str) -> int:
        lines = psutil.Process(cluster[name].pid).net_connections()
        return sum(bool(x.raddr) and x.laddr.port == cluster.web_ports[name] for x in lines)

    return [sockets_on(name) for name in cluster.named("web")]


def members(cluster: Cluster, kind: str) -> list[psutil.Process]:
    return [process for name in cluster.named(kind) for process in cluster[name].family()]


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """With that of children which have ended, as PostgreSQL's do with their connections."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
