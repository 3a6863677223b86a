"""What staff may rule. Each ruling is stored beside the attempts; ranks and streaks follow it.

A ruling on a day touches every player. A large site has too many to recount in a request, so the
first few are done there and a stored `Recount` has a worker go through them all.
"""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from hub import clock
from hub.accounts.models import Player
from hub.attempts.actions import lock_attempt
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.dailies.models import Daily, DailyRecord, Excuse
from hub.dailies.records import lock_records
from hub.pacing import then_rest
from hub.races.actions.rulings import follow_ruling
from leaderboards.actions.scores import choose_best_runs, record_daily_result, refresh_totals
from leaderboards.announcements import announce_change
from leaderboards.models import BestRun, PeriodTotal, Recount, Score
from leaderboards.seasons import actions as seasons


@transaction.atomic
def void(daily: Daily) -> None:
    """Withdraw a Daily's ranking. A win on it still adds to a streak; nothing on it ends one."""
    if Daily.objects.filter(pk=daily.pk, voided_at=None).update(voided_at=clock.now()):
        _delete_voided_scores(daily.date)
        recount_everyone(daily.date)
        seasons.follow_void(daily.date)
    daily.refresh_from_db(fields=["voided_at"])


def remove_result(attempt: Attempt) -> None:
    """Count an ended attempt as a miss, and take it off every leaderboard."""
    _rule_on(attempt, removed_at=clock.now())


def restore_result(attempt: Attempt) -> None:
    _rule_on(attempt, removed_at=None)


@transaction.atomic
def excuse(day: date, player: Player | None = None) -> Excuse:
    """Keep a day from ending the streaks of one player or, by default, of all."""
    given, is_new = Excuse.objects.get_or_create(date=day, player=player)
    if is_new:
        _follow(given)
    return given


@transaction.atomic
def withdraw_excuse(given: Excuse) -> None:
    Excuse.objects.filter(pk=given.pk).delete()
    _follow(given)


@transaction.atomic
def relist(player: Player) -> None:
    """Take a player off the leaderboards after a ban, or put them back after its end."""
    lock_records(player)
    in_ranks = Score.objects.filter(player=player, attempt__ranked=True, attempt__held_at=None)
    in_ranks.update(listed=player.may_be_listed)
    BestRun.objects.filter(player=player).update(listed=player.may_be_listed)
    PeriodTotal.objects.filter(player=player).update(listed=player.may_be_listed)
    seasons.recount_seasons_of(player.pk)
    announce_change()


@transaction.atomic
def _rule_on(attempt: Attempt, removed_at: datetime | None) -> None:
    if not attempt.is_quick:  # Its rooms would have to be locked first, and it has no record.
        lock_records(attempt.player)  # And every attempt, so that two rulings choose one best run.
    locked = lock_attempt(attempt.pk)
    if locked is None or locked.is_open:
        raise ValueError("only an attempt that has ended has a result")
    attempt.removed_at = locked.removed_at = removed_at
    attempt.held_at = locked.held_at = None  # Either ruling is the look that it was waiting for.
    locked.save(update_fields=["removed_at", "held_at"])
    Score.objects.filter(attempt=locked).delete()
    record_daily_result(locked)
    if locked.mode == Mode.FREE:
        choose_best_runs(locked.player)
    elif locked.is_quick:
        follow_ruling(locked)
    elif locked.mode == Mode.RACE:  # It may have been a round of a circle's race night.
        seasons.recount_seasons_of(locked.player_id)


def _follow(changed: Excuse) -> None:
    if changed.player:
        recount_player(changed.player, changed.date)
    else:
        recount_everyone(changed.date)


BATCH = 100
SETTLING = timedelta(seconds=20)
"""Longer than any transaction that began before the ruling, and so stored a result without it."""
SCORES_AT_A_TIME = 1000


def recount_player(player: Player, day: date) -> None:
    for record in lock_records(player):
        refresh_totals(record, [day])
    announce_change()


def recount_everyone(day: date) -> None:
    Recount.objects.create(date=day, due_at=clock.now() + SETTLING)
    for record in _locked(skip_locked=True)[:BATCH]:
        refresh_totals(record, [day])
    announce_change()


def finish_recounts() -> None:
    for recount in Recount.objects.filter(due_at__lte=clock.now()).order_by("pk"):
        _repeat(partial(_delete_voided_scores, recount.date))
        _repeat(partial(_advance, recount.pk))
        announce_change()


def _repeat(step: Callable[[], bool]) -> None:
    has_more = True
    while has_more:
        with then_rest():
            has_more = step()


def _delete_voided_scores(day: date) -> bool:
    """Delete some, and say whether there were any. No page shows those that are left."""
    voided = Score.objects.filter(daily__date=day, daily__voided_at__isnull=False)
    deleted, _ = Score.objects.filter(pk__in=voided.values("pk")[:SCORES_AT_A_TIME]).delete()
    return deleted > 0


@transaction.atomic
def _advance(recount_id: int) -> bool:
    """Do one more record. A worker that dies loses nothing, and two share the work."""
    recount = Recount.objects.select_for_update().filter(pk=recount_id).first()
    if recount is None:
        return False
    record = _locked().filter(pk__gt=recount.last_record).first()
    if record is None:
        recount.delete()
        return False
    refresh_totals(record, [recount.date])
    recount.last_record = record.pk
    recount.save(update_fields=["last_record"])
    return True


def _locked(*, skip_locked: bool = False) -> QuerySet[DailyRecord]:
    records = DailyRecord.objects.select_for_update(
        of=["self"], no_key=True, skip_locked=skip_locked
    )
    # No `select_related`: the player must be read once the lock is held, or a ban can be missed.
    return records.filter(player__is_guest=False).order_by("pk")


def follow_excuses(account: Player) -> None:
    """Recount after a merge: an excuse that came from the guest holds on every track."""
    if excuse := account.excuses.last():
        recount_player(account, excuse.date)
