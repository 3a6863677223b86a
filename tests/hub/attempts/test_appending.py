import re
from dataclasses import replace

import pytest
from django.db import OperationalError, connection

from hub import clock, lifecycle
from hub.accounts.models import Player
from hub.attempts import consumers, journal, takeover
from hub.attempts.appends import PendingEntry
from hub.attempts.messages import Move
from hub.attempts.models import Attempt, EntryKind, Outcome
from hub.attempts.modes import Mode
from hub.attempts.queries import log_of
from hub.dailies.actions import begin
from hub.protocol import Standing, Status
from leaderboards.models import Score
from tests.support.clocks import NOON
from tests.support.factories import commit, make_account
from tests.support.threads import at_once


def append_of(attempt, *moves):
    play = takeover.take_over(attempt.token, attempt.player)
    play.resume()
    for number, move in enumerate(moves, 1):
        play.move(Move(number, move))
    return play.take_append()[0]


def test_a_repeated_append_does_nothing(attempt, log):
    append = append_of(attempt, "ash 1")
    assert commit([append, append]) == [True, False]
    assert commit([append]) == [False]
    assert log() == ["ash 1"]


def test_an_append_from_an_earlier_epoch_fails_alone(attempt, daily, log):
    stale, fresh = append_of(attempt, "ash 1"), append_of(attempt, "ash 2")
    neighbour = append_of(begin(make_account("bo"), daily, clock.now()), "ash 3")
    assert commit([stale, neighbour, fresh]) == [False, True, True]
    assert log() == ["ash 2"]


def test_every_figure_and_any_text_is_stored_as_it_was_given(attempt):
    body = 'é "x" \\ %s ⛺'
    append = replace(
        append_of(attempt),
        entries=[
            PendingEntry(EntryKind.MOVE, "12", 1, 2, 3),
            PendingEntry(EntryKind.DEAL, body, 4, 5, 6),
        ],
        heard_at=NOON.replace(microsecond=123456),
        standing=Standing(Status.PLAYING, progress=7, goal=8, score=9),
        **(figures := {"last_move": 1, "elapsed_ms": 11, "away_ms": 12, "pauses": 13}),
    )
    assert commit([append], lease_id=2**62 - 1) == [True]
    figures |= {"progress": 7, "goal": 8, "score": 9, "log_length": 2, "played_epoch": 1}
    figures |= {"heard_at": append.heard_at, "clock_state": "running", "lease_id": 2**62 - 1}
    assert Attempt.objects.filter(**figures).count() == 1
    assert log_of(Attempt.objects.get()) == [(0, "move", "12", 1, 2, 3), (1, "deal", body, 4, 5, 6)]


@pytest.mark.stack("cluster")
def test_moves_that_end_nothing_take_one_round_trip_to_postgresql(
    transactional_db, attempt, django_assert_num_queries
):
    append = append_of(attempt, "ash 1")
    with django_assert_num_queries(1):
        assert commit([append]) == [True]


@pytest.mark.stack("cluster")
def test_a_commit_does_not_look_at_every_open_attempt_though_there_were_none_when_last_counted(
    attempt,
):
    players = Player.objects.bulk_create(
        Player(username=x, name_key=x) for x in map(str, range(300))
    )

    def add(**fields):
        Attempt.objects.bulk_create(
            Attempt(player=x, puzzle=attempt.puzzle, **fields) for x in players
        )

    def explain(execute, sql, *arguments):
        execute(f"EXPLAIN ANALYZE {sql}", *arguments)
        plan.extend(line for (line,) in arguments[-1]["cursor"].fetchall())
        return execute(sql, *arguments)

    append, plan = append_of(attempt, "ash 1"), []
    add(mode=Mode.FREE, outcome=Outcome.WON, ended_at=NOON)
    connection.cursor().execute(f"ANALYZE {Attempt._meta.db_table}")
    add(mode=Mode.RACE)
    with connection.execute_wrapper(explain):
        commit([append])
    handled = re.findall(r"actual .* rows=(\d+)\S* loops=(\d+)", "\n".join(plan))
    assert max(int(number) for pair in handled for number in pair) == 1, "\n".join(plan)


def test_a_small_batch_is_left_longer_to_fill_but_never_for_long():
    assert [journal.seconds_to_fill(n) for n in (0, 16, 24)] == pytest.approx([0.075, 0.06, 0.04])


def test_nothing_is_appended_to_an_attempt_that_has_ended(attempt, daily):
    winning = append_of(attempt, *daily.puzzle.line)
    assert commit([winning]) == [True]
    assert commit([replace(winning, position=6)]) == [False]


def test_writers_racing_for_one_position_cannot_fork_the_log(transactional_db, attempt, log):
    append = append_of(attempt, "ash 1")
    assert sorted(at_once(commit, [[append]] * 8)) == [[False]] * 7 + [[True]]
    assert log() == ["ash 1"]


def test_an_append_that_raises_is_rolled_back_with_its_score_and_spares_its_batch(
    attempt, daily, log, monkeypatch
):
    def explode(*_):
        raise RuntimeError

    neighbour = append_of(begin(make_account("bo"), daily, clock.now()), "ash 3")
    batch = [append_of(attempt, *daily.puzzle.line), neighbour]
    monkeypatch.setattr(lifecycle, "flag_if_implausible", explode)  # The last step.
    assert journal.store_or_fail(batch, lease_id=1) == [journal.FAILED, journal.STORED]
    assert log() == []
    assert not Score.objects.exists()


@pytest.mark.parametrize("landed", [False, True])
def test_a_failed_commit_is_never_acknowledged_and_a_resend_counts_once(
    playing, log, monkeypatch, landed
):
    working = journal.commit

    def fail(appends, lease_id):
        monkeypatch.setattr(journal, "commit", working)
        if landed:
            working(appends, lease_id)
        raise OperationalError("disk full")

    monkeypatch.setattr(consumers, "RETRY_SECONDS", 0)
    monkeypatch.setattr(journal, "commit", fail)
    assert playing.ask("move", n=1, move="ash 1")["code"] == "not_saved"
    assert playing.receive()["acked"] == landed
    assert playing.ask("move", n=1, move="ash 1")["type"] == "ack"
    assert log() == ["ash 1"]


def test_a_database_that_cannot_be_read_closes_the_socket_for_a_retry(connect, monkeypatch):
    def fail(*_):
        raise OperationalError("connection refused")

    monkeypatch.setattr(takeover, "take_over", fail)
    socket, error = connect()
    assert (error["code"], socket.close_code()) == ("unavailable", 4503)
