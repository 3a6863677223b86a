"""Writes the rows that leaderboards rank: a day's scores, period totals and best runs.

They use only a player's own results, never their rank, so a result changes one player's rows.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Set
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from hub import catalog, clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.catalog import GameTrack
from hub.dailies.models import Daily, DailyRecord
from hub.dailies.records import days_in, lock_records, record_days, rewrite_records
from hub.dailies.streaks import forgiven_days, longest_streak
from hub.dailies.summaries import WON, Day, Marks
from hub.freeplay.queries import track_of
from hub.prepared import prepared
from leaderboards.actions.upsert import upsert
from leaderboards.announcements import announce_change
from leaderboards.models import BestRun, PeriodTotal, Score
from leaderboards.queries.boards import week_of
from leaderboards.rankings import RankingRule, ranking_of
from leaderboards.seasons.actions import follow_result


def record_daily_result(attempt: Attempt) -> None:
    """Write the player's record, then the day's score, then their weekly and all-time totals."""
    if not attempt.is_daily or attempt.is_open:
        return
    [daily] = _daily_of(attempt.puzzle_id)
    if daily.track not in catalog.daily_tracks():
        return
    record = record_days(attempt.player_id, daily.track, {daily.date: attempt})
    write_score(attempt, daily)
    if not attempt.player.is_guest:
        record.player = attempt.player
        refresh_totals(record, [daily.date])
        follow_result(attempt.player_id, daily.date, clock.now())
        announce_change(daily.track)


def record_claimed_results(account: Player, attempts: Collection[Attempt]) -> None:
    """Write what a guest brings. A record and its totals cover every day, so each is done once."""
    ended = {each.puzzle_id: each for each in attempts if each.is_daily and not each.is_open}
    theirs = account.attempts.filter(mode=Mode.DAILY).values("puzzle")
    by_track: defaultdict[str, list[tuple[Attempt, Daily]]] = defaultdict(list)
    for daily in Daily.objects.filter(puzzle__in=theirs) if ended else ():
        if daily.puzzle_id in ended and daily.track in catalog.daily_tracks():
            by_track[daily.track].append((ended[daily.puzzle_id], daily))
    for track, results in by_track.items():
        days = {daily.date: attempt for attempt, daily in results}
        record = record_days(account.pk, track, days)
        for attempt, daily in results:
            write_score(attempt, daily)
        record.player = account
        refresh_totals(record, days)
        announce_change(track)
    for attempt in attempts:
        record_best_run(attempt)


@prepared
def _daily_of(puzzle_id: int) -> QuerySet[Daily]:
    return Daily.objects.filter(puzzle=puzzle_id)


@prepared
def _voided_dates(track: str) -> QuerySet[Daily, tuple[date]]:
    return Daily.objects.filter(track=track, voided_at__isnull=False).values_list("date")


def write_score(attempt: Attempt, daily: Daily) -> None:
    sort_key = ranking_of(daily.game_track).sort_key(attempt)
    if sort_key is None or attempt.ended_at is None or attempt.removed_at or daily.voided_at:
        return
    score = Score(
        attempt_id=attempt.pk,
        daily_id=daily.pk,
        player_id=attempt.player_id,
        listed=attempt.is_in_ranks and attempt.player.may_be_listed,
        sort_key=sort_key,
        elapsed_ms=attempt.elapsed_ms,
        away_ms=attempt.counted_away_ms,
        capped_ms=attempt.limit_ms if attempt.is_capped else None,
        points=attempt.score,
        pauses=attempt.pauses,
        finished_at=attempt.ended_at,
    )
    upsert([score], unique=("attempt_id",))


def refresh_totals(record: DailyRecord, dates: Collection[date] | None = None) -> None:
    """Work out afresh all time, the streak and the weeks that hold `dates` (by default, all).

    The caller has locked the record, so two refreshes cannot cross.
    """
    player, track = record.player, catalog.daily_tracks().get(record.track)
    if player.is_guest or track is None:
        return
    days, ranking = days_in(record), ranking_of(track)
    withdrawn = {on for (on,) in _voided_dates(track.key)}
    ranked = {on: day for on, day in days.items() if day.ranked and on not in withdrawn}
    counted = {on: day for on, day in ranked.items() if ranking.counts(day)}
    periods = {PeriodTotal.ALL_TIME: list(counted.values())}
    for monday in {on.toordinal() - on.weekday() for on in dates or days}:
        week = [date.fromordinal(monday + offset) for offset in range(7)]
        periods[week_of(week[0])] = [counted[on] for on in week if on in counted]
    rows = [_total(period, found, ranking) for period, found in periods.items() if found]
    if won := {on: day for on, day in days.items() if day.outcome == WON}:
        rows.append(_streak(won, forgiven_days(player.pk)[track.key]))
    for row in rows:
        row.player_id, row.track, row.listed = player.pk, track.key, player.may_be_listed
    upsert(rows, unique=("player_id", "track", "period"))
    if emptied := {*periods, PeriodTotal.STREAKS} - {row.period for row in rows}:
        PeriodTotal.objects.filter(player=player, track=track.key, period__in=emptied).delete()


def _total(period: str, days: Collection[Day], ranking: RankingRule) -> PeriodTotal:
    won, points = sum(day.outcome == WON for day in days), sum(day.score for day in days)
    tenths = sum(day.ranking_ms // 100 for day in days)
    return PeriodTotal(
        period=period,
        sort_key=ranking.total_key(days),
        days=won,
        elapsed_ms=tenths * 100,
        points=points,
        finished_at=max(day.ended_at for day in days),
    )


def _streak(won: Mapping[date, Day], forgiven: Set[date]) -> PeriodTotal:
    best = longest_streak(Marks.of(dict.fromkeys(won, True)), forgiven)
    latest = max(day.ended_at for day in won.values())
    return PeriodTotal(
        period=PeriodTotal.STREAKS,
        sort_key=-best,
        days=best,
        elapsed_ms=0,
        points=0,
        finished_at=latest,
    )


def record_best_run(attempt: Attempt) -> None:
    if attempt.mode != Mode.FREE or attempt.is_open or not attempt.score:
        return
    if attempt.removed_at or attempt.held_at:
        return
    track = track_of(attempt.puzzle)
    if track is None or track.by_time:
        return
    BestRun.objects.filter(attempt=attempt).exclude(player=attempt.player_id).delete()
    _set_apart(BestRun.objects.filter(player=attempt.player), track)
    key = BestRun.key_for(track, attempt.puzzle.rules_version)
    whose: dict[str, Any] = {"track": key, "player": attempt.player}
    if not BestRun.objects.filter(**whose, points__gte=attempt.score).exists():
        run = {
            "attempt": attempt,
            "listed": attempt.player.may_be_listed,
            "sort_key": -attempt.score,
            "points": attempt.score,
            "finished_at": attempt.ended_at,
        }
        BestRun.objects.update_or_create(run, **whose)
        announce_change(track.key)


def set_earlier_runs_apart() -> None:
    """Make sure that no table of best runs holds one from before its track last changed."""
    for track in catalog.free_tracks().values():
        _set_apart(BestRun.objects.all(), track)


def _set_apart(runs: QuerySet[BestRun], track: GameTrack) -> None:
    if track.since_version > 1:
        earlier = runs.filter(attempt__puzzle__rules_version__lt=track.since_version)
        if earlier.filter(track=track.key).update(track=BestRun.key_for(track, rules_version=1)):
            announce_change(track.key)


def choose_best_runs(player: Player) -> None:
    """Look through all of a player's runs again, as one has been removed or restored."""
    BestRun.objects.filter(player=player).delete()
    runs = player.attempts.filter(mode=Mode.FREE, score__gt=0).select_related("puzzle")
    for run in runs.order_by("pk"):
        record_best_run(run)
    announce_change()


@transaction.atomic
def rebuild(player: Player) -> None:
    """Throw away all that is derived from a player's attempts, and work it out from them again."""
    lock_records(player)
    # The player is read again too: they may have been banned since a long rebuild began.
    theirs = Attempt.objects.filter(player=player).select_related("player", "puzzle__daily")
    attempts = theirs.order_by("pk").defer("puzzle__spec", "puzzle__line", "puzzle__facts")
    records = rewrite_records(player, attempts)
    for model in (Score, BestRun, PeriodTotal):
        model._default_manager.filter(player=player).delete()
    for attempt in attempts:
        if not attempt.is_daily:
            record_best_run(attempt)
        elif attempt.puzzle.daily.track in catalog.daily_tracks():
            write_score(attempt, attempt.puzzle.daily)
    for record in records:
        refresh_totals(record)
