"""Weekly and all-time standings, and longest streaks, kept up to date for each account.

The rule uses only a player's own results, never their rank, so a result changes one player's rows.
"""

from collections.abc import Collection, Mapping, Set
from datetime import date

from hub import catalog
from hub.dailies.excuses import forgiven_days
from hub.dailies.logbooks import Day, days_in
from hub.dailies.models import Daily, Logbook
from hub.dailies.streaks import WON, longest_run
from hub.protocol import Ranking
from leaderboards.models import Standing

A_DAY_WON = 10**12
"""Worth more than any total of tenths of a second."""


def week_of(day: date) -> str:
    return f"{day:%G-W%V}"


def refresh_standings(logbook: Logbook, dates: Collection[date] | None = None) -> None:
    """Work out afresh all time, the streak and the weeks that hold `dates` (by default, all).

    The caller has locked the logbook, so two refreshes cannot cross.
    """
    player, track = logbook.player, catalog.daily_tracks().get(logbook.track)
    if player.is_guest or track is None:
        return
    days, ranking = days_in(logbook), track.track.ranking
    voided = Daily.objects.filter(track=track.key, voided_at__isnull=False)
    withdrawn = set(voided.values_list("date", flat=True))
    counted = {on: day for on, day in days.items() if _counts(day, ranking) and on not in withdrawn}
    periods = {Standing.ALL_TIME: list(counted.values())}
    for monday in {on.toordinal() - on.weekday() for on in dates or days}:
        week = [date.fromordinal(monday + offset) for offset in range(7)]
        periods[week_of(week[0])] = [counted[on] for on in week if on in counted]
    rows = [_total(period, found, ranking) for period, found in periods.items() if found]
    if won := {on: day for on, day in days.items() if day.outcome == WON}:
        rows.append(_streak(won, forgiven_days(player.pk)[track.key]))
    for row in rows:
        row.player, row.track, row.listed = player, track.key, player.may_be_listed
    Standing.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "track", "period"],
        update_fields=["listed", "merit", "days", "elapsed_ms", "points", "finished_at"],
    )
    if emptied := {*periods, Standing.STREAKS} - {row.period for row in rows}:
        Standing.objects.filter(player=player, track=track.key, period__in=emptied).delete()


def _counts(day: Day, ranking: Ranking) -> bool:
    return day.ranked and (day.outcome == WON if ranking is Ranking.TIME else day.score > 0)


def _total(period: str, days: Collection[Day], ranking: Ranking) -> Standing:
    won, points = sum(day.outcome == WON for day in days), sum(day.score for day in days)
    tenths = sum(day.ranking_ms // 100 for day in days)
    return Standing(
        period=period,
        merit=tenths - won * A_DAY_WON if ranking is Ranking.TIME else -points,
        days=won,
        elapsed_ms=tenths * 100,
        points=points,
        finished_at=max(day.ended_at for day in days),
    )


def _streak(won: Mapping[date, Day], forgiven: Set[date]) -> Standing:
    best = longest_run(won.keys(), forgiven)
    latest = max(day.ended_at for day in won.values())
    return Standing(
        period=Standing.STREAKS, merit=-best, days=best, elapsed_ms=0, points=0, finished_at=latest
    )
