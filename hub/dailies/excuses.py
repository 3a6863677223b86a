"""Days that end no streak: those that staff have excused, and those whose Daily was voided."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.db.models import Q, Value
from django.dispatch import receiver

from hub import catalog
from hub.accounts.models import Player
from hub.accounts.signals import data_requested, guest_merged
from hub.dailies.models import Daily, Excuse

EVERY_TRACK = ""


def forgiven_days(player_id: int) -> defaultdict[str, set[date]]:
    """By track."""
    voided = Daily.objects.filter(voided_at__isnull=False).values_list("date", "track")
    excuses = Excuse.objects.filter(Q(player=player_id) | Q(player=None))
    forgiven = defaultdict(set)
    for day, track in voided.union(excuses.values_list("date", Value(EVERY_TRACK)), all=True):
        for key in [track] if track else catalog.daily_tracks():
            forgiven[key].add(day)
    return forgiven


@receiver(guest_merged)
def hand_over_excuses(guest: Player, account: Player, **_: Any) -> None:
    guest.excuses.exclude(date__in=account.excuses.values("date")).update(player=account)


@receiver(data_requested)
def export_excuses(player: Player, **_: Any) -> dict[str, Any]:
    return {"excused_days": list(player.excuses.order_by("date").values_list("date", flat=True))}
