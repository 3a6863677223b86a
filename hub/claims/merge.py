"""What becomes of a guest's attempts and seats when an account claims them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Q

from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.prepared import save_fields
from hub.races.actions.finish import forfeit
from hub.races.actions.locks import changing_room
from hub.races.actions.ratings import rebuild_ratings
from hub.races.actions.seats import unseat
from hub.races.contests import quick_lanes_of
from hub.races.models import Exemption, Lane, Room, Seat, SeatStatus
from hub.ratings.actions import lock_ratings_of


def lock_both(guest: Player, account: Player) -> list[Attempt]:
    """Lock all the attempts of both. Return the guest's, and the account's on the same puzzles."""
    both = Attempt.objects.filter(player__in=[guest, account]).order_by("pk")
    list(both.select_for_update(no_key=True).values_list("pk"))
    return list(both.filter(puzzle__in=guest.attempts.values("puzzle")))


def hand_over_attempts(
    locked: list[Attempt], account: Player, *, signed_up: bool, kept: Collection[int]
) -> list[Attempt]:
    """Keep a guest's history, without letting a sign-in be a second try at a Daily."""
    moved = []
    own = defaultdict(list)
    for attempt in locked:
        if attempt.player_id == account.pk:
            own[attempt.puzzle_id].append(attempt)
    for attempt in locked:
        if attempt.player_id == account.pk or attempt.pk in kept:
            continue
        rival = rival_of(attempt, own[attempt.puzzle_id])
        if rival and not displaces(attempt, rival):
            if spoils(attempt, rival):
                Attempt.objects.filter(pk=rival.pk).update(ranked=False)
            attempt.delete()
            continue
        if rival:
            rival.delete()
        attempt.ranked = stays_ranked(attempt, account, signed_up=signed_up)
        attempt.player = account
        save_fields(attempt, "player", "ranked")
        moved.append(attempt)
    return moved


def rival_of(attempt: Attempt, own: Iterable[Attempt]) -> Attempt | None:
    """The account's attempt that the guest's cannot be kept beside."""
    for other in own:
        is_alike = (other.puzzle_id, other.mode) == (attempt.puzzle_id, attempt.mode)
        if is_alike and (attempt.mode != Mode.PRACTICE or (attempt.is_open and other.is_open)):
            return other
    return None


def displaces(attempt: Attempt, rival: Attempt) -> bool:
    """Whether the guest's attempt is kept in place of the account's."""
    if attempt.mode == Mode.RACE or not attempt.has_begun:
        return False
    return not rival.has_begun or (attempt.mode == Mode.FREE and attempt.is_won > rival.is_won)


def spoils(attempt: Attempt, rival: Attempt) -> bool:
    """Whether the account's Daily would be finished by one who saw its board as the guest."""
    return attempt.is_daily and attempt.has_begun and rival.is_open and rival.ranked


def stays_ranked(attempt: Attempt, account: Player, *, signed_up: bool = False) -> bool:
    """One who already had an account could have tried as many guests, and claimed the best."""
    if not attempt.is_daily or not attempt.has_begun:
        return attempt.ranked
    return attempt.ranked and (signed_up or attempt.created_at <= account.date_joined)


def hand_over_play(
    guest: Player, account: Player, signed_up: bool, kept: Collection[int]
) -> list[Attempt]:
    """Return the attempts that moved. Seats go with them, since dropping one changes its lane."""
    now, attempts = clock.now(), lock_both(guest, account)
    racing = Q(player=account, lanes__outcome=Outcome.OPEN)
    seats = Seat.objects.filter(Q(player=guest) | racing)
    rooms = Room.objects.filter(pk__in=seats.values("room")).order_by("pk")
    room_ids = list(rooms.select_for_update(no_key=True).values_list("pk", flat=True))
    # One who has a rating could have tried as many guests, and claimed the best.
    ratings = lock_ratings_of(guest.pk, account.pk)
    rated_on = [each.track for each in ratings if each.player_id == account.pk and each.last_lane]
    guests_lanes = list(quick_lanes_of(guest.pk).values_list("pk", flat=True))
    moved = hand_over_attempts(attempts, account, signed_up=signed_up, kept=kept)
    handed_over = _hand_over_past_seats(guest, account, kept)
    for room_id in sorted(set(room_ids) - handed_over):
        with changing_room(room_id) as room:
            seat = room.seats.filter(player=guest).exclude(lanes__attempt__in=kept).first()
            emptied = Lane.objects.filter(race=room.race_id, outcome=Outcome.OPEN, attempt=None)
            for lane in emptied.filter(seat__player__in=[guest, account]):
                forfeit(room, lane.seat, now)
            if seat:
                _hand_over_seat(room, seat, account, now)
    if guests_lanes:
        claimed = quick_lanes_of(account.pk).filter(pk__in=guests_lanes, race__track__in=rated_on)
        claimed.exclude(exemption=Exemption.UNSEEN).update(exemption=Exemption.CLAIMED)
        rebuild_ratings(account)
        rebuild_ratings(guest)
    return moved


def _hand_over_past_seats(guest: Player, account: Player, kept: Collection[int]) -> set[int]:
    """Move those in closed rooms that the account was never in, and return the rooms."""
    past = guest.seats.exclude(room__closed_at=None).exclude(room__in=account.seats.values("room"))
    past = past.exclude(lanes__attempt__in=kept)
    room_ids = set(past.values_list("room", flat=True))
    past.update(player=account)
    return room_ids


def hand_over_unused_seat(room_id: int, guest: Player, account: Player, now: datetime) -> None:
    """A seat that has not raced holds no history, so it follows whoever signs in from its room."""
    with changing_room(room_id) as room:
        if seat := room.taken_seats().filter(player=guest, lanes=None).first():
            _hand_over_seat(room, seat, account, now)


def _hand_over_seat(room: Room, seat: Seat, account: Player, now: datetime) -> None:
    own = room.seats.filter(player=account).first()
    if own is None:
        seat.player = account
        seat.save(update_fields=["player"])
        return
    if own.status == SeatStatus.REMOVED:  # A spell as a guest must not undo that.
        forfeit(room, seat, now)
    elif seat.status in Seat.TAKEN:
        if own.status not in Seat.TAKEN:
            own.name, own.is_watching, own.is_ready = seat.name, seat.is_watching, seat.is_ready
            own.status, own.seen_at = seat.status, seat.seen_at
            own.save()
        if room.host_id == seat.pk:
            room.host = own
    seat.lanes.exclude(race__in=own.lanes.values("race")).update(seat=own)
    unseat(room, seat, SeatStatus.LEFT, now)


def hand_over_excuses(guest: Player, account: Player) -> None:
    guest.excuses.exclude(date__in=account.excuses.values("date")).update(player=account)
