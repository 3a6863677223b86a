"""A player's rooms and races, for their download."""

from typing import Any

from django.db.models import F

from hub.accounts.models import Player
from hub.races.models import Lane
from hub.streaming import in_batches


def export_races(player: Player) -> dict[str, Any]:
    seats = player.seats.values("name", "status", "seen_at", code=F("room__code"))
    lanes = Lane.objects.filter(seat__player=player).values(
        *("attempt", "outcome", "stop_reason", "place", "rivals", "finished_ms", "score"),
        *("mu", "sigma", "rating_change", "as_guest", "exemption", "is_disqualified"),
        kind=F("race__kind"),
        track=F("race__track"),
        room=F("race__room__code"),
        number=F("race__number"),
        starts_at=F("race__starts_at"),
    )
    return {"rooms": in_batches(seats), "races": in_batches(lanes)}
