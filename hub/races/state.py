"""A room as it is stored at one moment, and what each person in it may be told."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F

from hub.attempts.audience import Sighting
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.replay import replay
from hub.clock import MILLISECOND
from hub.live.messages import Refusal
from hub.protocol import Json, Options
from hub.races import messages
from hub.races.editing import editing
from hub.races.finishing import settle
from hub.races.models import Lane, Phase, Race, Room, Seat, SeatStatus
from hub.races.standings import placed
from hub.races.starting import have_begun, start_race, todays_daily


@dataclass(slots=True)
class RoomState:
    room: Room
    seats: dict[int, Seat]
    lanes: dict[int, Lane]
    """Of the latest race, by attempt. An open lane's progress is its attempt's."""
    log_lengths: dict[int, int]
    """By attempt: how much of each log that progress reflects."""
    begun_daily: set[int]
    solved_daily: set[int]

    def is_overdue(self, now: datetime) -> bool:
        """Whether time alone has brought something to do."""
        room, timer = self.room, self.room.starts_by_itself_at
        if room.phase(now) is Phase.RESULTS and any(x.is_open for x in self.lanes.values()):
            return True
        return timer is not None and now >= timer

    def watchers(self, now: datetime) -> set[int]:
        """The seats that may see the racers' marks: never one that could still profit by them."""
        race = self.room.race
        if race is None or self.room.phase(now) is not Phase.RACING:
            return set()
        outcomes = {lane.seat_id: lane.outcome for lane in self.lanes.values()}
        # Anyone can drop out at once, so dropping out earns no more than spectating does.
        allowed = {Outcome.WON}
        if race.spectators_see_boards:
            allowed |= set(Outcome) - {Outcome.OPEN}
        return {
            seat.pk
            for seat in self.seats.values()
            if outcomes.get(seat.pk, Outcome.ABANDONED) in allowed
            and (race.daily_id is None or seat.player_id in self.solved_daily)
            and seat.status in Seat.TAKEN
        }

    def news(self, now: datetime) -> messages.RoomNews:
        room, timer = self.room, self.room.starts_by_itself_at
        return messages.RoomNews(
            phase=room.phase(now),
            track=room.track,
            on_daily=room.on_daily,
            is_public=room.is_public,
            spectators_see_boards=room.spectators_see_boards,
            is_quick=room.is_quick,
            host=room.host_id,
            starts_by_itself_in_ms=None if timer is None else (timer - now) // MILLISECOND,
            seats=[self._seat_news(x) for x in self.seats.values() if x.status in Seat.TAKEN],
            race=self._race_news(room.race, now) if room.race else None,
        )

    def _seat_news(self, seat: Seat) -> messages.SeatNews:
        here, begun = seat.status == SeatStatus.HERE, seat.player_id in self.begun_daily
        return messages.SeatNews(seat.pk, seat.name, here, seat.is_ready, seat.is_watching, begun)

    def _race_news(self, race: Race, now: datetime) -> messages.RaceNews:
        return messages.RaceNews(
            number=race.number,
            on_daily=race.daily_id is not None,
            ranking=race.game_track.track.ranking,
            goal=race.goal,
            starts_in_ms=(race.starts_at - now) // MILLISECOND,
            ends_in_ms=(race.ends_at - now) // MILLISECOND,
            lanes=[
                messages.LaneNews(
                    lane.seat_id,
                    self.seats[lane.seat_id].name,
                    lane.outcome,
                    lane.progress,
                    lane.score,
                    lane.finished_ms,
                    place,
                )
                for place, lane in placed(race, self.lanes.values())
            ],
        )


def load(room_id: int, now: datetime) -> RoomState | None:
    """Read a room, first doing whatever time has made due in it. Any process may."""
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
    lanes, log_lengths = {}, {}
    if room.race:
        live = {name: F(f"attempt__{name}") for name in ("progress", "score", "log_length")}
        for lane in room.race.lanes.annotate(**{f"live_{k}": v for k, v in live.items()}):
            key = lane.attempt_id or -lane.pk  # A deleted player's lane has no attempt.
            found = vars(lane)
            if lane.is_open and lane.attempt_id:
                lane.progress, lane.score = found["live_progress"], found["live_score"]
            lanes[key], log_lengths[key] = lane, found["live_log_length"] or 0
    seats = list(room.seats.all())  # After the lanes, so that each lane's seat is among them.
    next_daily = todays_daily(room, now)
    return RoomState(
        room=room,
        seats={seat.pk: seat for seat in seats},
        lanes=lanes,
        log_lengths=log_lengths,
        begun_daily=have_begun(next_daily, seats) if next_daily else set(),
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


def opening_view(race: Race) -> Json:
    game = race.puzzle.rules
    return game.view(game.start(race.puzzle.spec, Options()))


def sightings_from_logs(attempt_ids: list[int]) -> list[Sighting]:
    """For a process that has not heard these attempts' latest moves."""
    return [
        Sighting(x.pk, x.log_length, x.progress, x.score, x.puzzle.rules.glimpse(replay(x)))
        for x in Attempt.objects.select_related("puzzle").filter(pk__in=attempt_ids)
    ]
