"""Where a player stands on the Dailies."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.actions import end_closed_attempts
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.attempts.queries import may_see_answer
from hub.catalog import GameTrack
from hub.dailies.calendar import days_still_open
from hub.dailies.models import Daily
from hub.dailies.streaks import Streak, streaks_of


def find_attempt(player: Player | None, daily: Daily, now: datetime) -> Attempt | None:
    if player is None:
        return None
    mine = {"player": player, "puzzle": daily.puzzle_id, "mode": Mode.DAILY}
    if now >= daily.closes_at:
        end_closed_attempts(now, **mine)
    # Not first(), whose ORDER BY only gives PostgreSQL more plans to weigh.
    return next(iter(Attempt.objects.filter(**mine)), None)


def may_know(player: Player | None, daily: Daily, now: datetime) -> bool:
    """Whether a Daily holds no more secrets from this player."""
    if now >= daily.closes_at:
        return True
    attempt = find_attempt(player, daily, now)
    return attempt is not None and may_see_answer(attempt, now)


@dataclass(frozen=True, slots=True)
class Card:
    track: GameTrack
    daily: Daily | None
    """None while the puzzle is still being made."""
    attempt: Attempt | None
    streak: Streak


@dataclass(frozen=True, slots=True)
class Overview:
    today: list[Card]
    unfinished: list[Card]
    """Yesterday's, while they can still be finished."""

    @property
    def next_unplayed(self) -> Card | None:
        playable = (card for card in self.today if card.daily)
        return next((card for card in playable if not card.attempt or card.attempt.is_open), None)


def overview(player: Player | None, now: datetime) -> Overview:
    days = days_still_open(now)
    found = Daily.objects.filter(date__in=days).annotate(blurb=F("puzzle__blurb"))
    dailies = {(daily.date, daily.track): daily for daily in found}
    attempts = {}
    if player:
        puzzles = [daily.puzzle_id for daily in dailies.values()]
        mine = Attempt.objects.filter(player=player, mode=Mode.DAILY, puzzle__in=puzzles)
        attempts = {attempt.puzzle_id: attempt for attempt in mine}
    going = [x for x in dailies.values() if (its := attempts.get(x.puzzle_id)) and its.is_open]
    streaks = streaks_of(player, now, begun=[(daily.track, daily.date) for daily in going])

    today, unfinished = [], []
    for day in days:
        for key, track in catalog.daily_tracks().items():
            daily = dailies.get((day, key))
            card = Card(
                track, daily, attempts.get(daily.puzzle_id) if daily else None, streaks[key]
            )
            if day == now.date():
                today.append(card)
            elif card.attempt and card.attempt.is_open:
                unfinished.append(card)
    return Overview(today, unfinished)


def export_excuses(player: Player) -> dict[str, Any]:
    return {"excused_days": list(player.excuses.order_by("date").values_list("date", flat=True))}
