from collections.abc import Collection

from hub.ratings.models import Rating

Key = tuple[int, str]
"""A player's id and a track."""


def lock_ratings(keys: Collection[Key]) -> dict[Key, Rating]:
    """Lock their players' ratings, first making any of these that are missing."""
    if not keys:
        return {}
    wanted = [Rating(player_id=player, track=track) for player, track in sorted(keys)]
    Rating.objects.bulk_create(wanted, ignore_conflicts=True)
    return {(x.player_id, x.track): x for x in lock_ratings_of(*{player for player, _ in keys})}


def lock_ratings_of(*player_ids: int) -> list[Rating]:
    """Holding a rating is the right to write the lanes that it rests on."""
    return list(Rating.objects.select_for_update().filter(player__in=player_ids).order_by("pk"))
