"""Starting and ending a race. It ends with its last lane, or at its time limit."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any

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
from hub.protocol import Options
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, StaffPreview, Use
from hub.races.actions.locks import changing_room
from hub.races.models import Lane, Race, Room, Seat, SeatStatus, StopReason
from hub.races.queries import placed, who_knows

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
BOARD_WAIT = timedelta(seconds=2)


def todays_daily(room: Room, now: datetime) -> Daily | None:
    return go_live(room.track, now) if room.on_daily else None


def start_race(room: Room, now: datetime) -> None:
    """Start the room's next race or, if the pool is dry, have it start once there is a board."""
    expire_lanes(room, now)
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
    fresh = pool.Kind(track.game.slug, track.level, Use.RACE)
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


def record_finishes(attempts: Iterable[Attempt]) -> None:
    """Close the lanes of those that were in a race, locking their rooms in order of id."""
    in_races = (each for each in attempts if each.audience)
    for attempt in sorted(in_races, key=lambda each: Room.id_from_topic(each.audience)):
        _record_finish(attempt)


def _record_finish(attempt: Attempt) -> None:
    assert attempt.ended_at
    news: dict[str, Any] = {}
    with changing_room(Room.id_from_topic(attempt.audience), news) as room:
        lane = Lane.objects.select_related("race").get(attempt=attempt)
        # A move made just in time can be stored just after the race was settled.
        in_time = attempt.ended_at < lane.race.ends_at
        if in_time and lane.outcome in (Outcome.OPEN, Outcome.EXPIRED):
            lane.attempt = attempt
            outcome = _outcome_in_race(attempt)
            if outcome == Outcome.ABANDONED:
                lane.stop_reason = StopReason.WITHDRAWN
            _close(lane.race, lane, outcome, attempt.ended_at)
            if _end_if_all_closed(room, lane.race, attempt.ended_at):
                return
            if lane.race.daily_id is None and not lane.stop_reason:
                # That is all that changed, so those who have the room need not read it again.
                result = [str(lane.outcome), lane.finished_ms, lane.progress, lane.score]
                news["finish"] = [attempt.pk, *result]


def _outcome_in_race(attempt: Attempt) -> Outcome:
    """Staff who open a Daily at the desk in the middle of a race on it are out of the race."""
    looks = StaffPreview.objects.of(attempt.puzzle).filter(player=attempt.player_id)
    return Outcome.ABANDONED if not attempt.ranked and looks.exists() else Outcome(attempt.outcome)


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
        _close_unfinished(race, lane, Outcome.ABANDONED, now)
        _end_if_all_closed(room, race, max(now, race.starts_at))
    return lane is not None


def expire_lanes(room: Room, now: datetime) -> None:
    """Close the lanes of those who were still racing when the time ran out."""
    if (race := room.race) and now >= race.ends_at and _can_be_judged(race):
        for lane in race.lanes.select_related("attempt").filter(outcome=Outcome.OPEN):
            _close_unfinished(race, lane, Outcome.EXPIRED, now)
            _end_if_all_closed(room, race, now)
        set_timer(room, now)


def _can_be_judged(race: Race) -> bool:
    return race.track in catalog.race_tracks()


def _close_unfinished(race: Race, lane: Lane, outcome: Outcome, now: datetime) -> None:
    _close(race, lane, outcome, min(now, race.ends_at))
    if race.daily_id is None and lane.attempt_id:
        transaction.on_commit(partial(abandon, lane.attempt_id, now))


def _close(race: Race, lane: Lane, outcome: Outcome, at: datetime) -> None:
    lane.outcome = outcome
    lane.finished_ms = max(0, (at - race.starts_at) // MILLISECOND)
    if lane.attempt:
        lane.progress, lane.score = lane.attempt.progress, lane.attempt.score
        lane.log_length = lane.attempt.log_length
    lane.save(
        update_fields=["outcome", "stop_reason", "finished_ms", "progress", "score", "log_length"]
    )


def _end_if_all_closed(room: Room, race: Race, now: datetime) -> bool:
    """Every way in which a race ends comes through here."""
    from hub import lifecycle  # It imports this module.

    if race.lanes.filter(outcome=Outcome.OPEN).exists():
        return False
    lifecycle.race_ended(room, race, now)
    return True


def award_places(race: Race) -> None:
    lanes = list(race.lanes.all())
    for place, each in placed(race, lanes):
        each.place = place
    Lane.objects.bulk_update(lanes, ["place"])


def stop_race_clock(race: Race) -> None:
    """Bring its end forward to its last lane's, which moves the room on to the results."""
    last_ms = max(race.lanes.values_list("finished_ms", flat=True))
    race.ends_at = min(race.ends_at, race.starts_at + last_ms * MILLISECOND)
    race.save(update_fields=["ends_at"])


def do_what_is_due(room_id: int, now: datetime) -> None:
    with changing_room(room_id) as room:
        expire_lanes(room, now)
        if room.starts_by_itself_at and now >= room.starts_by_itself_at:
            room.starts_by_itself_at = None
            with suppress(Refusal), transaction.atomic():  # Those who asked for it have gone.
                start_race(room, now)
