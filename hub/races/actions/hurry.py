"""The host's "finish in 30 s"."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction

from hub.attempts.actions import close_sooner
from hub.races.models import Race

LAST_CALL = timedelta(seconds=30)


def hurry(race: Race, now: datetime) -> None:
    """Bring forward the time limit of a race whose room is locked. It is never put back."""
    ends_at = max(now, race.starts_at) + LAST_CALL
    if ends_at >= race.ends_at:
        return
    race.ends_at, race.is_hurried = ends_at, True
    race.save(update_fields=["ends_at", "is_hurried"])
    if race.daily_id is None:  # An attempt at a Daily outlasts its race.
        attempt_ids = list(race.lanes.exclude(attempt=None).values_list("attempt", flat=True))
        transaction.on_commit(partial(close_sooner, attempt_ids, ends_at))
