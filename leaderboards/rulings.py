"""What staff may rule. Each ruling is stored beside the attempts; ranks and streaks follow it."""

from datetime import date, datetime

from django.db import transaction

from hub import clock
from hub.accounts.models import Player
from hub.attempts.locking import lock_attempt
from hub.attempts.models import Attempt, Mode
from hub.dailies.logbooks import lock_logbooks, log_result
from hub.dailies.models import Daily, Excuse
from leaderboards.best_runs import choose_best_runs
from leaderboards.live import announce_change
from leaderboards.models import BestRun, Score, Standing
from leaderboards.recounts import recount_everyone, recount_player


@transaction.atomic
def void(daily: Daily) -> None:
    """Withdraw a Daily's ranking. A win on it still adds to a streak; nothing on it ends one."""
    if Daily.objects.filter(pk=daily.pk, voided_at=None).update(voided_at=clock.now()):
        daily.scores.all().delete()
        recount_everyone(daily.date)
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
    lock_logbooks(player)
    in_ranks = Score.objects.filter(player=player, attempt__ranked=True, attempt__held_at=None)
    in_ranks.update(listed=player.may_be_listed)
    BestRun.objects.filter(player=player).update(listed=player.may_be_listed)
    Standing.objects.filter(player=player).update(listed=player.may_be_listed)
    announce_change()


@transaction.atomic
def _rule_on(attempt: Attempt, removed_at: datetime | None) -> None:
    lock_logbooks(attempt.player)  # And every attempt, so that two rulings choose one best run.
    locked = lock_attempt(attempt.pk)
    if locked is None or locked.is_open:
        raise ValueError("only an attempt that has ended has a result")
    attempt.removed_at = locked.removed_at = removed_at
    attempt.held_at = locked.held_at = None  # Either ruling is the look that it was waiting for.
    locked.save(update_fields=["removed_at", "held_at"])
    Score.objects.filter(attempt=locked).delete()
    log_result(locked)
    if locked.mode == Mode.FREE:
        choose_best_runs(locked.player)


def _follow(changed: Excuse) -> None:
    if changed.player:
        recount_player(changed.player, changed.date)
    else:
        recount_everyone(changed.date)
