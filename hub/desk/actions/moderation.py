"""A moderator's rulings. Each is one transaction with its entry in the history."""

from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub import clock
from hub.accounts.models import BarredName, Player
from hub.accounts.names import name_key
from hub.accounts.session_watcher import announce_ended_sessions
from hub.attempts.actions import lock_attempt
from hub.attempts.models import Attempt, Outcome
from hub.dailies.models import Excuse
from hub.desk import queries
from hub.desk.actions import staff
from hub.desk.queries import player_name, result_title
from hub.moderation.models import Flag
from hub.puzzles.models import StaffPreview
from hub.races.actions.locks import changing_room, seats_in_lock_order
from hub.races.actions.seats import close_room, free_name, unseat
from hub.races.actions.start import set_timer
from hub.races.models import Room, Seat, SeatStatus
from leaderboards.actions import rulings


class Refused(Exception):
    """Nothing was done. The message tells the moderator why."""


def require_impartial(moderator: Player, player: Player | None) -> None:
    """The owner is exempt, since a small site has nobody else to ask."""
    if player == moderator and not moderator.is_superuser:
        raise Refused(_("Another moderator must decide about you."))


def may_rename(moderator: Player, player: Player) -> bool:
    return moderator.is_superuser or not (player.is_staff or player.is_superuser)


def may_ban(moderator: Player, player: Player) -> bool:
    return may_rename(moderator, player) and not player.is_superuser


@transaction.atomic
def give_up_rank(moderator: Player, attempt: Attempt) -> None:
    if queries.is_at_stake(moderator, attempt.puzzle, clock.now()):
        StaffPreview.objects.note(moderator.pk, attempt.puzzle.game, attempt.puzzle.fingerprint)
        _record_ruling(moderator, attempt, _("Gave up their own rank to watch"), "")


def look_at_quick_run(moderator: Player, attempt: Attempt) -> bool:
    """Say whether they may. If so, no quick match will give them its board."""
    puzzle = attempt.puzzle
    if not puzzle.is_secret(clock.now()):
        return True
    StaffPreview.objects.note(moderator.pk, puzzle.game, puzzle.fingerprint)
    return not moderator.attempts.filter(puzzle=puzzle, outcome=Outcome.OPEN).exists()


@transaction.atomic
def dismiss_flag(moderator: Player, attempt: Attempt, reason: str) -> None:
    if _lock_result(moderator, attempt).held_at:
        raise Refused(_("This result is out of the ranks. Restore it, or remove it."))
    if not _settle(attempt, was_dismissed=True):
        raise Refused(_("This result has no flag waiting. Someone may have got here first."))
    _record_ruling(moderator, attempt, _("Dismissed a flag"), reason)


@transaction.atomic
def remove_result(moderator: Player, attempt: Attempt, reason: str) -> None:
    if _lock_result(moderator, attempt).removed_at:
        raise Refused(_("This result has already been removed."))
    rulings.remove_result(attempt)
    _settle(attempt)
    Flag.objects.filter(attempt=attempt).update(was_dismissed=False)
    _record_ruling(moderator, attempt, _("Removed a result"), reason)


@transaction.atomic
def restore_result(moderator: Player, attempt: Attempt, reason: str) -> None:
    locked = _lock_result(moderator, attempt)
    if not (locked.removed_at or locked.held_at):
        raise Refused(_("This result is not removed."))
    rulings.restore_result(attempt)
    _settle(attempt)
    _record_ruling(moderator, attempt, _("Restored a result"), reason)


def _lock_result(moderator: Player, attempt: Attempt) -> Attempt:
    locked = lock_attempt(attempt.pk)
    if locked is None:
        raise Refused(_("This result has been deleted."))
    require_impartial(moderator, locked.player)
    return locked


def _settle(attempt: Attempt, *, was_dismissed: bool = False) -> bool:
    flags = Flag.objects.filter(attempt=attempt, settled_at=None)
    return bool(flags.update(settled_at=clock.now(), was_dismissed=was_dismissed))


def _record_ruling(moderator: Player, attempt: Attempt, what: str, why: str) -> None:
    label = f"{player_name(attempt.player)}: {result_title(attempt)}"
    staff.record(moderator, attempt, what, why, label)


