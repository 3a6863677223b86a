"""Taking one's data away, and deleting it."""

from typing import Any, cast

from django.db import transaction

from hub.accounts import addresses
from hub.accounts.models import Player
from hub.accounts.signals import data_requested, player_leaving


def export(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": 1,
        "account": {
            "username": None if player.is_guest else player.username,
            "emails": addresses.all_of(player),
            "unsent_mail": list(
                player.outgoing_mail.values("kind", "address", "about", "queued_at", "fault")
            ),
            "network_digests": player.known_networks,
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
