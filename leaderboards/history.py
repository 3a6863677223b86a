"""All that a player has played, read once for their statistics and badges."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, Q

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Mode, Outcome
from hub.dailies.calendar import closing_of
from hub.dailies.excuses import forgiven_days
from hub.dailies.logbooks import Day, days_by_track
from hub.dailies.streaks import WON, Streak, open_days, streaks_in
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
    forgiven: defaultdict[str, set[date]]
    results: defaultdict[str, list[Result]]
    """By game."""
    streaks: defaultdict[str, Streak]
    races: RaceRecord

    @property
    def wins_by_day(self) -> Counter[date]:
        tracks = self.dailies.values()
        return Counter([day for days in tracks for day, result in days.items() if result.won])


def history_of(player: Player, now: datetime) -> History:
    ended, begun, forgiven = days_by_track(player), open_days(player), forgiven_days(player.pk)
    streaks = streaks_in(ended, begun, forgiven, now)
    for key, day in begun:
        if closing_of(day) <= now:
            ended.setdefault(key, {}).setdefault(day, Day(Outcome.EXPIRED, closing_of(day)))
    dailies: defaultdict[str, dict[date, Result]] = defaultdict(dict)
    results = _other_results(player)
    for key, track in catalog.daily_tracks().items():
        level = track.track.level
        dailies[key] = {
            day: Result(
                "daily", level, x.outcome == WON, x.ranking_ms, x.score, x.progress, x.hints_used
            )
            for day, x in ended.get(key, {}).items()
        }
        results[track.game.slug] += dailies[key].values()
    return History(dailies, forgiven, results, streaks, _race_record(player))


def _other_results(player: Player) -> defaultdict[str, list[Result]]:
    results = defaultdict(list)
    others = player.attempts.filter(mode__in=[Mode.FREE, Mode.RACE], removed_at=None)
    ended = others.exclude(outcome=Outcome.OPEN)
    for game, mode, level, outcome, *figures in ended.values_list(
        "puzzle__game", "mode", "puzzle__level", *FIGURES
    ):
        results[game].append(Result(mode, level, outcome == WON, *figures))
    return results


def _race_record(player: Player) -> RaceRecord:
    placed = Q(place__isnull=False, attempt__removed_at=None)
    lanes = Lane.objects.filter(seat__player=player, rivals__gt=0)
    return RaceRecord(
        **lanes.aggregate(
            entered=Count("pk"),
            finished=Count("pk", filter=placed),
            won=Count("pk", filter=placed & Q(place=1)),
        )
    )
