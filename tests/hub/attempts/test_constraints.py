import pytest
from django.db import IntegrityError

from hub.attempts.models import Attempt, LogEntry
from tests.support.clocks import NOON


@pytest.mark.parametrize(
    "change",
    [
        {"outcome": "won"},
        {"ended_at": NOON},
        {"outcome": "glorious", "ended_at": NOON},
        {"elapsed_ms": 300_001},
        {"last_move": 1},
        {"last_move": 10_001, "log_length": 10_001},
        {"played_epoch": 1},
    ],
    ids=str,
)
def test_the_database_refuses_an_impossible_attempt(attempt, change):
    with pytest.raises(IntegrityError):
        Attempt.objects.update(**change)


def test_the_database_refuses_a_second_attempt_at_a_daily(attempt):
    with pytest.raises(IntegrityError):
        Attempt.objects.create(player=attempt.player, puzzle=attempt.puzzle, mode=attempt.mode)


def test_the_database_refuses_two_entries_at_one_position(attempt):
    entry = {"attempt": attempt, "position": 0, "kind": "move", "elapsed_ms": 0, "progress": 0}
    LogEntry.objects.create(**entry, body="ash 1")
    with pytest.raises(IntegrityError):
        LogEntry.objects.create(**entry, body="ash 2")
