"""Free play: each track continues the player's latest open board, and there is always another."""

from django.db import transaction

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.catalog import GameTrack
from hub.freeplay.queries import can_be_shared, current_attempt
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, ReviewStatus, Use


@transaction.atomic
def begin(player: Player, track: GameTrack) -> Attempt | None:
    """Return the board that is going, else a new one, else None while one is being made."""
    # Two tabs that start at once must get the same board.
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
    if attempt := current_attempt(player, track):
        return attempt
    puzzle = _unmet_puzzle(player, track)
    return begin_on(player, track, puzzle) if puzzle else None


def begin_on(player: Player, track: GameTrack, puzzle: Puzzle) -> Attempt:
    terms = {"hints_allowed": track.options.hints, "limit_ms": track.limit_ms}
    return Attempt.objects.get_or_create(terms, player=player, puzzle=puzzle, mode=Mode.FREE)[0]


def _unmet_puzzle(player: Player, track: GameTrack) -> Puzzle | None:
    """An imported board, else one from the pool, else one that only other players have had."""
    kind = pool.Kind(track.game.slug, track.level, Use.FREE)
    if not can_be_shared(track):
        return pool.take(kind)
    known = Puzzle.objects.playable().filter(in_stock=False, **kind._asdict()).order_by("pk")
    unmet = known.exclude(attempts__player=player).exclude(status=ReviewStatus.REJECTED)
    return unmet.filter(is_imported=True).first() or pool.take(kind) or unmet.last()
