"""Taking one's data away, and deleting it."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from django.db import transaction

from hub.accounts.models import Player
from hub.accounts.signals import data_requested, player_leaving


def export(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": 1,
        "account": {
            "username": None if player.is_guest else player.username,
            "emails": sorted({player.email, *_other_emails(player)} - {""}),
            "joined_at": player.date_joined,
            "last_signed_in_at": player.last_login,
            "preferences": player.preferences,
        },
    }
    for _, part in data_requested.send(Player, player=player):
        data.update(cast(dict[str, Any], part))
    return data


@transaction.atomic
def delete(player: Player) -> None:
    player_leaving.send(Player, player=player)
    player.delete()


def _other_emails(player: Player) -> list[str]:
    return list(EmailAddress.objects.filter(user=player).values_list("email", flat=True))
