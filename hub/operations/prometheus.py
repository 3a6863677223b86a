"""The site's metrics, by the names that docs/operating.md promises."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate

from celery import current_app
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from hub import clock
from hub.accounts.models import MailFault
from hub.operations import metrics
from hub.operations.health import Health, examine
from hub.operations.metrics import BOUNDS, BUCKETS


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        health, counts = examine(clock.now()), metrics.counts()
        yield from _play(health, counts)
        yield from _stock(health)
        yield from _background(health, counts)


def _play(health: Health, counts: Counter[str]) -> Iterator[Metric]:
    opened = dict.fromkeys(health.sockets, 0) | metrics.labelled(counts, "sockets")
    so_far = list(accumulate(counts[bucket] for bucket in BUCKETS))
    yield GaugeMetricFamily("fireside_web_processes", "Processes serving.", health.web_processes)
    yield GaugeMetricFamily("fireside_players", "Players whose clock is running.", health.players)
    yield GaugeMetricFamily("fireside_rooms", "Rooms with someone in them.", health.rooms)
    yield _by("kind", GaugeMetricFamily, "fireside_sockets", "Open sockets.", health.sockets)
    yield _by("kind", CounterMetricFamily, "fireside_sockets_opened", "Sockets opened.", opened)
    yield CounterMetricFamily("fireside_moves", "Moves stored.", so_far[-1])
    yield CounterMetricFamily(
        "fireside_moves_not_saved", "Moves that the database refused.", counts["unsaved"]
    )
    yield HistogramMetricFamily(
        "fireside_acknowledgement_seconds",
        "From applying a move to its commit, when it is acknowledged.",
        buckets=list(zip(map(floatToGoString, BOUNDS), so_far, strict=True)),
        sum_value=counts["waited_us"] / 1e6,
    )


def _stock(health: Health) -> Iterator[Metric]:
    days = {stock.track.key: stock.days for stock in health.dailies}
    meaning = "Days in a row that have their Daily, counting today."
    yield _by("track", GaugeMetricFamily, "fireside_days_stocked", meaning, days)
    pool = GaugeMetricFamily(
        "fireside_pool_puzzles", "Unseen puzzles in the pool.", labels=["game", "level", "use"]
    )
    for stock in health.pool:
        pool.add_metric([str(part) for part in stock.kind], stock.held)
    yield pool


def _background(health: Health, counts: Counter[str]) -> Iterator[Metric]:
    # A series that first appears at 1 shows no increase, so scheduled tasks start at 0.
    zeros = {entry["task"]: 0 for entry in current_app.conf.beat_schedule.values()}
    runs, failures = (zeros | metrics.labelled(counts, name) for name in ("runs", "failures"))
    yield _by("task", CounterMetricFamily, "fireside_task_runs", "Tasks run.", runs)
    yield _by("task", CounterMetricFamily, "fireside_task_failures", "Tasks that raised.", failures)
    yield GaugeMetricFamily("fireside_mail_waiting", "Mail yet to be sent.", health.mail_waiting)
    failing = dict.fromkeys(MailFault.values, 0)
    failing |= {each.fault.value: each.waiting + each.given_up for each in health.mail_troubles}
    meaning = "Unsent mail whose last try failed."
    yield _by("fault", GaugeMetricFamily, "fireside_mail_failed", meaning, failing)
    for role, meaning, moment in [
        ("beat", "When beat last sent a task, or 0.", health.beat_ran_at),
        ("worker", "When a worker last finished a task, or 0.", health.worker_ran_at),
    ]:
        name = f"fireside_{role}_last_run_timestamp_seconds"
        yield GaugeMetricFamily(name, meaning, moment.timestamp() if moment else 0)


def _by(
    label: str,
    family: type[CounterMetricFamily | GaugeMetricFamily],
    name: str,
    meaning: str,
    figures: Mapping[str, int],
) -> Metric:
    metric = family(name, meaning, labels=[label])
    for value, figure in figures.items():
        metric.add_metric([value], figure)
    return metric
