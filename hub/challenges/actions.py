from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.attempts.actions import lock_attempts_of
from hub.attempts.models import Outcome
from hub.attempts.modes import Mode
from hub.challenges.queries import Challenge, knows_board, race_going
from hub.live.messages import Refusal
from hub.races.actions.locks import changing_room
from hub.races.actions.seats import create_room
from hub.races.actions.start import open_race
from hub.races.ghosts import recording_of
from hub.races.models import Ghost, RaceKind, Room
from hub.races.queries import name_among_strangers


def accept(challenge: Challenge, player: Player, name: str, now: datetime) -> Room:
    """Begin the countdown against the recording, in a room of the player's own."""
    puzzle, ghost = challenge.run.puzzle, _recording(challenge)
    name = name or name_among_strangers(player)
    with transaction.atomic():
        # Two devices that accept at once must get the same race.
        Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
        lock_attempts_of(player)
        if race := race_going(player, challenge, now):
            return race.room
        if knows_board(player, challenge, now):
            raise Refusal("known_board", _("You have already seen this board."))
        # Any that is left never came to show the board, and so has not used up their one try.
        player.attempts.filter(puzzle=puzzle, mode=Mode.RACE).delete()
        with changing_room(create_room(player, name, challenge.track.key, now).pk) as room:
            seats = list(room.seats.all())
            open_race(room, puzzle, seats, now, kind=RaceKind.CHALLENGE, ghosts=[ghost])
    return room


def _recording(challenge: Challenge) -> Ghost:
    ghost, limit_ms = recording_of(challenge.run), challenge.track.limit_ms
    if challenge.is_late and limit_ms:
        ghost = ghost.as_of(limit_ms - 1)
        ghost.outcome, ghost.finished_ms = Outcome.EXPIRED, limit_ms
        ghost.trail = [step for step in ghost.trail if step[0] < limit_ms]
    return ghost
