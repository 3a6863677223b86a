from typing import Any

from django.db.models import F

from hub.accounts.models import Player


def export_reports(player: Player) -> dict[str, Any]:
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
        "puzzles_previewed": list(player.previews.order_by("pk").values("game", "seen_at")),
        "board_files": list(player.board_files.order_by("pk").values("name", "credit", "sent_at")),
    }


def hand_over_reports(guest: Player, account: Player) -> None:
    guest.reports.update(player=account)
