"""Finding results, and ruling on them."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub import catalog, clock
from hub.accounts.models import Player
from hub.attempts.actions import lock_attempt
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.dailies.models import Daily
from hub.desk import history, sightings
from hub.desk.moderation.models import Flag
from hub.desk.moderation.players import name_of
from hub.desk.moderation.powers import Refused, require_impartial
from hub.freeplay.queries import track_of
from hub.puzzles.models import StaffPreview
from leaderboards.actions import rulings


def every_result() -> QuerySet[Attempt]:
    """Ended Dailies, and free runs with a score: all that leaderboards and streaks rest on."""
    counted = Attempt.objects.filter(Q(mode=Mode.DAILY) | Q(mode=Mode.FREE, score__gt=0))
    return counted.exclude(outcome=Outcome.OPEN).select_related("player", "puzzle__daily", "flag")


def waiting() -> QuerySet[Attempt]:
    return every_result().filter(pk__in=Flag.objects.waiting().values("pk")).order_by("pk")


def daily_of(attempt: Attempt) -> Daily | None:
    return attempt.puzzle.daily if attempt.is_daily else None


def title_of(attempt: Attempt) -> str:
    if daily := daily_of(attempt):
        track = catalog.daily_tracks().get(daily.track)
        return f"{track.title if track else daily.track}, {date_format(daily.date)}"
    track = track_of(attempt.puzzle)
    return track.title if track else attempt.puzzle.game


@transaction.atomic
def give_up_rank(moderator: Player, attempt: Attempt) -> None:
    if sightings.is_at_stake(moderator, attempt.puzzle, clock.now()):
        StaffPreview.objects.note(moderator.pk, attempt.puzzle.game, attempt.puzzle.fingerprint)
        _record(moderator, attempt, _("Gave up their own rank to watch"), "")


@transaction.atomic
def dismiss(moderator: Player, attempt: Attempt, reason: str) -> None:
    if _lock_for(moderator, attempt).held_at:
        raise Refused(_("This result is out of the ranks. Restore it, or remove it."))
    if not _settle(attempt, was_dismissed=True):
        raise Refused(_("This result has no flag waiting. Someone may have got here first."))
    _record(moderator, attempt, _("Dismissed a flag"), reason)


@transaction.atomic
def remove(moderator: Player, attempt: Attempt, reason: str) -> None:
    if _lock_for(moderator, attempt).removed_at:
        raise Refused(_("This result has already been removed."))
    rulings.remove_result(attempt)
    _settle(attempt)
    Flag.objects.filter(attempt=attempt).update(was_dismissed=False)
    _record(moderator, attempt, _("Removed a result"), reason)


@transaction.atomic
def restore(moderator: Player, attempt: Attempt, reason: str) -> None:
    locked = _lock_for(moderator, attempt)
    if not (locked.removed_at or locked.held_at):
        raise Refused(_("This result is not removed."))
    rulings.restore_result(attempt)
    _settle(attempt)
    _record(moderator, attempt, _("Restored a result"), reason)


def _lock_for(moderator: Player, attempt: Attempt) -> Attempt:
    locked = lock_attempt(attempt.pk)
    if locked is None:
        raise Refused(_("This result has been deleted."))
    require_impartial(moderator, locked.player)
    return locked


def _settle(attempt: Attempt, *, was_dismissed: bool = False) -> bool:
    flags = Flag.objects.filter(attempt=attempt, settled_at=None)
    return bool(flags.update(settled_at=clock.now(), was_dismissed=was_dismissed))


def _record(moderator: Player, attempt: Attempt, what: str, why: str) -> None:
    label = f"{name_of(attempt.player)}: {title_of(attempt)}"
    history.record(moderator, attempt, what, why, label)
