"""A player's one attempt at a Daily."""

from datetime import datetime
from typing import Any

from hub.accounts.models import Player
from hub.attempts.ending import end_closed_attempts
from hub.attempts.models import Attempt, Mode
from hub.attempts.stopwatch import limit_ms
from hub.dailies.models import Daily
from hub.protocol import Ranking


class DailyOver(Exception):
    """The Daily's own day has passed, so it can no longer be begun."""


def find_attempt(player: Player | None, daily: Daily, now: datetime) -> Attempt | None:
    if player is None:
        return None
    mine = {"player": player, "puzzle": daily.puzzle_id, "mode": Mode.DAILY}
    if now >= daily.closes_at:
        end_closed_attempts(now, **mine)
    # Not first(), whose ORDER BY only gives PostgreSQL more plans to weigh.
    return next(iter(Attempt.objects.filter(**mine)), None)


def begin(player: Player, daily: Daily, now: datetime, *, relaxed: bool = False) -> Attempt:
    """Return the player's attempt, which is created the first time and only then.

    A relaxed attempt has no time limit. It counts for the streak, but is not ranked.
    """
    if daily.date != now.date():
        if attempt := find_attempt(player, daily, now):
            return attempt
        raise DailyOver
    terms = terms_of(daily)
    if relaxed and terms["limit_ms"]:
        terms |= {"limit_ms": None, "ranked": False, "counts_away": False}
    attempt, _ = Attempt.objects.get_or_create(
        player=player, puzzle_id=daily.puzzle_id, mode=Mode.DAILY, defaults=terms
    )
    return attempt


def terms_of(daily: Daily) -> dict[str, Any]:
    track = daily.game_track.track
    return {
        "limit_ms": limit_ms(track),
        "counts_away": track.ranking is Ranking.TIME,
        "hints_allowed": track.options.hints,
        "closes_at": daily.closes_at,
    }
