"""Reads a room from the database, first doing whatever time has made due in it."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import F

from hub.attempts.models import Attempt, Mode, Outcome
from hub.live.messages import Refusal
from hub.races.editing import editing
from hub.races.finishing import settle
from hub.races.models import Lane, Race, Room, Seat
from hub.races.starting import start_race, todays_daily, who_knows
from hub.races.state import RoomState


def load(room_id: int, now: datetime) -> RoomState | None:
    """Any process may, since none owns the room."""
    state = _read(room_id, now)
    if state and state.is_overdue(now):
        catch_up(room_id, now)
        state = _read(room_id, now)
    return state


def catch_up(room_id: int, now: datetime) -> None:
    with editing(room_id) as room:
        settle(room, now)
        if room.starts_by_itself_at and now >= room.starts_by_itself_at:
            room.starts_by_itself_at = None
            with suppress(Refusal), transaction.atomic():  # Those who asked for it have gone.
                start_race(room, now)


def _read(room_id: int, now: datetime) -> RoomState | None:
    room = Room.objects.select_related("race").filter(pk=room_id).first()
    if room is None:
        return None
    lanes: dict[int, Lane] = {}
    log_lengths = {}
    if room.race:
        for lane in room.race.lanes.annotate(
            live_progress=F("attempt__progress"),
            live_score=F("attempt__score"),
            live_log_length=F("attempt__log_length"),
        ):
            key = lane.attempt_id or -lane.pk  # A deleted player's lane has no attempt.
            if lane.is_open and lane.attempt_id:
                lane.progress, lane.score = lane.live_progress, lane.live_score
            lanes[key], log_lengths[key] = lane, lane.live_log_length or 0
    seats = list(room.seats.all())  # After the lanes, so that each lane's seat is among them.
    next_daily = todays_daily(room, now)
    return RoomState(
        room=room,
        seats={seat.pk: seat for seat in seats},
        lanes=lanes,
        log_lengths=log_lengths,
        know_daily=who_knows(next_daily, seats) if next_daily else set(),
        solved_daily=_solvers(room.race, seats) if room.race and room.race.daily_id else set(),
    )


def _solvers(race: Race, seats: list[Seat]) -> set[int]:
    solved = Attempt.objects.filter(
        puzzle=race.puzzle_id,
        mode=Mode.DAILY,
        outcome=Outcome.WON,
        player__in=[seat.player_id for seat in seats],
    )
    return set(solved.values_list("player", flat=True))
