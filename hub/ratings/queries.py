from collections.abc import Collection

from hub.ratings.models import Rating


def ratings_on(track: str, player_ids: Collection[int]) -> dict[int, Rating]:
    """By player. One who has not raced the track has a new rating, which is not saved."""
    stored = {x.player_id: x for x in Rating.objects.filter(track=track, player__in=player_ids)}
    return {pk: stored.get(pk) or Rating(player_id=pk, track=track) for pk in player_ids}
