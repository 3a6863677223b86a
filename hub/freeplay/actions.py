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
def begin(player: Player, track: GameTrack) -> Attempt | pool.Place:
    """Return the board that is going, else a new one, else the player's place in the queue."""
    # Two tabs that start at once must get the same board.
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
    if attempt := current_attempt(player, track):
        return attempt
    kind, holder = pool.Kind(track.game.slug, track.level, Use.FREE), f"player.{player.pk}"
    puzzle = (
        _unmet_puzzle(player, kind, holder) if can_be_shared(track) else pool.take(kind, holder)
    )
    return begin_on(player, track, puzzle) if puzzle else pool.wait(kind, holder)


def begin_on(player: Player, track: GameTrack, puzzle: Puzzle) -> Attempt:
    terms = {"hints_allowed": track.options.hints, "limit_ms": track.limit_ms}
    return Attempt.objects.get_or_create(terms, player=player, puzzle=puzzle, mode=Mode.FREE)[0]


def _unmet_puzzle(player: Player, kind: pool.Kind, holder: str) -> Puzzle | None:
    """An imported board, else one from the pool, else one that only other players have had."""
    known = Puzzle.objects.playable().filter(in_stock=False, **kind._asdict()).order_by("pk")
    unmet = known.exclude(attempts__player=player).exclude(status=ReviewStatus.REJECTED)
    return unmet.filter(is_imported=True).first() or pool.take(kind, holder) or unmet.last()
