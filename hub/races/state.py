"""A room as it is stored at one moment, and what each person in it may be told."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import F, QuerySet

from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.clock import MILLISECOND
from hub.prepared import prepared
from hub.puzzles import pool
from hub.races import messages
from hub.races.actions.start import do_what_is_due, todays_daily
from hub.races.models import (
    GONE_FOR_GOOD,
    Ghost,
    Lane,
    Phase,
    Race,
    RaceKind,
    Room,
    Seat,
    SeatStatus,
)
from hub.races.queries import fresh_boards, ghosts_in, placed, who_knows

NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(slots=True)
class RoomState:
    room: Room
    seats: dict[int, Seat]
    lanes: dict[int, Lane]
    """Of the latest race, by attempt. An open lane's progress is its attempt's."""
    ghosts: list[Ghost]
    """Of the latest race, with their results. `ghosts_at` gives them as they stand."""
    log_lengths: dict[int, int]
    """By attempt: how much of each log that progress reflects."""
    know_daily: set[int]
    """The players who cannot race the Daily that is to come."""
    solved_daily: set[int]
    """The players who have solved the Daily of the latest race."""
    queue_place: pool.Place | None
    """While the room waits for a board."""
    night: messages.NightInfo | None
    next_round_at: datetime | None

    @property
    def deadlines(self) -> tuple[datetime | None, ...]:
        """The moments that the room's news counts down to."""
        race = self.room.race
        return (*self._timers, race.starts_at, race.ends_at) if race else self._timers

    @property
    def _timers(self) -> tuple[datetime | None, ...]:
        return self.room.starts_by_itself_at, self.next_round_at

    def steady_until(self, now: datetime) -> datetime:
        """The first moment at which time alone may change anything."""
        gone_at = (
            x.seen_at + GONE_FOR_GOOD for x in self.seats.values() if x.status == SeatStatus.AWAY
        )
        moments = (*self.deadlines, *gone_at, self.next_ghost_step(now))
        return min((x for x in moments if x and x > now), default=NEVER)

    def ghosts_at(self, now: datetime) -> list[Ghost]:
        """Nobody waits for a ghost: once the people are done, each shows its result."""
        race = self.room.race
        if race is None or now >= race.ends_at:
            return self.ghosts
        return [ghost.as_of((now - race.starts_at) // MILLISECOND) for ghost in self.ghosts]

    def next_ghost_step(self, now: datetime) -> datetime | None:
        race = self.room.race
        if race is None or now >= race.ends_at:
            return None
        ms = (now - race.starts_at) // MILLISECOND
        steps = [step for ghost in self.ghosts if (step := ghost.next_change(ms)) is not None]
        return race.starts_at + min(steps) * MILLISECOND if steps else None

    def is_overdue(self, now: datetime) -> bool:
        """Whether time alone has brought something to do."""
        if self.room.phase(now) is Phase.RESULTS and any(x.is_open for x in self.lanes.values()):
            return True
        return any(timer and now >= timer for timer in self._timers)

    def watchers(self, now: datetime) -> set[int]:
        """The seats that may see the racers' boards. This alone decides it."""
        race, phase = self.room.race, self.room.phase(now)
        if race is None or phase is Phase.COUNTDOWN:
            return set()
        outcomes = {lane.seat_id: lane.outcome for lane in self.lanes.values()}
        is_open_to_all = self._is_board_spent(now)
        return {
            seat.pk
            for seat in self.seats.values()
            if seat.status in Seat.TAKEN
            and (is_open_to_all or _may_watch_live(race, outcomes.get(seat.pk)))
            # A Daily outlasts the race, and others in the room may yet play it.
            and (race.daily_id is None or seat.player_id in self.solved_daily)
        }

    def lane_to_replay(self, number: int, now: datetime) -> Lane | None:
        """The winner's, for a big screen. Only if anyone who joined would see the boards."""
        race = self.room.race
        if not race or race.number != number or race.daily_id or not self._is_board_spent(now):
            return None
        return next((lane for lane in self.lanes.values() if lane.place == 1), None)

    def _is_board_spent(self, now: datetime) -> bool:
        """A quick match's never is, because it will be given to others."""
        race = self.room.race
        return race is not None and now >= race.ends_at and race.kind != RaceKind.QUICK

    def leaders(self, count: int) -> set[int]:
        """The seats of the best lanes that are not forfeit."""
        lanes = [lane for lane in self.lanes.values() if not lane.is_forfeit]
        if self.room.race and len(lanes) > count:
            lanes = [lane for _, lane in placed(self.room.race, lanes)[:count]]
        return {lane.seat_id for lane in lanes}

    def can_call_off(self, now: datetime) -> bool:
        """Whether the race is waiting only for people who have gone."""
        waited_for = [self.seats[lane.seat_id] for lane in self.lanes.values() if lane.is_open]
        # Only an absent seat's `seen_at` stays as it was read.
        return bool(waited_for) and all(
            seat.status == SeatStatus.AWAY and seat.is_gone(now) for seat in waited_for
        )

    def news(self, now: datetime) -> messages.RoomUpdate:
        room = self.room
        return messages.RoomUpdate(
            phase=room.phase(now),
            track=room.track,
            on_daily=room.on_daily,
            is_public=room.is_public,
            spectators_see_boards=room.spectators_see_boards,
            is_quick=room.is_quick,
            host=room.host_id,
            starts_by_itself_in_ms=_ms_until(room.starts_by_itself_at, now),
            queue_place=self.queue_place,
            seats=[self._seat_info(x) for x in self.seats.values() if x.status in Seat.TAKEN],
            race=self._race_info(room.race, now) if room.race else None,
            night=self.night,
            next_round_in_ms=_ms_until(self.next_round_at, now),
        )

    def _seat_info(self, seat: Seat) -> messages.SeatInfo:
        here, knows = seat.status == SeatStatus.HERE, seat.player_id in self.know_daily
        return messages.SeatInfo(seat.pk, seat.name, here, seat.is_ready, seat.is_watching, knows)

    def _race_info(self, race: Race, now: datetime) -> messages.RaceInfo:
        runners: list[Lane | Ghost] = [*self.lanes.values(), *self.ghosts_at(now)]
        places = placed(race, runners)
        return messages.RaceInfo(
            number=race.number,
            kind=race.kind,
            on_daily=race.daily_id is not None,
            ranking=race.game_track.ranking,
            goal=race.goal,
            starts_in_ms=(race.starts_at - now) // MILLISECOND,
            ends_in_ms=(race.ends_at - now) // MILLISECOND,
            can_call_off=self.can_call_off(now),
            is_hurried=race.is_hurried,
            lanes=[self._lane_info(x, place) for place, x in places if isinstance(x, Lane)],
            ghosts=[_ghost_info(x, place) for place, x in places if isinstance(x, Ghost)],
        )

    def _lane_info(self, lane: Lane, place: int | None) -> messages.LaneInfo:
        return messages.LaneInfo(
            seat=lane.seat_id,
            name=self.seats[lane.seat_id].name,
            outcome=lane.outcome,
            progress=lane.progress,
            score=lane.score,
            finished_ms=lane.finished_ms,
            place=place,
            stop_reason=lane.stop_reason or None,
            is_forfeit=lane.is_forfeit,
            rating=lane.rating,
            is_provisional=lane.is_provisional,
            rating_change=lane.rating_change,
        )


def _ms_until(moment: datetime | None, now: datetime) -> int | None:
    return None if moment is None else (moment - now) // MILLISECOND


def _ghost_info(ghost: Ghost, place: int | None) -> messages.GhostInfo:
    return messages.GhostInfo(
        id=ghost.pk,
        kind=ghost.kind,
        name=ghost.name,
        rating=ghost.rating,
        outcome=ghost.outcome,
        progress=ghost.progress,
        score=ghost.score,
        finished_ms=ghost.finished_ms,
        place=place,
    )


def _may_watch_live(race: Race, outcome: str | None) -> bool:
    """`outcome` is that of the seat's lane, if it has one."""
    if race.spectators_see_boards:
        return outcome != Outcome.OPEN
    # Anyone can join or drop out at once, so neither earns a look. A solver already knows the one
    # answer, but a scorer could pass on a better line than their own.
    return outcome == Outcome.WON and race.game_track.by_time


def load(room_id: int, now: datetime) -> RoomState | None:
    """Read a room, first doing whatever time has made due. Any process may, as none owns it."""
    state = _read(room_id, now)
    if state and state.is_overdue(now):
        do_what_is_due(room_id, now)
        state = _read(room_id, now)
    return state


def _read(room_id: int, now: datetime) -> RoomState | None:
    from hub import lifecycle  # It imports this app.

    room = next(iter(_room_and_race(room_id)), None)
    if room is None:
        return None
    lanes: dict[int, Lane] = {}
    log_lengths = {}
    if room.race:
        for lane in _live_lanes(room.race):
            key = lane.attempt_id or -lane.pk  # A deleted player's lane has no attempt.
            if lane.is_open and lane.attempt_id:
                lane.progress, lane.score = lane.live_progress, lane.live_score
            lanes[key], log_lengths[key] = lane, lane.live_log_length or 0
    seats = _seats_in(room)  # After the lanes, so that each lane's seat is among them.
    next_daily = todays_daily(room, now)
    night, next_round_at = lifecycle.night_in(room) if room.has_night else (None, None)
    return RoomState(
        room=room,
        seats={seat.pk: seat for seat in seats},
        lanes=lanes,
        ghosts=ghosts_in(room.race) if room.race else [],
        log_lengths=log_lengths,
        know_daily=who_knows(next_daily, seats) if next_daily else set(),
        solved_daily=_solvers(room.race, seats) if room.race and room.race.daily_id else set(),
        queue_place=_queue_place(room),
        night=night,
        next_round_at=next_round_at,
    )


@prepared
def _room_and_race(room_id: int) -> QuerySet[Room]:
    return Room.objects.select_related("race").filter(pk=room_id)


@prepared
def _live_lanes(race: Race) -> QuerySet[Any]:
    return Lane.objects.filter(race=race).annotate(
        live_progress=F("attempt__progress"),
        live_score=F("attempt__score"),
        live_log_length=F("attempt__log_length"),
    )


@prepared
def _seats_in(room: Room) -> QuerySet[Seat]:
    return Seat.objects.filter(room=room)


def _queue_place(room: Room) -> pool.Place | None:
    return pool.place_of(fresh_boards(room), room.topic) if room.starts_by_itself_at else None


def _solvers(race: Race, seats: list[Seat]) -> set[int]:
    solved = Attempt.objects.filter(
        puzzle=race.puzzle_id,
        mode=Mode.DAILY,
        outcome=Outcome.WON,
        player__in=[seat.player_id for seat in seats],
    )
    return set(solved.values_list("player", flat=True))
