"""Counts and finds the rows of one leaderboard, in a time that does not grow with it.

Rows are in the order of their keys: sort key, finishing time and id. Every few hundred rows a
`RankCheckpoint` says how many came before it, and the `RankChange`s say which have come or gone
since. So the number of rows before a key is the sum of three:

    what the last checkpoint before the key says,
    the changes before that checkpoint,
    and the rows between the checkpoint and the key.

One statement reads all three, so the sum is exact however old the checkpoints are, or with none.
The SQL is written out because the ORM cannot compare rows, which is how an index is entered midway.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from django.db import connection
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.dailies.models import Daily
from leaderboards.models import BestRun, PeriodTotal, RankChange, RankCheckpoint, Score

Key = tuple[int] | tuple[int, datetime, int]
"""A sort key alone comes before every row that has it."""
START, END = (-(2**62),), (2**62,)
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class Entry(NamedTuple):
    """A `Score`, `PeriodTotal` or `BestRun`, with what a table shows of it."""

    sort_key: int
    finished_at: datetime
    id: int
    player_id: int
    username: str
    is_guest: bool
    listed: bool
    points: int
    attempt_id: int
    days: int
    ranking_ms: int
    elapsed_ms: int
    away_ms: int
    pauses: int

    @property
    def key(self) -> Key:
        return self[:3]

    @property
    def name(self) -> str:
        return _("Guest") if self.is_guest else self.username


class Source(NamedTuple):
    """The parts of the SQL that differ between kinds of leaderboard. `r` is a row."""

    table: str
    id: str
    condition: str
    figures: str
    """The fields of `Entry` from `attempt_id` on."""


SCORES = Source(
    Score._meta.db_table,
    "attempt_id",
    "r.daily_id = %(of)s",
    "r.attempt_id, 0, COALESCE(r.capped_ms, r.elapsed_ms + r.away_ms), "
    "r.elapsed_ms, r.away_ms, r.pauses",
)
SOURCES = {
    "day": SCORES,
    "unpaused": SCORES._replace(condition=f"{SCORES.condition} AND r.pauses = 0"),
    "totals": Source(
        PeriodTotal._meta.db_table,
        "id",
        "r.track = %(of)s AND r.period = %(period)s",
        "0, r.days, r.elapsed_ms, r.elapsed_ms, 0, 0",
    ),
    "runs": Source(BestRun._meta.db_table, "id", "r.track = %(of)s", "r.attempt_id, 0, 0, 0, 0, 0"),
}


@dataclass(frozen=True, slots=True)
class Listing:
    """The rows of one leaderboard. The triggers that write changes build the same names."""

    name: str

    @classmethod
    def of_day(cls, daily: Daily | None, *, unpaused: bool = False) -> Self:
        """It is empty if the Daily has been voided, even before all its scores are deleted."""
        daily_id = daily.pk if daily and not daily.voided_at else 0
        return cls(f"{'unpaused' if unpaused else 'day'} {daily_id}")

    @classmethod
    def of_totals(cls, track: str, period: str) -> Self:
        return cls(f"totals {track} {period}")

    @classmethod
    def of_runs(cls, track: str) -> Self:
        return cls(f"runs {track}")

    def execute(self, statement: str, parts: dict[str, str] | None = None, **values: Any) -> Any:
        """Run a statement with its `{parts}` and `%(values)s`, and this listing's own."""
        kind, of, *period = self.name.split()
        source = SOURCES[kind]
        sql = statement.format(
            **source._asdict(),
            **parts or {},
            listed=f"{source.table} r WHERE {source.condition} AND r.listed",
            key=f"r.sort_key, r.finished_at, r.{source.id}",
            checkpoints=RankCheckpoint._meta.db_table,
            changes=RankChange._meta.db_table,
            players=Player._meta.db_table,
        )
        with connection.cursor() as cursor:
            cursor.execute(sql, {"name": self.name, "of": of, "period": "".join(period), **values})
            return cursor.fetchall() if cursor.description else []


AHEAD_OF_CHECKPOINT = """
    c.ahead + (
        SELECT COALESCE(SUM(step), 0) FROM {changes} WHERE listing = %(name)s
        AND (sort_key, finished_at, row_id) < (c.sort_key, c.finished_at, c.row_id))
"""
LAST_CHECKPOINT = "ORDER BY c.sort_key DESC, c.finished_at DESC, c.row_id DESC LIMIT 1"
COUNT_BEFORE = f"""
    SELECT COALESCE(
        (
            SELECT {AHEAD_OF_CHECKPOINT} + (
                SELECT COUNT(*) FROM {{listed}}
                AND ({{key}}) >= (c.sort_key, c.finished_at, c.row_id)
                AND ({{key}}) < (column2, column3, column4))
            FROM {{checkpoints}} c WHERE c.listing = %(name)s
            AND (c.sort_key, c.finished_at, c.row_id) <= (column2, column3, column4)
            {LAST_CHECKPOINT}
        ),
        (SELECT COUNT(*) FROM {{listed}} AND ({{key}}) < (column2, column3, column4)))
    FROM (VALUES {{wanted}}) AS wanted ORDER BY column1
"""
KEYS_PER_STATEMENT = 16
"""PostgreSQL takes each count for a long one, and would stop to compile a statement with many."""


