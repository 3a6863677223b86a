"""Every edit against midnight and against a player's Start, on real threads and connections."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection, connections, transaction

from hub.attempts.models import Attempt
from hub.dailies.actions import EditRefused
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily, NamedLock
from hub.dailies.schedule import lock_track
from hub.desk.actions import imports, puzzles
from hub.puzzles.models import Puzzle
from hub.review.models import Candidate
from tests.support.editing import EASY_6, MIDNIGHT, TOMORROW, imported, puzzle_on
from tests.support.factories import EASY, browser_of
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("transactional_db")

LAST_MOMENT = MIDNIGHT - timedelta(microseconds=1)


@pytest.fixture(params=["approve", "reject", "swap away", "swap in", "schedule"])
def edit(request, editor, tomorrows, later, time):
    """An edit of tomorrow's Easy, which returns the puzzle that tomorrow should then get."""
    time.now = LAST_MOMENT
    candidate = imported(editor, EASY_6)[0] if request.param == "schedule" else None
    return {
        "approve": lambda: puzzles.approve(editor, tomorrows) or tomorrows,
        "reject": lambda: puzzles.reject(editor, tomorrows, "Dull") or later,
        "swap away": lambda: puzzles.swap(editor, tomorrows, TOMORROW + DAY) or later,
        "swap in": lambda: puzzles.swap(editor, later, TOMORROW) or later,
        "schedule": lambda: imports.schedule(editor, candidate, TOMORROW),
    }[request.param]


@pytest.fixture
def start(ada):
    client = browser_of(ada)

    def start():
        ticket = client.post(f"/campfires/daily/easy/{TOMORROW}/start/").json()
        return Attempt.objects.get(token=ticket["token"]).puzzle

    return start


@pytest.fixture
def up_to_the_lock():
    """Runs work on another thread, and returns its future once it is asking for the lock."""
    asking = Event()

    def watch(execute, sql, *rest):
        if sql == "BEGIN IMMEDIATE" or (NamedLock._meta.db_table in sql and "FOR UPDATE" in sql):
            asking.set()
        return execute(sql, *rest)

    def run(work):
        try:
            with connection.execute_wrapper(watch):
                return work()
        finally:
            connections.close_all()

    def up_to_the_lock(work):
        future = threads.submit(run, work)
        assert asking.wait(20), "it never asked for the lock"
        return future

    with ThreadPoolExecutor(1) as threads:
        yield up_to_the_lock


def everything():
    return (
        list(Daily.objects.order_by("pk").values_list("date", "puzzle")),
        list(Puzzle.objects.order_by("pk").values_list("status")),
        list(Candidate.objects.values_list("fitness")),
    )


def test_an_edit_that_waits_for_the_lock_until_midnight_is_refused(edit, up_to_the_lock, time):
    before = everything()
    with transaction.atomic():
        lock_track(EASY)
        editing = up_to_the_lock(edit)
        time.now = MIDNIGHT
    with pytest.raises(EditRefused, match="has gone live"):
        editing.result()
    assert everything() == before


def test_a_start_waits_for_an_edit_that_was_in_time_but_commits_after_midnight(
    edit, start, up_to_the_lock, time
):
    with transaction.atomic():
        due = edit()
        time.now = MIDNIGHT
        starting = up_to_the_lock(start)
    assert starting.result() == due == puzzle_on(TOMORROW)


def test_an_editor_whose_clock_is_behind_cannot_change_what_a_player_has_begun(edit, start, time):
    time.now = MIDNIGHT
    start()
    time.now, before = LAST_MOMENT, everything()
    with pytest.raises(EditRefused, match="has gone live"):
        edit()
    assert everything() == before


def test_whichever_comes_first_the_player_has_the_puzzle_that_the_day_keeps(edit, start, time):
    def try_to_edit():
        try:
            return edit()
        except EditRefused:
            return None

    def start_at_midnight():
        time.now = MIDNIGHT
        return start()

    planned = puzzle_on(TOMORROW)
    edited, begun = at_once(lambda work: work(), [try_to_edit, start_at_midnight])
    assert begun == puzzle_on(TOMORROW) == (edited or planned)
    assert not begun.is_rejected


def test_two_editors_who_swap_the_same_days_at_once_lose_no_puzzle(editor, tomorrows, later):
    def swap(move):
        try:
            puzzles.swap(editor, *move)
        except EditRefused as refusal:
            return str(refusal)

    refusals = at_once(swap, [(tomorrows, TOMORROW + DAY), (later, TOMORROW)])
    assert set(refusals) == {None, "It is already on that day."}
    assert (puzzle_on(TOMORROW), puzzle_on(TOMORROW + DAY)) == (later, tomorrows)
