"""Running a night. It moves on by itself, so that it needs no host; a host can hurry or hold it.

Every function here is given a locked room, which is the lock on its night too.
"""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from hub import catalog
from hub.live.messages import Refusal
from hub.nights.models import Night
from hub.nights.queries import open_night, rounds_to_come
from hub.puzzles import pool
from hub.puzzles.models import Use
from hub.races import messages
from hub.races.actions.finish import expire_lanes
from hub.races.actions.seats import PATIENCE, find_host
from hub.races.actions.start import start_race
from hub.races.models import Race, Room, SeatStatus

BREAK = timedelta(seconds=30)
"""Between rounds, for the table and the winner's replay."""
FEWEST_TO_BEGIN = 2
"""Without the host's word, so that whoever comes first does not race the night alone."""


def set_night_timer(room: Room, now: datetime) -> None:
    """Follow a change in who is here: count down to the next round if it can be raced."""
    night = open_night(room)
    if night is None:
        return
    here = room.taken_seats().filter(status=SeatStatus.HERE)
    if here.filter(pk=night.planner_id or 0).exists():
        room.host_id = night.planner_id
    if night.is_held and not here.filter(pk=room.host_id or 0).exists():
        night.is_held = False
        night.save(update_fields=["is_held"])
    if night.next_round_at is None and _can_go_on(room, night, now):
        announced = None if night.began_at else night.starts_at
        _count_down(night, max(now + BREAK, announced or now))


def _can_go_on(room: Room, night: Night, now: datetime) -> bool:
    is_free = room.is_between_races(now) and room.starts_by_itself_at is None
    if night.is_held or not is_free or not (night.began_at or night.starts_at):
        return False
    racers = room.taken_seats().filter(status=SeatStatus.HERE, is_watching=False).count()
    return racers >= (1 if night.began_at else FEWEST_TO_BEGIN) and rounds_to_come(night).exists()


def _count_down(night: Night, to: datetime | None) -> None:
    night.next_round_at = to
    night.save(update_fields=["next_round_at"])


def start_round_if_due(room: Room, now: datetime) -> None:
    night = open_night(room)
    if night is None or night.next_round_at is None or now < night.next_round_at:
        return
    if not _can_go_on(room, night, now):
        _count_down(night, None)
    elif now - night.next_round_at > PATIENCE:
        # Nobody was here at the time, or the server was down. Let everyone come back first.
        _count_down(night, now + BREAK)
    else:
        _start_round(room, night, now)


def continue_night(room: Room, now: datetime) -> bool:
    """Start the next round if a night is running. Otherwise the room may race as it likes."""
    expire_lanes(room, now)
    night = open_night(room)
    room.has_night = night is not None  # The podium makes way for the next race.
    if night and night.began_at:
        _start_round(room, night, now)
        return True
    return False


def _start_round(room: Room, night: Night, now: datetime) -> None:
    """If the pool is dry the room queues, and its own timer comes back by `continue_night`."""
    upcoming = rounds_to_come(night).first()
    if upcoming is None:
        close_night(room, night, now)
        return
    room.track, room.on_daily = upcoming.track, False
    upcoming.race = start_race(room, now, upcoming.limit)
    if night.began_at is None:
        night.began_at = now
        announce(night)
    night.next_round_at, night.is_held = None, False
    night.save()
    room.is_reserved = True
    if upcoming.race:
        upcoming.save(update_fields=["race"])
        transaction.on_commit(partial(order_boards, night), robust=True)


def order_boards(night: Night) -> None:
    """Have the pool make a board for each level to come, beyond those that it keeps anyway."""
    tracks = catalog.race_tracks()
    for key in set(rounds_to_come(night).values_list("track", flat=True)):
        kind = pool.Kind(tracks[key].game.slug, tracks[key].level, Use.RACE)
        pool.order_ahead(kind, Room.topic_of(night.room_id))


def follow_race(room: Room, race: Race, now: datetime) -> None:
    """After a race, announce the next round, or end the night if there is none."""
    night = open_night(room)
    if night is None or room.race_id != race.pk:
        return
    if not night.began_at:
        if night.next_round_at and night.next_round_at < now + BREAK:
            _count_down(night, now + BREAK)  # A warm-up has only just made it.
    elif upcoming := rounds_to_come(night).first():
        room.track = upcoming.track
    else:
        close_night(room, night, now)


def close_night(room: Room, night: Night, now: datetime) -> None:
    """End it with the rounds that were raced. With none, that is to cancel it."""
    if night.rounds.exclude(race=None).exists():
        night.rounds.filter(race=None).delete()
        night.ended_at = now
    else:
        night.began_at, night.cancelled_at = None, now
        night.revision, night.revised_at = night.revision + 1, now
    night.next_round_at, night.is_held = None, False
    night.save()
    room.is_reserved, room.starts_by_itself_at = False, None
    find_host(room)
    announce(night)


def announce(night: Night) -> None:
    """It has been planned, changed, begun or closed."""
    from hub import lifecycle  # It imports this module.

    lifecycle.night_changed(night)


def close_open_night(room: Room, now: datetime) -> None:
    if night := open_night(room):
        close_night(room, night, now)


def obey_host(room: Room, request: messages.NightRequest, now: datetime) -> None:
    """To repeat a request changes nothing, and is no error."""
    expire_lanes(room, now)
    night = room.nights.filter(pk=request.night).first()
    if night is None:
        raise Refusal("no_night", _("This room has no such race night."))
    if night.ended_at or night.cancelled_at:
        return
    match request:
        case messages.NextRound():
            _start_early(room, night, request.round, now)
        case messages.Hold():
            _hold(room, night, request.held, now)
        case messages.EndNight() if night.began_at and not room.is_between_races(now):
            night.rounds.filter(race=None).delete()  # So this round is the last.
        case messages.EndNight():
            close_night(room, night, now)


def _start_early(room: Room, night: Night, number: int, now: datetime) -> None:
    if night.rounds.filter(number__gte=number).exclude(race=None).exists():
        return
    if not room.is_between_races(now):
        raise Refusal("still_racing", _("The last race has not finished yet."))
    _start_round(room, night, now)


def _hold(room: Room, night: Night, held: bool, now: datetime) -> None:
    night.is_held = held
    night.save(update_fields=["is_held"])
    if held:
        _count_down(night, None)
        if night.began_at:
            room.starts_by_itself_at = None  # It may be queueing for a board.
    else:
        set_night_timer(room, now)
