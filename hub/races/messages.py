"""The room socket's messages. docs/protocol.md explains them."""

from typing import Annotated, Any

import msgspec

from hub.live.messages import Heartbeat, Message, Request
from hub.protocol import Json, Ranking
from hub.races.models import Phase

Number = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
ShortText = Annotated[str, msgspec.Meta(max_length=200)]


class Ready(Request, frozen=True):
    ready: bool
    daily: ShortText | None = None
    """What the player was shown: the track of a Daily, or "" for a fresh board."""


class Watch(Request, frozen=True):
    watching: bool


class Rename(Request, frozen=True):
    name: ShortText


class Configure(Request, frozen=True):
    track: ShortText
    on_daily: bool
    is_public: bool
    spectators_see_boards: bool


class Start(Request, frozen=True):
    race: Number


class Rematch(Request, frozen=True):
    race: Number


class GiveUp(Request, tag="give_up", frozen=True):
    pass


class CallOff(Request, tag="call_off", frozen=True):
    pass


class Remove(Request, frozen=True):
    seat: Number


class Leave(Request, frozen=True):
    pass


class Finish(Request, frozen=True):
    race: Number


class NextRound(Request, tag="next_round", frozen=True):
    night: Number
    round: Number


class Hold(Request, frozen=True):
    night: Number
    held: bool


class EndNight(Request, tag="end_night", frozen=True):
    night: Number


NightRequest = NextRound | Hold | EndNight
RaceRequest = Start | Rematch | GiveUp | CallOff | Finish
Action = Ready | Watch | Rename | Configure | Remove | Leave | RaceRequest | NightRequest
RoomRequest = Action | Heartbeat


class Welcome(Message, frozen=True):
    seat: int


class SeatInfo(msgspec.Struct, frozen=True):
    id: int
    name: str
    here: bool
    ready: bool
    watching: bool
    knows_daily: bool


class LaneInfo(msgspec.Struct, frozen=True):
    seat: int
    name: str
    outcome: str
    progress: int
    score: int
    finished_ms: int
    place: int | None
    stop_reason: str | None
    is_forfeit: bool
    rating: int | None
    is_provisional: bool
    rating_change: int | None


class GhostInfo(msgspec.Struct, frozen=True):
    id: int
    kind: str
    name: str
    rating: int | None
    outcome: str
    progress: int
    score: int
    finished_ms: int
    place: int | None


class RaceInfo(msgspec.Struct, frozen=True):
    number: int
    kind: str
    on_daily: bool
    ranking: Ranking
    goal: int
    starts_in_ms: int
    ends_in_ms: int
    can_call_off: bool
    is_hurried: bool
    lanes: list[LaneInfo]
    ghosts: list[GhostInfo]


class RoundInfo(msgspec.Struct, frozen=True):
    track: str
    title: str
    limit_ms: int
    race: int | None


class NightRow(msgspec.Struct, frozen=True):
    seat: int
    name: str
    place: int
    points: int
    gain: int
    previous_place: int | None


class NightInfo(msgspec.Struct, frozen=True):
    id: int
    title: str
    state: str
    starts_at: str | None
    is_held: bool
    round: int
    rounds: list[RoundInfo]
    table: list[NightRow]


class RoomUpdate(Message, tag="room", frozen=True):
    phase: Phase
    track: str
    on_daily: bool
    is_public: bool
    spectators_see_boards: bool
    is_quick: bool
    host: int | None
    starts_by_itself_in_ms: int | None
    queue_place: int | None
    seats: list[SeatInfo]
    race: RaceInfo | None
    night: NightInfo | None
    next_round_in_ms: int | None


Fields = dict[str, Any]


class Changes(Message, frozen=True):
    """The fields that differ since the last `RoomUpdate` or `Changes`."""

    room: Fields = {}
    seats: list[Fields] = []
    unseated: list[int] = []
    race: Fields = {}
    lanes: list[Fields] = []


class Ticket(Message, frozen=True):
    race: int
    ticket: Fields
    table: str


class Progress(Message, frozen=True):
    lanes: list[tuple[int, int, int]]
    """Seat, progress, score."""


class Boards(Message, frozen=True):
    race: int
    glimpses: dict[int, Json]
    view: Json | None = None
