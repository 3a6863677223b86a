"""Each player's results on a track, copied into one row as their attempts end.

Streaks, standings and profiles need every day that a player has played. After some years that is
thousands of attempts, scattered among millions; it is one record a track, and most pages
read only its summary.
"""

from collections.abc import Iterable, Mapping
from datetime import date

import msgspec
from django.db.models import QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.actions import lock_attempts_of
from hub.attempts.models import Attempt, Outcome
from hub.dailies.models import DailyRecord
from hub.dailies.summaries import Day, Summary, summarise
from hub.prepared import prepared, save_fields

_days_decoder = msgspec.json.Decoder(dict[date, Day])
_summary_decoder = msgspec.json.Decoder(Summary)


def days_in(record: DailyRecord) -> dict[date, Day]:
    return _days_decoder.decode(record.days)


def days_on(player: Player, track: str) -> dict[date, Day]:
    return next(map(days_in, _record_on(player, track)), {})


@prepared
def _record_on(player: Player, track: str) -> QuerySet[DailyRecord]:
    return DailyRecord.objects.filter(player=player, track=track)


def summaries_of(player: Player) -> dict[str, Summary]:
    """By track. One from before summaries, or before one of the game's badges, is worked out."""
    tracks, summaries = catalog.daily_tracks(), {}
    for key, stored in _stored_summaries(player):
        if track := tracks.get(key):
            summary = _summary_decoder.decode(stored) if stored else None
            if summary is None or any(x.slug not in summary.badges for x in track.game.badges):
                summary = summarise(days_on(player, key), track)
            summaries[key] = summary
    return summaries


@prepared
def _stored_summaries(player: Player) -> QuerySet[DailyRecord, tuple[str, str]]:
    return DailyRecord.objects.filter(player=player).values_list("track", "summary")


def record_days(player_id: int, track: str, ended: Mapping[date, Attempt]) -> DailyRecord:
    """Copy ended attempts in, and return the record, which stays locked."""
    record = _locked(player_id, track)
    _write(record, days_in(record) | {on: _day_of(attempt) for on, attempt in ended.items()})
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
    summary = summarise(days, catalog.daily_tracks()[record.track])
    record.summary = msgspec.json.encode(summary).decode()
    save_fields(record, "days", "summary")
