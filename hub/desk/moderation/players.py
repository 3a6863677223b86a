"""Finding, renaming and banning players."""

from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from hub import clock
from hub.accounts.models import BarredName, Player
from hub.accounts.names import name_key
from hub.accounts.session_watcher import announce_ended_sessions
from hub.desk import history
from hub.desk.moderation.powers import Refused, may_ban, may_rename
from hub.races.actions.locks import changing_room, seats_in_lock_order
from hub.races.actions.races import set_timer
from hub.races.actions.seats import free_name, unseat
from hub.races.models import Seat, SeatStatus
from leaderboards.actions import rulings


def name_of(player: Player) -> str:
    """Staff must be able to tell guests apart."""
    return _("Guest %(number)d") % {"number": player.pk} if player.is_guest else player.username


def everyone() -> QuerySet[Player]:
    return Player.objects.exclude(username=history.FORMER_STAFF).order_by("-pk")


def search(text: str) -> QuerySet[Player]:
    """Match part of a username or of a name taken in a room, or a guest's number."""
    seated = Seat.objects.filter(name__icontains=text).values("player")
    matches = Q(is_guest=False, name_key__contains=name_key(text)) | Q(pk__in=seated)
    if (number := text.rpartition(" ")[2]).isdecimal():
        matches |= Q(is_guest=True, pk=int(number))
    return everyone().filter(matches)


@transaction.atomic
def rename(moderator: Player, player: Player, name: str, reason: str) -> None:
    """Change a player's name in every room and, for an account, its username."""
    player = _lock(player)
    if not may_rename(moderator, player):
        raise Refused(_("Only the site’s owner can rename staff."))
    for seat in seats_in_lock_order(player):
        with changing_room(seat.room_id) as room:
            seat.name = free_name(room, seat, name, insist=False)
            seat.save(update_fields=["name"])
    history.record(moderator, player, _("Renamed"), reason, f"{name_of(player)} → {name}")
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
    rulings.relist(player)
    for seat in seats:
        if seat.status in Seat.TAKEN:
            with changing_room(seat.room_id) as room:
                unseat(room, seat, SeatStatus.LEFT, clock.now())
                set_timer(room, clock.now())
    history.record(moderator, player, _("Banned"), reason, name_of(player))


@transaction.atomic
def unban(moderator: Player, player: Player, reason: str) -> None:
    player = _lock_for_ban(moderator, player)
    if not player.is_banned:
        raise Refused(_("This player is not banned."))
    player.is_active = True
    player.save(update_fields=["is_active"])
    rulings.relist(player)
    history.record(moderator, player, _("Lifted a ban"), reason, name_of(player))


def _lock_for_ban(moderator: Player, player: Player) -> Player:
    player = _lock(player)
    if player.is_superuser:
        raise Refused(_("An owner of the site cannot be banned."))
    if not may_ban(moderator, player):
        raise Refused(_("Only the site’s owner can ban staff, or lift their ban."))
    return player


def _lock(player: Player) -> Player:
    locked = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if locked is None:
        raise Refused(_("This player has gone: they signed up, or deleted their account."))
    return locked
