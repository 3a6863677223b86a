from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.prepared import prepared
from hub.ratings.models import Rating


def ratings_on(track: str, player_ids: Collection[int]) -> dict[int, Rating]:
    """By player. One who has not raced the track has a new rating, which is not saved."""
    stored = {x.player_id: x for x in Rating.objects.filter(track=track, player__in=player_ids)}
    return {pk: stored.get(pk) or Rating(player_id=pk, track=track) for pk in player_ids}


def ratings_of(player: Player | None) -> dict[str, Rating]:
    """By track, in the catalog's order, for the tracks on which they have been rated."""
    stored = {each.track: each for each in _rated(player)} if player else {}
    return {key: stored[key] for key in catalog.race_tracks() if key in stored}


@prepared
def _rated(player: Player) -> QuerySet[Rating]:
    return Rating.objects.filter(player=player, last_lane__gt=0)


def export_ratings(player: Player) -> dict[str, Any]:
    theirs = Rating.objects.filter(player=player).order_by("pk")
    return {"ratings": list(theirs.values("track", "mu", "sigma", "races"))}
