"""Attempts that count for nothing, and so can be made again and again."""

from django.db import transaction

from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode, Outcome
from hub.attempts.stopwatch import limit_ms
from hub.protocol import Track
from hub.puzzles.models import Puzzle


@transaction.atomic
def rehearse(player: Player, puzzle: Puzzle, mode: Mode, track: Track) -> Attempt:
    """Return the attempt that is going, or else a new one. Earlier practice is kept."""
    mine = {"player": player, "puzzle": puzzle, "mode": mode}
    if mode == Mode.PLAYTEST:
        Attempt.objects.filter(**mine).exclude(outcome=Outcome.OPEN).delete()
    terms = {"ranked": False, "hints_allowed": track.options.hints, "limit_ms": limit_ms(track)}
    return Attempt.objects.get_or_create(terms, **mine, outcome=Outcome.OPEN)[0]
