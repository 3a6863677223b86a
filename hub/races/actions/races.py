"""Starting and ending a race. It ends with its last lane, or at its time limit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from hub import catalog
from hub.attempts.actions import abandon
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.clock import MILLISECOND
from hub.dailies.actions import terms_of
from hub.dailies.models import Daily
from hub.dailies.schedule import go_live
from hub.live.messages import Refusal
from hub.prepared import prepared
from hub.protocol import Options
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, StaffPreview
from hub.races.actions.lanes import close_lane, save_lanes
from hub.races.actions.locks import changing_lanes, changing_room
from hub.races.models import Lane, Race, Room, Seat, SeatStatus, StopReason
from hub.races.queries import fresh_boards, lanes_in, placed, who_knows

WAIT_ALONE = timedelta(seconds=30)
WAIT_TOGETHER = timedelta(seconds=8)


def willing_racers(room: Room) -> QuerySet[Seat]:
    """Who would be in a race that started now. Among friends nobody need say they are ready,
    unless it would spend their one attempt at the Daily.
    """
    here = room.taken_seats().filter(status=SeatStatus.HERE, is_watching=False)
    if room.is_quick or room.on_daily:
        return here.filter(Q(is_ready=True) | Q(pk=room.host_id or 0))
    return here


def set_timer(room: Room, now: datetime) -> None:
    """Have a quick room start soon if someone is ready, and sooner once they have company."""
    if not room.is_quick or not room.is_between_races(now):
        return
    ready = willing_racers(room).count()
    due = now + (WAIT_TOGETHER if ready > 1 else WAIT_ALONE)
    room.starts_by_itself_at = min(due, room.starts_by_itself_at or due) if ready else None


COUNTDOWN = timedelta(seconds=5)
BOARD_WAIT = timedelta(seconds=0.5)
"""For each place in the queue, until a waiting room asks again."""
LONGEST_BOARD_WAIT = 4 * BOARD_WAIT


def todays_daily(room: Room, now: datetime) -> Daily | None:
    return go_live(room.track, now) if room.on_daily else None


def start_race(room: Room, now: datetime) -> None:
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
    puzzle = daily.puzzle if daily else pool.take(fresh_boards(room), room.topic)
    if puzzle is None:
        place = pool.wait(fresh_boards(room), room.topic)
        room.starts_by_itself_at = now + min(place * BOARD_WAIT, LONGEST_BOARD_WAIT)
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
    game, track = room.game_track.game, room.game_track
    assert track.time_limit, "the contract tests hold every race track to a time limit"
    return Race.objects.create(
        room=room,
        number=room.race.number + 1 if room.race else 1,
        track=room.track,
        puzzle=puzzle,
        daily=daily,
        goal=game.standing(game.start(puzzle.current_spec, Options())).goal,
        spectators_see_boards=room.spectators_see_boards,
        starts_at=now + COUNTDOWN,
        ends_at=now + COUNTDOWN + track.time_limit,
    )


def _fresh_attempts(race: Race, seats: Sequence[Seat]) -> list[Attempt]:
    terms = {
        "puzzle": race.puzzle,
        "mode": Mode.RACE,
        "limit_ms": race.game_track.limit_ms,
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


def record_finishes(attempts: Iterable[Attempt]) -> None:
    """Close the lanes of those that were in a race, in the same few queries however many."""
    raced = {each.pk: each for each in attempts if each.audience}
    if not raced:
        return
    with changing_lanes({Room.id_from_topic(each.audience) for each in raced.values()}) as news:
        finished: defaultdict[Race, list[Lane]] = defaultdict(list)
        for lane in _lanes_of(*raced):
            if _finish(lane, raced[lane.attempt_id or 0]):
                finished[lane.race].append(lane)
        save_lanes([lane for lanes in finished.values() for lane in lanes])
        running = _still_running(finished)
        for race, lanes in finished.items():
            if race.pk not in running:
                last_ms = max(lane.finished_ms for lane in lanes)
                with changing_room(race.room_id) as room:
                    _end(room, race, race.starts_at + last_ms * MILLISECOND)
            elif race.daily_id is None and not any(lane.stop_reason for lane in lanes):
                # That is all that changed, so those who have the room need not read it again.
                news[race.room_id]["finishes"] = [
                    [x.attempt_id, x.outcome, x.finished_ms, x.progress, x.score] for x in lanes
                ]


@prepared
def _lanes_of(*attempt_ids: int) -> QuerySet[Lane]:
    return Lane.objects.select_related("race").filter(attempt__pk__in=attempt_ids)


def _finish(lane: Lane, attempt: Attempt) -> bool:
    """Close the lane with its attempt's result, unless it is too late for that."""
    assert attempt.ended_at
    # A move made just in time can be stored just after the race was settled.
    if attempt.ended_at >= lane.race.ends_at or lane.outcome not in (Outcome.OPEN, Outcome.EXPIRED):
        return False
    lane.attempt = attempt
    outcome = _outcome_in_race(attempt)
    if outcome == Outcome.ABANDONED:
        lane.stop_reason = StopReason.WITHDRAWN
    close_lane(lane, outcome, attempt.ended_at)
    return True


