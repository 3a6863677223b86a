"""Starting a race: when, with whom and on which board."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.clock import MILLISECOND
from hub.dailies.actions import terms_of
from hub.dailies.models import Daily
from hub.dailies.schedule import go_live
from hub.live.messages import Refusal
from hub.protocol import Options
from hub.puzzles import pool
from hub.puzzles.models import Puzzle
from hub.races import rotation
from hub.races.actions.finish import expire_lanes
from hub.races.actions.locks import changing_room
from hub.races.models import Ghost, Lane, Race, RaceKind, Room, Seat, SeatStatus
from hub.races.queries import fresh_boards, guests_among, who_knows
from hub.ratings.models import Rating
from hub.ratings.queries import ratings_on

GATHERING = timedelta(seconds=4)
"""With the countdown, this puts a quick match's board within ten seconds of the tap."""


def willing_racers(room: Room) -> QuerySet[Seat]:
    """Who would be in a race that started now. Among friends nobody need say they are ready,
    unless it would spend their one attempt at the Daily.
    """
    here = room.taken_seats().filter(status=SeatStatus.HERE, is_watching=False)
    if room.is_quick or room.on_daily:
        return here.filter(Q(is_ready=True) | Q(pk=room.host_id or 0))
    return here


def set_timer(room: Room, now: datetime) -> None:
    """Have a quick room start soon if someone is ready, and a race night if it can go on."""
    from hub import lifecycle  # It imports this module.

    if room.has_night:
        lifecycle.night_room_changed(room, now)
    if not room.is_quick or not room.is_between_races(now):
        return
    due = room.starts_by_itself_at or now + GATHERING
    room.starts_by_itself_at = due if willing_racers(room).exists() else None


COUNTDOWN = timedelta(seconds=5)
BOARD_WAIT = timedelta(seconds=0.5)
"""For each place in the queue, until a waiting room asks again."""
LONGEST_BOARD_WAIT = 4 * BOARD_WAIT


def todays_daily(room: Room, now: datetime) -> Daily | None:
    return go_live(room.track, now) if room.on_daily else None


def start_next(room: Room, now: datetime) -> None:
    """Start the next round of the room's night if that is running, and otherwise a race."""
    from hub import lifecycle  # It imports this module.

    if not (room.has_night and lifecycle.night_continued(room, now)):
        start_race(room, now)


def start_race(room: Room, now: datetime, limit: timedelta | None = None) -> Race | None:
    """Start the room's next race or, if the pool is dry, have it queue for a board."""
    expire_lanes(room, now)
    seats = list(willing_racers(room))
    daily = todays_daily(room, now)
    if room.on_daily and daily is None:
        raise Refusal("no_daily", _("Today’s Daily is not ready yet."))
    if daily:
        in_the_know = who_knows(daily, seats)
        seats = [seat for seat in seats if seat.player_id not in in_the_know]
    if not seats:
        why = _("Everyone here is watching, is not ready, or has already seen this Daily.")
        raise Refusal("no_racers", why if daily else _("Everyone here is only watching."))
    if room.is_quick:
        race = _open_quick_race(room, seats, now)
    else:
        puzzle = daily.puzzle if daily else pool.take(fresh_boards(room), room.topic)
        race = open_race(room, puzzle, seats, now, daily=daily, limit=limit) if puzzle else None
    if race is None:
        place = pool.wait(fresh_boards(room), room.topic)
        room.starts_by_itself_at = now + min(place * BOARD_WAIT, LONGEST_BOARD_WAIT)
    return race


def _open_quick_race(room: Room, seats: Sequence[Seat], now: datetime) -> Race | None:
    ratings = ratings_on(room.track, [seat.player_id for seat in seats if seat.player_id])
    lineup = rotation.draw(room, rotation.Entrants.of(ratings.values()), now, _last_end(room, now))
    if lineup is None:
        return None
    puzzle, ghosts = lineup
    return open_race(room, puzzle, seats, now, kind=RaceKind.QUICK, ghosts=ghosts, ratings=ratings)


