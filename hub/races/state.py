"""A room as it is stored at one moment, and what each person in it may be told."""

from dataclasses import dataclass
from datetime import datetime

from hub.attempts.models import Outcome
from hub.clock import MILLISECOND
from hub.races import messages
from hub.races.models import Lane, Phase, Race, Room, Seat, SeatStatus
from hub.races.standings import placed


@dataclass(slots=True)
class RoomState:
    room: Room
    seats: dict[int, Seat]
    lanes: dict[int, Lane]
    """Of the latest race, by attempt. An open lane's progress is its attempt's."""
    log_lengths: dict[int, int]
    """By attempt: how much of each log that progress reflects."""
    know_daily: set[int]
    """The players who cannot race the Daily that is to come."""
    solved_daily: set[int]
    """The players who have solved the Daily of the latest race."""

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
        here, knows = seat.status == SeatStatus.HERE, seat.player_id in self.know_daily
        return messages.SeatNews(seat.pk, seat.name, here, seat.is_ready, seat.is_watching, knows)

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
