"""What differs between a room as it stands and as its sockets were last told of it."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import astuple, replace

from hub.races.messages import Changes, Fields, LaneInfo, Progress, RoomUpdate, SeatInfo

TIMES = ("starts_by_itself_in_ms", "next_round_in_ms", "starts_in_ms", "ends_in_ms")
"""They count down, so they differ even when nothing has changed."""


class ToldRoom:
    """The copy of a room that each of its clients holds."""

    def __init__(self, room: RoomUpdate) -> None:
        self._room = room
        self._seats = {seat.id: seat for seat in room.seats}
        self._lanes = {lane.seat: lane for lane in room.race.lanes} if room.race else {}

    def follow(self, moved: Progress) -> None:
        for seat, progress, score in moved.lanes:
            if lane := self._lanes.get(seat):
                self._lanes[seat] = replace(lane, progress=progress, score=score)

    def changes_to(self, new: "ToldRoom", *, with_times: bool) -> Changes | RoomUpdate | None:
        """None if nothing differs, and the whole room if it has another race or other racers."""
        before, race = self._room.race, new._room.race
        is_same_race = (before and before.number) == (race and race.number)
        if not is_same_race or self._lanes.keys() != new._lanes.keys():
            return new._room
        skipped = ("seats", "race", "lanes", *(() if with_times else TIMES))
        changes = Changes(
            room=_difference(self._room, new._room, skipped),
            seats=_changed_rows(self._seats, new._seats, "id"),
            unseated=sorted(self._seats.keys() - new._seats.keys()),
            race=_difference(before, race, skipped) if race else {},
            lanes=_changed_rows(self._lanes, new._lanes, "seat"),
        )
        return changes if any(astuple(changes)) else None


def _changed_rows(
    old: Mapping[int, SeatInfo | LaneInfo], new: Mapping[int, SeatInfo | LaneInfo], key: str
) -> list[Fields]:
    return [
        {key: seat, **_difference(old.get(seat), row)}
        for seat, row in new.items()
        if row != old.get(seat)
    ]


def _difference(old: Struct | None, new: Struct, skipped: Collection[str] = ()) -> Fields:
    return {
        name: value
        for name, value in zip(new.__struct_fields__, astuple(new), strict=True)
        if name not in skipped and (old is None or name in TIMES or value != getattr(old, name))
    }
