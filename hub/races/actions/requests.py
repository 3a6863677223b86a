"""What each request on the room socket does. To repeat one changes nothing, and is no error."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from hub import catalog
from hub.attempts.models import Outcome
from hub.live.messages import Refusal
from hub.races import messages
from hub.races.actions.finish import forfeit
from hub.races.actions.hurry import hurry
from hub.races.actions.locks import changing_seat
from hub.races.actions.seats import free_name, require_space, unseat
from hub.races.actions.start import set_timer, start_next
from hub.races.models import RaceKind, Room, Seat, SeatStatus, StopReason
from hub.races.queries import daily_track_for


def perform(room_id: int, seat_id: int, request: messages.Action, now: datetime) -> None:
    if isinstance(request, messages.Leave) and _has_left(seat_id):
        return
    with changing_seat(room_id, seat_id) as (room, seat):
        _ACTIONS[type(request)](room, seat, request, now)


def _has_left(seat_id: int) -> bool:
    return Seat.objects.filter(pk=seat_id, status=SeatStatus.LEFT).exists()


def _ready(room: Room, seat: Seat, request: messages.Ready, now: datetime) -> None:
    if request.ready and room.would_surprise(request.daily):
        raise Refusal("race_changed", _("The host has just changed the next race. Look again."))
    seat.is_ready = request.ready
    seat.save(update_fields=["is_ready"])
    set_timer(room, now)


def _watch(room: Room, seat: Seat, request: messages.Watch, now: datetime) -> None:
    require_space(room, seat, watching=request.watching)
    seat.is_watching = request.watching
    seat.save(update_fields=["is_watching"])
    set_timer(room, now)


def _rename(room: Room, seat: Seat, request: messages.Rename, now: datetime) -> None:
    seat.name = free_name(room, seat, request.name, insist=True)
    seat.save(update_fields=["name"])


def _configure(room: Room, seat: Seat, request: messages.Configure, now: datetime) -> None:
    _require_host(room, seat)
    track = catalog.race_tracks().get(request.track)
    if track is None:
        raise Refusal("bad_setting", _("There is no such game or level."))
    if request.on_daily and not daily_track_for(track):
        raise Refusal("bad_setting", _("Only a timed Daily can be raced."))
    if (track.key, request.on_daily) != (room.track, room.on_daily):
        room.seats.update(is_ready=False)  # They agreed to something else.
        room.starts_by_itself_at = None
    room.track, room.on_daily = track.key, request.on_daily
    room.is_public, room.spectators_see_boards = request.is_public, request.spectators_see_boards
    set_timer(room, now)


def _start(room: Room, seat: Seat, request: messages.Start, now: datetime) -> None:
    _require_host(room, seat)
    if _is_next(room, request.race, now):
        start_next(room, now)


def _rematch(room: Room, seat: Seat, request: messages.Rematch, now: datetime) -> None:
    """From the host this starts the race. From anyone else it asks for one."""
    if not _is_next(room, request.race, now):
        return
    if room.host_id == seat.pk:
        start_next(room, now)
    else:
        _ready(room, seat, messages.Ready(True), now)


def _is_next(room: Room, number: int, now: datetime) -> bool:
    """False for a race that has started already, so that many clicks make one race."""
    latest = room.race.number if room.race else 0
    if number <= latest:
        return False
    if number > latest + 1 or not room.is_between_races(now):
        raise Refusal("still_racing", _("The last race has not finished yet."))
    return True


def _give_up(room: Room, seat: Seat, request: messages.GiveUp, now: datetime) -> None:
    forfeit(room, seat, now, StopReason.GAVE_UP)
    if not seat.lanes.filter(race=room.race_id, stop_reason=StopReason.GAVE_UP).exists():
        raise Refusal("not_racing", _("You are not in a race."))


def _call_off(room: Room, seat: Seat, request: messages.CallOff, now: datetime) -> None:
    """End a race that is waiting only for people who have gone."""
    if not (room.is_quick and seat.lanes.filter(race=room.race_id).exists()):
        _require_host(room, seat)
    waited_for = list(room.seats.filter(lanes__race=room.race_id, lanes__outcome=Outcome.OPEN))
    if not all(racer.is_gone(now) for racer in waited_for):
        raise Refusal("still_racing", _("Someone still racing was here less than a minute ago."))
    for racer in waited_for:
        forfeit(room, racer, now, StopReason.DISCONNECTED)


def _finish(room: Room, seat: Seat, request: messages.Finish, now: datetime) -> None:
    _require_host(room, seat)
    race = room.race
    if race is None or race.kind != RaceKind.ROOM or request.race > race.number:
        raise Refusal("not_racing", _("There is no such race to finish."))
    if request.race == race.number:
        hurry(race, now)


def _direct_night(room: Room, seat: Seat, request: messages.NightRequest, now: datetime) -> None:
    from hub import lifecycle  # It imports this app.

    _require_host(room, seat)
    lifecycle.night_directed(room, request, now)


def _remove(room: Room, seat: Seat, request: messages.Remove, now: datetime) -> None:
    _require_host(room, seat)
    other = room.seats.exclude(pk=seat.pk).filter(pk=request.seat).first()
    if other is None:
        raise Refusal("no_such_seat", _("There is nobody else in that seat."))
    unseat(room, other, SeatStatus.REMOVED, now, StopReason.REMOVED)


def _leave(room: Room, seat: Seat, request: messages.Leave, now: datetime) -> None:
    unseat(room, seat, SeatStatus.LEFT, now, StopReason.LEFT)
    set_timer(room, now)


def _require_host(room: Room, seat: Seat) -> None:
    if room.host_id != seat.pk:
        raise Refusal("not_host", _("Only the host can do that."))


_ACTIONS: dict[type, Callable[[Room, Seat, Any, datetime], None]] = {
    messages.Ready: _ready,
    messages.Watch: _watch,
    messages.Rename: _rename,
    messages.Configure: _configure,
    messages.Start: _start,
    messages.Rematch: _rematch,
    messages.GiveUp: _give_up,
    messages.CallOff: _call_off,
    messages.Finish: _finish,
    messages.NextRound: _direct_night,
    messages.Hold: _direct_night,
    messages.EndNight: _direct_night,
    messages.Remove: _remove,
    messages.Leave: _leave,
}
