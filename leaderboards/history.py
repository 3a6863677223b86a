"""All that a player has played, read once for their statistics and badges."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Q

from hub.accounts.models import Player
from hub.attempts.models import Mode, Outcome
from hub.dailies.streaks import Streak, streaks_from
from hub.protocol import Result
from hub.races.models import Lane


class DailyResult(NamedTuple):
    outcome: str
    elapsed_ms: int
    score: int


class RaceRecord(NamedTuple):
    """Of races against at least one rival."""

    entered: int
    finished: int
    won: int


@dataclass(frozen=True, slots=True)
class History:
    dailies: defaultdict[str, dict[date, DailyResult]]
    """By track."""
    results: defaultdict[str, list[Result]]
    """By game."""
    streaks: defaultdict[str, Streak]
    races: RaceRecord

    @property
    def wins_by_day(self) -> Counter[date]:
        days = (item for track in self.dailies.values() for item in track.items())
        return Counter(day for day, result in days if result.outcome == Outcome.WON)


def history_of(player: Player, now: datetime) -> History:
    dailies: defaultdict[str, dict[date, DailyResult]] = defaultdict(dict)
    results: defaultdict[str, list[Result]] = defaultdict(list)
    outcomes = []
    rows = player.attempts.exclude(mode=Mode.PRACTICE).values_list(
        *("puzzle__game", "puzzle__level", "puzzle__daily__track", "puzzle__daily__date"),
        *("mode", "outcome", "elapsed_ms", "score", "progress", "hints_used"),
    )
    for game, level, track, day, mode, outcome, elapsed_ms, score, progress, hints in rows:
        if track:
            dailies[track][day] = DailyResult(outcome, elapsed_ms, score)
            outcomes.append((track, day, outcome))
        if outcome != "open":
            won = outcome == "won"
            results[game].append(Result(mode, level, won, elapsed_ms, score, progress, hints))
    races = Lane.objects.filter(seat__player=player, rivals__gt=0).aggregate(
        entered=Count("pk"), finished=Count("place"), won=Count("pk", filter=Q(place=1))
    )
    return History(dailies, results, streaks_from(outcomes, now), RaceRecord(**races))
