"""How a lane gets its result. The race ends with its last lane, or at its time limit."""

from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from hub import catalog
from hub.attempts.ending import abandon
from hub.attempts.models import Attempt, Outcome
from hub.attempts.signals import attempt_ended
from hub.clock import MILLISECOND
from hub.puzzles.models import Sighting
from hub.races.editing import editing
from hub.races.models import Lane, Race, Room, Seat, StopReason
from hub.races.standings import placed
from hub.races.timer import set_timer


@receiver(attempt_ended)
def record_finish(attempt: Attempt, **_: Any) -> None:
    if not attempt.audience or attempt.ended_at is None:
        return
    news: dict[str, Any] = {}
    with editing(Room.id_from_topic(attempt.audience), news) as room:
        lane = Lane.objects.select_related("race").get(attempt=attempt)
        # A move made just in time can be stored just after the race was settled.
        in_time = attempt.ended_at < lane.race.ends_at
        if in_time and lane.outcome in (Outcome.OPEN, Outcome.EXPIRED):
            lane.attempt = attempt
            outcome = _outcome_in_race(attempt)
            if outcome == Outcome.ABANDONED:
                lane.stop_reason = StopReason.WITHDRAWN
            if _close(lane.race, lane, outcome, attempt.ended_at):
                set_timer(room, attempt.ended_at)
            elif lane.race.daily_id is None and not lane.stop_reason:
                # That is all that changed, so those who have the room need not read it again.
                result = [str(lane.outcome), lane.finished_ms, lane.progress, lane.score]
                news["finish"] = [attempt.pk, *result]


def _outcome_in_race(attempt: Attempt) -> Outcome:
    """Staff who open a Daily at the desk in the middle of a race on it are out of the race."""
    looks = Sighting.objects.of(attempt.puzzle).filter(player=attempt.player_id)
    return Outcome.ABANDONED if not attempt.ranked and looks.exists() else Outcome(attempt.outcome)


def forfeit(
    room: Room, seat: Seat, now: datetime, reason: StopReason = StopReason.WITHDRAWN
) -> bool:
    """Take a racer out of the running. An attempt at a Daily stays theirs to finish."""
    race = room.race
    if race is None or now >= race.ends_at or not _can_be_judged(race):
        return False
    lane = race.lanes.select_related("attempt").filter(seat=seat, outcome=Outcome.OPEN).first()
    if lane:
        lane.stop_reason = reason
        _close_unfinished(race, lane, Outcome.ABANDONED, now)
        set_timer(room, max(now, race.starts_at))
    return lane is not None


def settle(room: Room, now: datetime) -> None:
    """Close the lanes of those who were still racing when the time ran out."""
    if (race := room.race) and now >= race.ends_at and _can_be_judged(race):
        for lane in race.lanes.select_related("attempt").filter(outcome=Outcome.OPEN):
            _close_unfinished(race, lane, Outcome.EXPIRED, now)
        set_timer(room, now)


def _can_be_judged(race: Race) -> bool:
    return race.track in catalog.race_tracks()


def _close_unfinished(race: Race, lane: Lane, outcome: Outcome, now: datetime) -> None:
    _close(race, lane, outcome, min(now, race.ends_at))
    if race.daily_id is None and lane.attempt_id:
        transaction.on_commit(partial(abandon, lane.attempt_id, now))


def _close(race: Race, lane: Lane, outcome: Outcome, at: datetime) -> bool:
    """Return whether this ended the race."""
    lane.outcome = outcome
    lane.finished_ms = max(0, (at - race.starts_at) // MILLISECOND)
    if lane.attempt:
        lane.progress, lane.score = lane.attempt.progress, lane.attempt.score
        lane.log_length = lane.attempt.log_length
    lane.save(
        update_fields=["outcome", "stop_reason", "finished_ms", "progress", "score", "log_length"]
    )
    if race.lanes.filter(outcome=Outcome.OPEN).exists():
        return False
    lanes = list(race.lanes.all())
    for place, each in placed(race, lanes):
        each.place = place
    Lane.objects.bulk_update(lanes, ["place"])
    last_ms = max(each.finished_ms for each in lanes)
    race.ends_at = min(race.ends_at, race.starts_at + last_ms * MILLISECOND)
    race.save(update_fields=["ends_at"])
    return True
