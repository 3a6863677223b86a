"""What follows in races when staff remove a quick match's run, or restore it."""

from django.db import transaction
from django.db.models import Q

from hub import catalog
from hub.attempts.models import Attempt, Outcome
from hub.races.actions.finish import award_places
from hub.races.actions.locks import changing_lanes
from hub.races.actions.ratings import changing_results
from hub.races.models import Ghost, Lane, Race


@transaction.atomic
def follow_ruling(attempt: Attempt) -> None:
    """Place and rate again everyone who raced a locked attempt, live or as a recording."""
    lanes, ghosts = Lane.objects.filter(attempt=attempt), Ghost.objects.filter(attempt=attempt)
    met = Q(pk__in=lanes.values("race")) | Q(pk__in=ghosts.values("race"))
    races = list(
        Race.objects.filter(met, puzzle=attempt.puzzle_id, track__in=catalog.race_tracks())
    )
    if not races:
        return
    with changing_lanes({race.room_id for race in races}), changing_results(races):
        is_disqualified = attempt.removed_at is not None
        lanes.update(is_disqualified=is_disqualified)
        ghosts.filter(race__in=races).update(is_disqualified=is_disqualified)
        for race in races:
            if not race.lanes.filter(outcome=Outcome.OPEN).exists():
                award_places(race)
