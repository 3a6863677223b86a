from typing import Any

from django.db.models import F
from django.dispatch import receiver

from hub.accounts.models import Player
from hub.accounts.signals import data_requested, guest_merged


@receiver(data_requested)
def export_reports(player: Player, **_: Any) -> dict[str, Any]:
    reports = player.reports.order_by("pk").values(
        "sent_at",
        "topic",
        "text",
        "is_mid_solve",
        game=F("puzzle__game"),
        daily=F("puzzle__daily__date"),
    )
    return {
        "reports": list(reports),
        "puzzles_previewed": list(player.sightings.order_by("pk").values("game", "seen_at")),
        "board_files": list(player.board_files.order_by("pk").values("name", "credit", "sent_at")),
    }


@receiver(guest_merged)
def hand_over_reports(guest: Player, account: Player, **_: Any) -> None:
    guest.reports.update(player=account)