@transaction.atomic
def rename(moderator: Player, player: Player, name: str, reason: str) -> None:
    """Change a player's name in every room and, for an account, its username."""
    player = _lock_player(player)
    if not may_rename(moderator, player):
        raise Refused(_("Only the site’s owner can rename staff."))
    for seat in seats_in_lock_order(player):
        with changing_room(seat.room_id) as room:
            seat.name = free_name(room, seat, name, insist=False)
            seat.save(update_fields=["name"])
    staff.record(moderator, player, _("Renamed"), reason, f"{player_name(player)} → {name}")
    if not player.is_guest:
        _change_username(player, name)


def _change_username(player: Player, name: str) -> None:
    BarredName.objects.update_or_create({"player": player}, name_key=player.name_key)
    BarredName.objects.filter(name_key=name_key(name)).delete()
    player.username = name
    try:
        player.save(update_fields=["username"])
    except IntegrityError as error:
        raise Refused(_("Someone has just taken that name.")) from error


@transaction.atomic
def ban(moderator: Player, player: Player, reason: str) -> None:
    player = _lock_for_ban(moderator, player)
    if player.is_banned:
        raise Refused(_("This player is already banned."))
    # This locks their attempts too, so no result that is being stored can miss the ban.
    seats = seats_in_lock_order(player)
    player.is_active, player.session_epoch = False, F("session_epoch") + 1
    player.save(update_fields=["is_active", "session_epoch"])
    announce_ended_sessions()
    for seat in seats:
        if seat.status in Seat.TAKEN:
            with changing_room(seat.room_id) as room:
                unseat(room, seat, SeatStatus.LEFT, clock.now())
                set_timer(room, clock.now())
    rulings.relist(player)  # Rooms are locked before daily records.
    staff.record(moderator, player, _("Banned"), reason, player_name(player))


@transaction.atomic
def unban(moderator: Player, player: Player, reason: str) -> None:
    player = _lock_for_ban(moderator, player)
    if not player.is_banned:
        raise Refused(_("This player is not banned."))
    player.is_active = True
    player.save(update_fields=["is_active"])
    rulings.relist(player)
    staff.record(moderator, player, _("Lifted a ban"), reason, player_name(player))


def _lock_for_ban(moderator: Player, player: Player) -> Player:
    player = _lock_player(player)
    if player.is_superuser:
        raise Refused(_("An owner of the site cannot be banned."))
    if not may_ban(moderator, player):
        raise Refused(_("Only the site’s owner can ban staff, or lift their ban."))
    return player


def _lock_player(player: Player) -> Player:
    locked = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if locked is None:
        raise Refused(_("This player has gone: they signed up, or deleted their account."))
    return locked


@transaction.atomic
def close(moderator: Player, room: Room, reason: str) -> None:
    if not Room.objects.select_for_update(no_key=True).filter(pk=room.pk, closed_at=None).exists():
        raise Refused(_("This room has already closed."))
    staff.record(moderator, room, _("Closed a room"), reason)
    close_room(room.pk, clock.now())


@transaction.atomic
def excuse_day(moderator: Player, player: Player | None, day: date, reason: str) -> None:
    require_impartial(moderator, player)
    if Excuse.objects.filter(date=day, player=player).exists():
        raise Refused(_("That day is already excused."))
    what = _("Excused %(day)s") % {"day": date_format(day)}
    _record_excuse(moderator, rulings.excuse(day, player), what, reason)


@transaction.atomic
def withdraw_excuse(moderator: Player, excuse: Excuse, reason: str) -> None:
    what = _("Withdrew the excuse for %(day)s") % {"day": date_format(excuse.date)}
    _record_excuse(moderator, excuse, what, reason)
    rulings.withdraw_excuse(excuse)


def _record_excuse(moderator: Player, excuse: Excuse, what: str, why: str) -> None:
    """One player's excuse is filed under that player, to be seen on their page."""
    label = player_name(excuse.player) if excuse.player else _("Everyone")
    staff.record(moderator, excuse.player or excuse, what, why, label)
