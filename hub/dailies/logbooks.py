"""Each player's results on a track, copied into one row as their attempts end.

Streaks, standings and profiles need every day that a player has played. After some years that is
thousands of attempts, scattered among millions; it is one logbook a track.
"""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

import msgspec
from django.dispatch import receiver

from hub import catalog
from hub.accounts.models import Player
from hub.accounts.signals import player_leaving
from hub.attempts.locking import lock_attempts_of
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.signals import attempt_ended, attempt_reassigned
from hub.dailies.models import Daily, Logbook
from hub.dailies.signals import result_logged


class Day(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """Stored by position, so a new field goes last and has a default."""

    outcome: str
    ended_at: datetime
    ranked: bool = False
    ranking_ms: int = 0
    score: int = 0
    progress: int = 0
    hints_used: int = 0


_decoder = msgspec.json.Decoder(dict[date, Day])


def days_in(logbook: Logbook) -> dict[date, Day]:
    return _decoder.decode(logbook.days)


def days_by_track(player: Player) -> dict[str, dict[date, Day]]:
    logbooks = player.logbooks.filter(track__in=catalog.daily_tracks())
    return {logbook.track: days_in(logbook) for logbook in logbooks}


@receiver([attempt_ended, attempt_reassigned])
def log_result(attempt: Attempt, **_: Any) -> None:
    if attempt.mode != Mode.DAILY or attempt.is_open:
        return
    daily = Daily.objects.get(puzzle=attempt.puzzle_id)
    if daily.track in catalog.daily_tracks():
        logbook = _locked(attempt.player_id, daily.track)
        _write(logbook, days_in(logbook) | {daily.date: _day_of(attempt)})
        result_logged.send(Attempt, attempt=attempt, daily=daily, logbook=logbook)


def lock_logbooks(player: Player) -> list[Logbook]:
    """Keep any result or recount from writing the player's standings until the transaction ends."""
    lock_attempts_of(player)
    # Not `player.logbooks`, whose rows would carry the player as they were before the wait.
    logbooks = Logbook.objects.filter(player=player)
    return list(logbooks.select_for_update(no_key=True).order_by("pk"))


@receiver(player_leaving)
def wait_for_recounts(player: Player, **_: Any) -> None:
    """Django deletes standings before logbooks, and a recount locks them the other way round."""
    lock_logbooks(player)


def rewrite_logbooks(player: Player, attempts: Iterable[Attempt]) -> list[Logbook]:
    """Copy the logbooks out afresh from all of a player's attempts, which the caller has locked."""
    results = [each for each in attempts if each.mode == Mode.DAILY and not each.is_open]
    logbooks = []
    for track in catalog.daily_tracks():
        played = [each for each in results if each.puzzle.daily.track == track]
        if played:
            logbooks.append(_locked(player.pk, track))
            _write(logbooks[-1], {each.puzzle.daily.date: _day_of(each) for each in played})
        else:
            player.logbooks.filter(track=track).delete()
    return logbooks


def _day_of(attempt: Attempt) -> Day:
    assert attempt.ended_at
    if attempt.removed_at:
        return Day(Outcome.LOST.value, attempt.ended_at)
    figures = attempt.ranking_ms, attempt.score, attempt.progress, attempt.hints_used
    return Day(str(attempt.outcome), attempt.ended_at, attempt.is_in_ranks, *figures)


def _locked(player_id: int, track: str) -> Logbook:
    logbooks = Logbook.objects.select_for_update(no_key=True)
    return logbooks.get_or_create(player_id=player_id, track=track)[0]


def _write(logbook: Logbook, days: dict[date, Day]) -> None:
    logbook.days = msgspec.json.encode(dict(sorted(days.items()))).decode()
    logbook.save(update_fields=["days"])
