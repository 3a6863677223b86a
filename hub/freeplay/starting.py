"""Free play: a player has at most one board going on each track, and may always have another."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.dealing import unmet_puzzle
from hub.attempts.ending import abandon
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.stopwatch import limit_ms
from hub.catalog import GameTrack
from hub.puzzles.models import Puzzle


def track_of(puzzle: Puzzle) -> GameTrack | None:
    tracks = catalog.free_tracks().values()
    level = (puzzle.game, puzzle.level)
    return next((each for each in tracks if (each.game.slug, each.track.level) == level), None)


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
    puzzle = unmet_puzzle(player.pk, track.game.slug, track.track.level)
    return begin_on(player, track, puzzle) if puzzle else None


def begin_on(player: Player, track: GameTrack, puzzle: Puzzle) -> Attempt:
    terms = {"hints_allowed": track.track.options.hints, "limit_ms": limit_ms(track.track)}
    return Attempt.objects.get_or_create(terms, player=player, puzzle=puzzle, mode=Mode.FREE)[0]


def give_up(player: Player | None, track: GameTrack, now: datetime) -> None:
    for attempt in attempts_on(player, track).filter(outcome=Outcome.OPEN):
        abandon(attempt.pk, now)
