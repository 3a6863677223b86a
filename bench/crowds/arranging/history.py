"""A long history of free play."""

from django.db import connection, transaction

from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt, LogEntry
from hub.puzzles.models import Puzzle


@transaction.atomic
def main(username: str, attempts: int, moves: int) -> None:
    """Each attempt is a win on a copy of one puzzle."""
    player, now = Player.objects.get(username=username), clock.now()
    puzzle = Puzzle.objects.filter(use="free").values().first()
    assert puzzle
    copies = [
        Puzzle(**{**puzzle, "id": None, "in_stock": False, **unique(f"{username}{number}")})
        for number in range(attempts)
    ]
    won = {"outcome": "won", "ended_at": now, "elapsed_ms": moves * 1000, "clock_state": "paused"}
    made = Attempt.objects.bulk_create(
        Attempt(player=player, puzzle=copy, mode="free", log_length=moves, last_move=moves, **won)
        for copy in Puzzle.objects.bulk_create(copies)
    )
    with connection.cursor() as cursor:  # Half a million models would take a minute.
        cursor.executemany(
            f"INSERT INTO {LogEntry._meta.db_table} "
            "(attempt_id, position, kind, body, elapsed_ms, progress) "
            "VALUES (%s, %s, 'move', %s, %s, 0)",
            [(each.pk, n, f"ash {n}", n * 1000) for each in made for n in range(moves)],
        )


def unique(text: str) -> dict[str, str]:
    return {"token": text, "fingerprint": text}
