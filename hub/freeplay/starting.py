"""Free play: each track continues the player's latest open board, and there is always another."""

from django.db import transaction
from django.db.models import QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.stopwatch import limit_ms
from hub.catalog import GameTrack
from hub.protocol import Ranking
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, ReviewStatus, Use


def track_of(puzzle: Puzzle) -> GameTrack | None:
    return catalog.with_level(catalog.free_tracks(), puzzle.game, puzzle.level)


def can_be_shared(track: GameTrack) -> bool:
    # Scored runs have a leaderboard, which a puzzle learned from someone else would spoil.
    return track.track.ranking is Ranking.TIME


def attempts_on(player: Player | None, track: GameTrack) -> QuerySet[Attempt]:
    """The player's attempts on a track, newest first."""
    return Attempt.objects.filter(
        player=player, mode=Mode.FREE, puzzle__game=track.game.slug, puzzle__level=track.track.level
    ).order_by("-pk")


def current_attempt(player: Player | None, track: GameTrack) -> Attempt | None:
    return attempts_on(player, track).filter(outcome=Outcome.OPEN).first() if player else None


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
    terms = {"hints_allowed": track.track.options.hints, "limit_ms": limit_ms(track.track)}
    return Attempt.objects.get_or_create(terms, player=player, puzzle=puzzle, mode=Mode.FREE)[0]


def _unmet_puzzle(player: Player, track: GameTrack) -> Puzzle | None:
    """An imported board, else one from the pool, else one that only other players have had."""
    kind = pool.Kind(track.game.slug, track.track.level, Use.FREE)
    if not can_be_shared(track):
        return pool.take(kind)
    known = Puzzle.objects.filter(in_stock=False, **kind._asdict()).order_by("pk")
    unmet = known.exclude(attempts__player=player).exclude(status=ReviewStatus.REJECTED)
    return unmet.filter(is_imported=True).first() or pool.take(kind) or unmet.last()
