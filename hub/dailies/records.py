"""Each player's results on a track, copied into one row as their attempts end.

Streaks, standings and profiles need every day that a player has played. After some years that is
thousands of attempts, scattered among millions; it is one record a track.
"""

from collections.abc import Iterable
from datetime import date, datetime

import msgspec
from django.db.models import QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.actions import lock_attempts_of
from hub.attempts.models import Attempt, Outcome
from hub.dailies.models import Daily, DailyRecord
from hub.prepared import prepared, save_fields


class Day(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """Stored by position, so a new field goes last and has a default."""

    outcome: str
    ended_at: datetime
    ranked: bool = False
    ranking_ms: int = 0
    score: int = 0
    progress: int = 0
    hints_used: int = 0
    is_held: bool = False


_decoder = msgspec.json.Decoder(dict[date, Day])


def days_in(record: DailyRecord) -> dict[date, Day]:
    return _decoder.decode(record.days)


def days_by_track(player: Player) -> dict[str, dict[date, Day]]:
    tracks = catalog.daily_tracks()
    return {each.track: days_in(each) for each in _records_of(player) if each.track in tracks}


@prepared
def _records_of(player: Player) -> QuerySet[DailyRecord]:
    return DailyRecord.objects.filter(player=player)


def record_day(attempt: Attempt, daily: Daily) -> DailyRecord:
    """Copy an ended attempt in, and return the record, which stays locked."""
    record = _locked(attempt.player_id, daily.track)
    _write(record, days_in(record) | {daily.date: _day_of(attempt)})
    return record


def lock_records(player: Player) -> list[DailyRecord]:
    """Keep any result or recount from writing the player's standings until the transaction ends."""
    lock_attempts_of(player)
    # Not `player.daily_records`, whose rows would carry the player as they were before the wait.
    records = DailyRecord.objects.filter(player=player)
    return list(records.select_for_update(no_key=True).order_by("pk"))


def rewrite_records(player: Player, attempts: Iterable[Attempt]) -> list[DailyRecord]:
    """Copy the records out afresh from all of a player's attempts, which the caller has locked."""
    results = [each for each in attempts if each.is_daily and not each.is_open]
    records = []
    for track in catalog.daily_tracks():
        played = [each for each in results if each.puzzle.daily.track == track]
        if played:
            records.append(_locked(player.pk, track))
            _write(records[-1], {each.puzzle.daily.date: _day_of(each) for each in played})
        else:
            player.daily_records.filter(track=track).delete()
    return records


def _day_of(attempt: Attempt) -> Day:
    assert attempt.ended_at
    if attempt.removed_at:
        return Day(Outcome.LOST.value, attempt.ended_at)
    is_held = attempt.held_at is not None
    figures = attempt.ranking_ms, attempt.score, attempt.progress, attempt.hints_used
    return Day(str(attempt.outcome), attempt.ended_at, attempt.is_in_ranks, *figures, is_held)


def _locked(player_id: int, track: str) -> DailyRecord:
    for record in _lock_existing(player_id, track):
        return record
    new = DailyRecord(player_id=player_id, track=track)
    DailyRecord.objects.bulk_create([new], ignore_conflicts=True)
    return _lock_existing(player_id, track)[0]


@prepared
def _lock_existing(player_id: int, track: str) -> QuerySet[DailyRecord]:
    return DailyRecord.objects.select_for_update(no_key=True).filter(player=player_id, track=track)


def _write(record: DailyRecord, days: dict[date, Day]) -> None:
    record.days = msgspec.json.encode(dict(sorted(days.items()))).decode()
    save_fields(record, "days")
