"""All that a player has played, read once for their statistics and badges."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Q

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Mode, Outcome
from hub.dailies.streaks import Streak, streak_of
from hub.protocol import Result
from hub.races.models import Lane

FIGURES = ("outcome", "elapsed_ms", "score", "progress", "hints_used")


class RaceRecord(NamedTuple):
    """Of races against at least one rival."""

    entered: int
    finished: int
    won: int


@dataclass(frozen=True, slots=True)
class History:
    dailies: defaultdict[str, dict[date, Result]]
    """By track. An attempt whose day has closed has ended, whether or not that is stored yet."""
    results: defaultdict[str, list[Result]]
    """By game."""
    streaks: defaultdict[str, Streak]
    races: RaceRecord

    @property
    def wins_by_day(self) -> Counter[date]:
        return Counter([day for days in self.dailies.values() for day in days if days[day].won])


def history_of(player: Player, now: datetime) -> History:
    dailies: defaultdict[str, dict[date, Result]] = defaultdict(dict)
    results: defaultdict[str, list[Result]] = defaultdict(list)
    streaks: defaultdict[str, Streak] = defaultdict(Streak)
    going = player.attempts.filter(mode=Mode.DAILY, outcome=Outcome.OPEN, closes_at__gt=now)
    unfinished = set(going.values_list("puzzle__daily__track", "puzzle__daily__date"))
    tracks = catalog.daily_tracks()
    for key, days in _daily_results(player).items():
        open_days = {day for track, day in unfinished if track == key}
        dailies[key] = {day: result for day, result in days.items() if day not in open_days}
        won = {day for day, result in days.items() if result.won}
        streaks[key] = streak_of(won, played=days, unfinished=open_days, now=now)
        results[tracks[key].game.slug] += dailies[key].values()
    others = player.attempts.filter(mode__in=[Mode.FREE, Mode.RACE]).exclude(outcome=Outcome.OPEN)
    rows = others.values_list("puzzle__game", "mode", "puzzle__level", *FIGURES)
    for game, mode, level, outcome, *figures in rows:
        results[game].append(Result(mode, level, outcome == "won", *figures))
    races = Lane.objects.filter(seat__player=player, rivals__gt=0).aggregate(
        entered=Count("pk"), finished=Count("place"), won=Count("pk", filter=Q(place=1))
    )
    return History(dailies, results, streaks, RaceRecord(**races))


def _daily_results(player: Player) -> dict[str, dict[date, Result]]:
    # Years of play are thousands of rows, so each is kept as narrow as it can be.
    tracks = catalog.daily_tracks()
    levels = {key: each.track.level for key, each in tracks.items()}
    found: dict[str, dict[date, Result]] = {key: {} for key in tracks}
    attempts = player.attempts.filter(mode=Mode.DAILY, puzzle__daily__track__in=tracks)
    rows = attempts.values_list("puzzle__daily__track", "puzzle__daily__date", *FIGURES)
    for key, day, outcome, elapsed_ms, score, progress, hints in rows:
        won = outcome == "won"
        found[key][day] = Result("daily", levels[key], won, elapsed_ms, score, progress, hints)
    return {key: days for key, days in found.items() if days}
