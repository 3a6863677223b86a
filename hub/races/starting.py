"""Starting a race."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from hub import catalog
from hub.attempts.models import Attempt, Mode
from hub.attempts.stopwatch import limit_ms
from hub.catalog import GameTrack
from hub.dailies.lineup import go_live
from hub.dailies.models import Daily
from hub.dailies.starting import terms_of
from hub.live.messages import Refusal
from hub.protocol import Options
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, Sighting, Use
from hub.races.finishing import settle
from hub.races.models import Lane, Race, Room, Seat
from hub.races.timer import willing_racers

COUNTDOWN = timedelta(seconds=5)
BOARD_WAIT = timedelta(seconds=2)


def daily_track_for(track: GameTrack) -> str | None:
    """The key of the Daily that a room may race instead of a fresh board: a timed one."""
    daily = catalog.daily_tracks().get(track.key)
    return daily.key if daily and daily.track.time_limit else None


def todays_daily(room: Room, now: datetime) -> Daily | None:
    return go_live(room.track, now) if room.on_daily else None


def who_knows(daily: Daily, seats: Sequence[Seat]) -> set[int]:
    """The players among `seats` who have used their one attempt, or seen it at the desk."""
    players = [seat.player_id for seat in seats]
    attempts = Attempt.objects.filter(puzzle=daily.puzzle_id, mode=Mode.DAILY, player__in=players)
    sightings = Sighting.objects.of(daily.puzzle).filter(player__in=players)
    return {player for rows in (attempts, sightings) for (player,) in rows.values_list("player")}


def start_race(room: Room, now: datetime) -> None:
    """Start the room's next race or, if the pool is dry, have it start once there is a board."""
    settle(room, now)
    seats = list(willing_racers(room).select_related("player"))
    daily = todays_daily(room, now)
    if room.on_daily and daily is None:
        raise Refusal("no_daily", _("Today’s Daily is not ready yet."))
    if daily:
        in_the_know = who_knows(daily, seats)
        seats = [seat for seat in seats if seat.player_id not in in_the_know]
    if not seats:
        why = _("Everyone here is watching, is not ready, or has already seen this Daily.")
        raise Refusal("no_racers", why if daily else _("Everyone here is only watching."))
    track = room.game_track
    fresh = pool.Kind(track.game.slug, track.track.level, Use.RACE)
    puzzle = daily.puzzle if daily else pool.take(fresh)
    if puzzle is None:
        room.starts_by_itself_at = now + BOARD_WAIT
        return
    room.race = race = _create_race(room, puzzle, daily, now)
    attempts = _daily_attempts(race, daily, seats) if daily else _fresh_attempts(race, seats)
    if not attempts:
        raise Refusal("no_racers", _("Everyone here has already begun this Daily."))
    seat_of = {seat.player_id: seat for seat in seats}
    Lane.objects.bulk_create(
        Lane(race=race, seat=seat_of[attempt.player_id], attempt=attempt, rivals=len(attempts) - 1)
        for attempt in attempts
    )
    room.seats.update(is_ready=False)
    room.starts_by_itself_at = None
    room.on_daily = False  # Nobody could race it twice, so a rematch is on a fresh board.


def _create_race(room: Room, puzzle: Puzzle, daily: Daily | None, now: datetime) -> Race:
    game, track = room.game_track.game, room.game_track.track
    assert track.time_limit, "the contract tests hold every race track to a time limit"
    return Race.objects.create(
        room=room,
        number=room.race.number + 1 if room.race else 1,
        track=room.track,
        puzzle=puzzle,
        daily=daily,
        goal=game.standing(game.start(puzzle.spec, Options())).goal,
        spectators_see_boards=room.spectators_see_boards,
        starts_at=now + COUNTDOWN,
        ends_at=now + COUNTDOWN + track.time_limit,
    )


def _fresh_attempts(race: Race, seats: Sequence[Seat]) -> list[Attempt]:
    terms = {
        "puzzle": race.puzzle,
        "mode": Mode.RACE,
        "limit_ms": limit_ms(race.game_track.track),
        "opens_at": race.starts_at,
        "closes_at": race.ends_at,
        "audience": race.room.topic,
    }
    attempts = [Attempt(player=seat.player, **terms) for seat in seats if seat.player]
    return Attempt.objects.bulk_create(attempts)


def _daily_attempts(race: Race, daily: Daily, seats: Sequence[Seat]) -> list[Attempt]:
    """Ordinary Daily attempts, with their ordinary clocks, which open with the race."""
    ours = {"puzzle": race.puzzle, "opens_at": race.starts_at, "audience": race.room.topic}
    terms = terms_of(daily) | ours | {"mode": Mode.DAILY}
    wanted = [Attempt(player=seat.player, **terms) for seat in seats if seat.player]
    # Someone who has pressed Start by themselves this very moment keeps that attempt, and watches.
    Attempt.objects.bulk_create(wanted, ignore_conflicts=True)
    return list(Attempt.objects.filter(token__in=[each.token for each in wanted]).order_by("pk"))
