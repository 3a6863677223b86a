"""Whom a moderator may act on."""

from django.utils.translation import gettext as _

from hub.accounts.models import Player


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
