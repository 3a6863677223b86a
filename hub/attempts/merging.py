"""What becomes of a guest's attempts when an account claims them."""

from collections.abc import Collection, Iterable

from django.db.models import Q

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode
from hub.attempts.signals import attempt_reassigned


def lock_both(guest: Player, account: Player) -> list[Attempt]:
    """Lock the guest's attempts, and those of the account's that are on the same puzzles."""
    shared = Q(player=account, puzzle__in=guest.attempts.values("puzzle"))
    attempts = Attempt.objects.filter(Q(player=guest) | shared)
    return list(attempts.select_for_update(no_key=True).order_by("pk"))


def hand_over_attempts(
    locked: list[Attempt], account: Player, *, signed_up: bool, kept: Collection[int]
) -> None:
    """Keep a guest's history, without letting a sign-in be a second try at a Daily."""
    own = [each for each in locked if each.player_id == account.pk]
    for attempt in locked:
        if attempt.player_id == account.pk or attempt.pk in kept:
            continue
        rival = rival_of(attempt, own)
        if rival and not displaces(attempt, rival):
            if spoils(attempt, rival):
                Attempt.objects.filter(pk=rival.pk).update(ranked=False)
            attempt.delete()
            continue
        if rival:
            rival.delete()
        attempt.ranked = stays_ranked(attempt, account, signed_up=signed_up)
        attempt.player = account
        attempt.save(update_fields=["player", "ranked"])
        attempt_reassigned.send(Attempt, attempt=attempt)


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
    return attempt.mode == Mode.DAILY and attempt.has_begun and rival.is_open and rival.ranked


def stays_ranked(attempt: Attempt, account: Player, *, signed_up: bool = False) -> bool:
    """One who already had an account could have tried as many guests, and claimed the best."""
    if attempt.mode != Mode.DAILY or not attempt.has_begun:
        return attempt.ranked
    return attempt.ranked and (signed_up or attempt.created_at <= account.date_joined)
