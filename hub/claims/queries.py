"""What a guest has played, and what would become of it in an account."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from hub import catalog, clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt, ClockState, Outcome
from hub.attempts.modes import Mode
from hub.attempts.queries import has_seen
from hub.claims import merge
from hub.dailies.models import Daily
from hub.ratings.models import Rating
from hub.ratings.queries import ratings_of

MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class GuestDaily:
    attempt: Attempt
    daily: Daily
    consequence: str


@dataclass(frozen=True, slots=True)
class GuestHistory:
    rows: list[GuestDaily]
    """The latest Dailies, each of which may be left with the guest."""
    earlier_wins: int
    earlier_misses: int
    races: int
    other_puzzles: int
    ratings: list[tuple[Rating, Rating | None]]
    """The guest's, each with the account's own that would stand in its place."""


def played(guest: Player) -> QuerySet[Attempt]:
    """Leaves out those for which Start was only requested, unless a race is waiting on them."""
    in_a_race = Q(mode=Mode.RACE) | Q(outcome=Outcome.OPEN, lane__isnull=False)
    return guest.attempts.filter(~Q(clock_state=ClockState.WAITING) | in_a_race)


def dailies_played(guest: Player) -> QuerySet[Attempt]:
    return played(guest).filter(mode=Mode.DAILY)


def may_hold_a_miss(guest: Player) -> bool:
    """An unfinished Daily counts, since it becomes one."""
    return dailies_played(guest).exclude(outcome=Outcome.WON, removed_at=None).exists()


def latest_dailies(guest: Player) -> list[Attempt]:
    attempts = dailies_played(guest).filter(puzzle__daily__track__in=catalog.daily_tracks())
    latest = attempts.select_related("puzzle__daily").order_by("-puzzle__daily__date", "pk")
    return list(latest[:MOST_LISTED])


def guest_history(guest: Player, account: Player) -> GuestHistory:
    latest = latest_dailies(guest)
    own = list(account.attempts.filter(puzzle__in=[each.puzzle_id for each in latest]))
    earlier = dailies_played(guest).exclude(pk__in=[each.pk for each in latest])
    wins = earlier.filter(outcome=Outcome.WON, removed_at=None).count()
    own_ratings = ratings_of(account)
    return GuestHistory(
        rows=[
            GuestDaily(each, each.puzzle.daily, _consequence(each, own, account)) for each in latest
        ],
        earlier_wins=wins,
        earlier_misses=earlier.count() - wins,
        races=played(guest).filter(mode=Mode.RACE).count(),
        other_puzzles=played(guest).filter(mode__in=[Mode.FREE, Mode.PRACTICE]).count(),
        ratings=[(each, own_ratings.get(track)) for track, each in ratings_of(guest).items()],
    )


def kept_with(guest: Player, dailies: Collection[Attempt]) -> list[int]:
    """The attempts that stay with these Dailies: practice on them, and races from their seats."""
    same_puzzle = Q(puzzle__in=[each.puzzle_id for each in dailies])
    same_seat = Q(mode=Mode.RACE, lane__seat__lanes__attempt__in=dailies)
    return list(guest.attempts.filter(same_puzzle | same_seat).values_list("pk", flat=True))


def _consequence(attempt: Attempt, own: list[Attempt], account: Player) -> str:
    rival = merge.rival_of(attempt, own)
    if rival and not merge.displaces(attempt, rival):
        if merge.spoils(attempt, rival):
            return _("Your own attempt stands in its place, and becomes unranked.")
        return _("Your own attempt stands in its place.")
    is_ranked = merge.stays_ranked(attempt, account)
    if attempt.is_open and is_ranked:
        return _("Yours to finish. Left unfinished, it is a miss.")
    if attempt.is_open:
        return _("Yours to finish, unranked. Left unfinished, it is a miss.")
    if not attempt.is_won or attempt.removed_at:
        is_void = attempt.puzzle.daily.voided_at
        return _("Voided, so it ends no streak.") if is_void else _("A miss, which ends a streak.")
    if is_ranked and not (attempt.held_at or attempt.puzzle.daily.voided_at):
        return _("Counts for your streak and the leaderboard.")
    return _("Counts for your streak, unranked.")


def spoiled(account: Player, guest: Player, daily: Daily | None) -> list[Daily]:
    """Those that the guest has seen and the account could still be ranked on.

    With no `daily`, it looks at all that a room's host could choose.
    """
    in_rooms = Daily.objects.filter(date=clock.today(), track__in=catalog.race_tracks())
    dailies = [daily] if daily else in_rooms.filter(track__in=catalog.daily_tracks())
    settled = account.attempts.filter(mode=Mode.DAILY).exclude(outcome=Outcome.OPEN, ranked=True)
    return [
        each
        for each in dailies
        if not each.voided_at
        and has_seen(guest, each.puzzle_id)
        and not settled.filter(puzzle=each.puzzle_id).exists()
    ]