def _outcome_in_race(attempt: Attempt) -> Outcome:
    """Staff who open a Daily at the desk in the middle of a race on it are out of the race."""
    if attempt.ranked:
        return Outcome(attempt.outcome)
    looks = StaffPreview.objects.of(attempt.puzzle).filter(player=attempt.player_id)
    return Outcome.ABANDONED if looks.exists() else Outcome(attempt.outcome)


def forfeit(
    room: Room, seat: Seat, now: datetime, reason: StopReason = StopReason.WITHDRAWN
) -> bool:
    """Take a racer out of the running. An attempt at a Daily stays theirs to finish."""
    race = room.race
    if race is None or now >= race.ends_at or not _can_be_judged(race):
        return False
    lane = race.lanes.select_related("attempt").filter(seat=seat, outcome=Outcome.OPEN).first()
    if lane:
        lane.stop_reason = reason
        _close_unfinished(race, [lane], Outcome.ABANDONED, now)
        if not _still_running([race]):
            _end(room, race, max(now, race.starts_at))
    return lane is not None


def expire_lanes(room: Room, now: datetime) -> None:
    """Close the lanes of those who were still racing when the time ran out."""
    if (race := room.race) and now >= race.ends_at and _can_be_judged(race):
        if lanes := list(race.lanes.select_related("attempt").filter(outcome=Outcome.OPEN)):
            _close_unfinished(race, lanes, Outcome.EXPIRED, now)
            _end(room, race, now)
        set_timer(room, now)


def _can_be_judged(race: Race) -> bool:
    return race.track in catalog.race_tracks()


def _close_unfinished(race: Race, lanes: Sequence[Lane], outcome: Outcome, now: datetime) -> None:
    for lane in lanes:
        close_lane(lane, outcome, min(now, race.ends_at))
        if race.daily_id is None and lane.attempt_id:
            transaction.on_commit(partial(abandon, lane.attempt_id, now))
    save_lanes(lanes)


def _still_running(races: Iterable[Race]) -> set[int]:
    """The ids of those that have a lane open."""
    return {race_id for (race_id,) in _races_with_open_lanes(*races)}


@prepared
def _races_with_open_lanes(*races: Race) -> QuerySet[Lane, tuple[int]]:
    lanes = Lane.objects.filter(race__pk__in=races, outcome=Outcome.OPEN)
    return lanes.order_by().values_list("race").distinct()


def _end(room: Room, race: Race, now: datetime) -> None:
    """Every way in which a race ends comes through here, once its last lane has closed."""
    from hub import lifecycle  # It imports this module.

    lifecycle.race_ended(room, race, now)


def award_places(race: Race) -> None:
    lanes = lanes_in(race)
    for place, each in placed(race, lanes):
        each.place = place
    save_lanes(lanes)


def stop_race_clock(race: Race) -> None:
    """Bring its end forward to its last lane's, which moves the room on to the results."""
    last_ms = max(lane.finished_ms for lane in lanes_in(race))
    race.ends_at = min(race.ends_at, race.starts_at + last_ms * MILLISECOND)
    race.save(update_fields=["ends_at"])


def do_what_is_due(room_id: int, now: datetime) -> None:
    with changing_room(room_id) as room:
        expire_lanes(room, now)
        if room.starts_by_itself_at and now >= room.starts_by_itself_at:
            room.starts_by_itself_at = None
            with suppress(Refusal), transaction.atomic():  # Those who asked for it have gone.
                start_race(room, now)
