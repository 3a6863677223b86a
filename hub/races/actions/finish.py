"""Closing lanes and ending a race. It ends with its last lane, or at its time limit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from hub import catalog
from hub.attempts.actions import abandon
from hub.attempts.models import Attempt, Outcome
from hub.clock import MILLISECOND
from hub.prepared import prepared
from hub.puzzles.models import StaffPreview
from hub.races.actions.lanes import close_lane, save_lanes
from hub.races.actions.locks import changing_lanes, changing_room
from hub.races.actions.ratings import save_closed_lanes
from hub.races.models import Ghost, Lane, Race, Room, Seat, StopReason
from hub.races.queries import ghosts_in, lanes_in, placed


def record_finishes(attempts: Iterable[Attempt]) -> None:
    """Close the lanes of those that were in a race, in the same few queries however many."""
    raced = {each.pk: each for each in attempts if each.audience}
    if not raced:
        return
    with changing_lanes({Room.id_from_topic(each.audience) for each in raced.values()}) as news:
        finished: defaultdict[Race, list[Lane]] = defaultdict(list)
        for lane in _lanes_of(*raced):
            if _finish(lane, raced[lane.attempt_id or 0]):
                finished[lane.race].append(lane)
        save_closed_lanes([lane for lanes in finished.values() for lane in lanes])
        running = _still_running(finished)
        for race, lanes in finished.items():
            if race.pk not in running:
                last_ms = max(lane.finished_ms for lane in lanes)
                with changing_room(race.room_id) as room:
                    _end(room, race, race.starts_at + last_ms * MILLISECOND)
            elif not (race.daily_id or race.is_rated or any(x.stop_reason for x in lanes)):
                # That is all that changed, so those who have the room need not read it again.
                news[race.room_id]["finishes"] = [
                    [x.attempt_id, x.outcome, x.finished_ms, x.progress, x.score] for x in lanes
                ]


@prepared
def _lanes_of(*attempt_ids: int) -> QuerySet[Lane]:
    return Lane.objects.select_related("race").filter(attempt__pk__in=attempt_ids)


def _finish(lane: Lane, attempt: Attempt) -> bool:
    """Close the lane with its attempt's result, unless it is too late for that."""
    assert attempt.ended_at
    # A move made just in time can be stored just after the race was settled.
    if attempt.ended_at >= lane.race.ends_at or lane.outcome not in (Outcome.OPEN, Outcome.EXPIRED):
        return False
    lane.attempt = attempt
    outcome = _outcome_in_race(attempt)
    if outcome == Outcome.ABANDONED:
        lane.stop_reason = StopReason.WITHDRAWN
    close_lane(lane, outcome, attempt.ended_at)
    return True


def _outcome_in_race(attempt: Attempt) -> Outcome:
    """Staff who open a Daily at the desk in the middle of a race on it are out of the race."""
    if attempt.ranked:
        return Outcome(attempt.outcome)
    looks = StaffPreview.objects.of(attempt.puzzle).filter(player=attempt.player_id)
    return Outcome.ABANDONED if looks.exists() else Outcome(attempt.outcome)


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
        _close_unfinished(race, [lane], Outcome.ABANDONED, now)
        if not _still_running([race]):
            _end(room, race, max(now, race.starts_at))
    return lane is not None


def expire_lanes(room: Room, now: datetime) -> None:
    """Close the lanes of those who were still racing when the time ran out."""
    race = room.race
    if race is None or now < race.ends_at or not _can_be_judged(race):
        return
    if lanes := list(race.lanes.select_related("attempt").filter(outcome=Outcome.OPEN)):
        _close_unfinished(race, lanes, Outcome.EXPIRED, now)
        _end(room, race, now)


def _can_be_judged(race: Race) -> bool:
    return race.track in catalog.race_tracks()


def _close_unfinished(race: Race, lanes: Sequence[Lane], outcome: Outcome, now: datetime) -> None:
    for lane in lanes:
        close_lane(lane, outcome, min(now, race.ends_at))
        if race.daily_id is None and lane.attempt_id:
            transaction.on_commit(partial(abandon, lane.attempt_id, now))
    save_closed_lanes(lanes)


def _still_running(races: Iterable[Race]) -> set[int]:
    """The ids of those that have a lane open."""
    return {race_id for (race_id,) in _races_with_open_lanes(*races)}


@prepared
def _races_with_open_lanes(*races: Race) -> QuerySet[Lane, tuple[int]]:
    lanes = Lane.objects.filter(race__pk__in=races, outcome=Outcome.OPEN)
    return lanes.order_by().values_list("race").distinct()


def _end(room: Room, race: Race, now: datetime) -> None:
    """Every way in which a race ends comes through here, once its last lane has closed."""
    from hub import lifecycle  # It imports this module.

    lifecycle.race_ended(room, race, now)


def award_places(race: Race) -> None:
    lanes = lanes_in(race)
    runners: list[Lane | Ghost] = [*lanes, *ghosts_in(race)]
    for place, each in placed(race, runners):
        if isinstance(each, Lane):
            each.place = place
    save_lanes(lanes)


def stop_race_clock(race: Race) -> None:
    """Bring its end forward to its last lane's, which moves the room on to the results."""
    last_ms = max(lane.finished_ms for lane in lanes_in(race))
    race.ends_at = min(race.ends_at, race.starts_at + last_ms * MILLISECOND)
    race.save(update_fields=["ends_at"])