def open_race(
    room: Room,
    puzzle: Puzzle,
    seats: Sequence[Seat],
    now: datetime,
    *,
    kind: RaceKind = RaceKind.ROOM,
    daily: Daily | None = None,
    ghosts: Sequence[Ghost] = (),
    ratings: Mapping[int, Rating] | None = None,
    limit: timedelta | None = None,
) -> Race:
    """Begin the countdown in a locked room.

    `ratings` are the racers', by player. `limit` replaces the track's own time limit.
    """
    game = room.game_track.game
    room.race = race = Race.objects.create(
        room=room,
        number=room.race.number + 1 if room.race else 1,
        kind=kind,
        track=room.track,
        puzzle=puzzle,
        daily=daily,
        goal=game.standing(game.start(puzzle.current_spec, Options())).goal,
        spectators_see_boards=room.spectators_see_boards,
        starts_at=now + COUNTDOWN,
        ends_at=_last_end(room, now, limit),
    )
    attempts = _daily_attempts(race, daily, seats) if daily else _fresh_attempts(race, seats)
    if not attempts:
        raise Refusal("no_racers", _("Everyone here has already begun this Daily."))
    seat_of, rivals = {seat.player_id: seat for seat in seats}, len(attempts) + len(ghosts) - 1
    lanes = [Lane(race=race, seat=seat_of[x.player_id], attempt=x, rivals=rivals) for x in attempts]
    guests = guests_among(ratings) if ratings else set()
    for lane in lanes:
        lane.as_guest = lane.seat.player_id in guests
        if rating := (ratings or {}).get(lane.seat.player_id or 0):
            lane.mu, lane.sigma, lane.is_provisional = *rating.skill, rating.is_provisional
    Lane.objects.bulk_create(lanes)
    for ghost in ghosts:
        ghost.race = race
    Ghost.objects.bulk_create(ghosts)
    room.seats.update(is_ready=False)
    room.starts_by_itself_at = None
    room.on_daily = False  # Nobody could race it twice, so a rematch is on a fresh board.
    return race


def _last_end(room: Room, now: datetime, limit: timedelta | None = None) -> datetime:
    """When time would run out in a race whose countdown began now."""
    limit = limit or room.game_track.time_limit
    assert limit, "the contract tests hold every race track to a time limit"
    return now + COUNTDOWN + limit


def _fresh_attempts(race: Race, seats: Sequence[Seat]) -> list[Attempt]:
    terms = {
        "puzzle": race.puzzle,
        "mode": Mode.RACE,
        "limit_ms": (race.ends_at - race.starts_at) // MILLISECOND,
        "opens_at": race.starts_at,
        "closes_at": race.ends_at,
        "audience": race.room.topic,
    }
    attempts = [Attempt(player_id=seat.player_id, **terms) for seat in seats if seat.player_id]
    return Attempt.objects.bulk_create(attempts)


def _daily_attempts(race: Race, daily: Daily, seats: Sequence[Seat]) -> list[Attempt]:
    """Ordinary Daily attempts, with their ordinary clocks, which open with the race."""
    ours = {"puzzle": race.puzzle, "opens_at": race.starts_at, "audience": race.room.topic}
    terms = terms_of(daily) | ours | {"mode": Mode.DAILY}
    wanted = [Attempt(player_id=seat.player_id, **terms) for seat in seats if seat.player_id]
    # Someone who has pressed Start by themselves this very moment keeps that attempt, and watches.
    Attempt.objects.bulk_create(wanted, ignore_conflicts=True)
    return list(Attempt.objects.filter(token__in=[each.token for each in wanted]).order_by("pk"))


def do_what_is_due(room_id: int, now: datetime) -> None:
    from hub import lifecycle  # It imports this module.

    with changing_room(room_id) as room:
        expire_lanes(room, now)
        if room.has_night:
            lifecycle.night_room_due(room, now)
        if room.starts_by_itself_at and now >= room.starts_by_itself_at:
            room.starts_by_itself_at = None
            with suppress(Refusal), transaction.atomic():  # Those who asked for it have gone.
                start_next(room, now)