def count_before(listing: Listing, keys: Sequence[Key]) -> list[int]:
    """How many listed rows come before each key."""
    distinct, counts = list(set(keys)), []
    for first in range(0, len(distinct), KEYS_PER_STATEMENT):
        wanted: list[str] = []
        values: dict[str, Any] = {}
        for n, key in enumerate(distinct[first : first + KEYS_PER_STATEMENT]):
            wanted.append(f"({n}, %(sort_key{n})s, %(finished_at{n})s, %(id{n})s)")
            values |= _values_of(key, str(n))
        counts += listing.execute(COUNT_BEFORE, {"wanted": ", ".join(wanted)}, **values)
    found = {key: count for key, (count,) in zip(distinct, counts, strict=True)}
    return [found[key] for key in keys]


ALL_KEYS = "SELECT {key} FROM {listed} ORDER BY {key}"


def all_keys(listing: Listing) -> list[Key]:
    """For a short board. It takes less than counting afresh for each of many readers."""
    return list(listing.execute(ALL_KEYS))


def rank_of(listing: Listing, sort_key: int) -> int:
    """Equal results share a rank, and the next rank is skipped: 1, 2, 2, 4."""
    return count_before(listing, [(sort_key,)])[0] + 1


SPAN = "SELECT (SELECT MIN(sort_key) FROM {listed}), (SELECT MAX(sort_key) FROM {listed})"


def span_of(listing: Listing) -> list[int]:
    """The best and the worst sort key, if any row is listed."""
    return [key for key in listing.execute(SPAN)[0] if key is not None]


# Each change can have moved a checkpoint by one place at most.
CHECKPOINT_BEFORE = f"""
    SELECT c.sort_key, c.finished_at, c.row_id, {AHEAD_OF_CHECKPOINT}
    FROM {{checkpoints}} c WHERE c.listing = %(name)s
    AND c.ahead <= %(skipped)s - (SELECT COUNT(*) FROM {{changes}} WHERE listing = %(name)s)
    {LAST_CHECKPOINT}
"""
# Not a join, for which PostgreSQL would read every player as soon as it expects a few hundred rows.
ENTRIES = """
    {key}, r.player_id, (SELECT username FROM {players} WHERE id = r.player_id),
    (SELECT is_guest FROM {players} WHERE id = r.player_id), r.listed, r.points, {figures}
    FROM {table} r
"""
SLICE = f"""
    SELECT TRUE, {ENTRIES} WHERE r.{{id}} IN (
        SELECT r.{{id}} FROM {{listed}} AND ({{key}}) >= (%(sort_key)s, %(finished_at)s, %(id)s)
        ORDER BY {{key}} LIMIT %(size)s OFFSET %(skipped)s)
"""
OF_PLAYERS = f"SELECT FALSE, {ENTRIES} WHERE {{condition}} AND r.player_id IN ({{ids}})"


class Entries(NamedTuple):
    in_slice: list[Entry]
    of_players: list[Entry]
    """Listed or not."""


def read_entries(
    listing: Listing, *, skipped: int = 0, size: int = 0, players: Collection[int] = ()
) -> Entries:
    """The `size` listed rows after the first `skipped`, and some players' rows, each in order."""
    start: Key = START
    if skipped and (found := listing.execute(CHECKPOINT_BEFORE, skipped=skipped)):
        start, skipped = found[0][:3], skipped - found[0][3]
    wanted = [statement for statement, count in ((SLICE, size), (OF_PLAYERS, players)) if count]
    entries = Entries([], [])
    if wanted:
        values = {"size": size, "skipped": skipped, **_values_of(start)}
        for row in sorted(listing.execute(" UNION ALL ".join(wanted), _ids(players), **values)):
            (entries.in_slice if row[0] else entries.of_players).append(Entry._make(row[1:]))
    return entries


ROWS_AT_ONCE = 1000


def every_entry(listing: Listing) -> Iterator[Entry]:
    """Each listed row once, in order, even if others come and go while they are read."""
    start: Key = START
    while rows := listing.execute(SLICE, size=ROWS_AT_ONCE, skipped=0, **_values_of(start)):
        entries = sorted(Entry._make(row[1:]) for row in rows)
        yield from entries
        start = (entries[-1].sort_key, entries[-1].finished_at, entries[-1].id + 1)


# With `listed` in the condition, the database could choose to walk the whole board in order.
KEYS_OF_PLAYERS = """
    SELECT r.sort_key, r.player_id, r.listed FROM {table} r
    WHERE {condition} AND r.player_id IN ({ids})
"""


def order_of(listing: Listing, players: Collection[int]) -> list[tuple[int, int]]:
    """The sort key and the player of some players' listed rows, best first."""
    rows = listing.execute(KEYS_OF_PLAYERS, _ids(players))
    return sorted([(sort_key, player) for sort_key, player, listed in rows if listed])


def _ids(players: Collection[int]) -> dict[str, str]:
    """Written out, since hundreds of parameters take longer to bind than their rows to read."""
    return {"ids": ",".join([f"{player_id:d}" for player_id in players])}


def _values_of(key: Key, suffix: str = "") -> dict[str, Any]:
    sort_key, finished_at, row_id = key if len(key) == 3 else (key[0], LONG_AGO, 0)
    return {
        f"sort_key{suffix}": sort_key,
        f"finished_at{suffix}": connection.ops.adapt_datetimefield_value(finished_at),
        f"id{suffix}": row_id,
    }
