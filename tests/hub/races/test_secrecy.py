import json

import pytest

from hub.accounts.guests import create_guest
from hub.operations.backups.file import tables, verify
from hub.operations.backups.restore import restore
from hub.puzzles.models import Use
from hub.races.actions import seats
from hub.races.actions.quick import quick_match
from hub.races.actions.start import COUNTDOWN, GATHERING
from hub.races.models import Race, Room
from tests.hub.races.conftest import Person
from tests.support.factories import EASY, browser_of, make_account, make_puzzle, play_through, solve
from tests.upgrades.test_saved_sites import SITES, VERSIONS


def boards_heard(person):
    return [frame for frame in person.everything_heard() if frame["type"] == "boards"]


def signature(racer, squares):
    """Has a racer make marks like nobody else's, and returns how they are written."""
    racer.play("ash " + " ".join(map(str, squares)), "fire 35")
    return "".join("x" if square in squares else "." for square in range(35)) + "F"


def test_nobody_who_can_still_compete_is_sent_a_rivals_marks_or_an_early_board(
    host, join, start, time
):
    bo, cy, watcher = join("Bo"), join("Cy"), join("Di", watching=True)
    everyone = [host, bo, cy, watcher]
    host.configure(spectators_see_boards=True)
    host.send("start", race=1)
    for racer in (host, bo, cy):
        racer.sees_phase("countdown")
        racer.sit_down()
    rows = json.dumps(host.attempt.puzzle.spec["rows"])
    for person in everyone:
        table = browser_of(person.player).get(f"/races/{person.room.code}/1/table/").text
        assert rows not in json.dumps(person.everything_heard()) + table

    time.advance(seconds=5)
    for racer in (host, bo, cy):
        racer.table.until("snapshot", lambda snapshot: snapshot["view"])
    marks = {host: signature(host, [0, 1]), bo: signature(bo, [2, 3])}
    cy.solve()
    for onlooker in (watcher, cy):
        for pattern in marks.values():
            while pattern not in json.dumps(onlooker.socket.frames):
                onlooker.socket.receive()
        assert rows in json.dumps(boards_heard(onlooker))
    bo.connect()
    for racer, rival in [(host, bo), (bo, host)]:
        assert boards_heard(racer) == []
        assert marks[rival] not in json.dumps(racer.everything_heard())
        assert "solution" not in json.dumps(racer.everything_heard())


def test_last_races_finisher_is_a_racer_again_in_the_next(host, join, start):
    bo = join("Bo")
    start(host, bo)
    bo.solve()
    bo.socket.until("boards")
    host.solve()
    host.sees_phase("results")
    start(host, bo, number=2)
    signature(host, [0])
    bo.socket.until("progress", lambda news: news["lanes"] == [[host.seat, 1, 0]])
    assert {frame["race"] for frame in boards_heard(bo)} == {1}


def test_a_watcher_who_comes_late_to_an_empty_process_gets_the_boards_as_they_stand(
    host, join, start, daphne
):
    host.configure(spectators_see_boards=True)
    start(host)
    marks = signature(host, [7, 8])
    for socket in host.sockets:
        socket.close()
    daphne.settle()
    boards = join("Late").socket.until("boards")
    assert boards["glimpses"] == {str(host.seat): {"marks": marks}}


def test_by_default_finishers_see_boards_at_once_and_everyone_else_when_the_race_is_over(
    host, join, start
):
    host.send("watch", watching=True)  # The host's screen may be a projector.
    host.sees(lambda room: room["seats"][0]["watching"])
    bo, cy, quitter, watcher = join("Bo"), join("Cy"), join("Q"), join("Di", watching=True)
    start(bo, cy, quitter)
    quitter.send("give_up")
    quitter.sees(lambda room: "abandoned" in str(room))
    host.configure(spectators_see_boards=True)  # Too late for this race.
    onlookers = [host, quitter, watcher, join("Late")]
    bo.solve()
    marks = signature(cy, [0])
    bo.socket.until("boards", lambda news: marks in json.dumps(news))
    rows = cy.attempt.puzzle.spec["rows"]
    for person in onlookers:
        assert boards_heard(person) == []
        table = browser_of(person.player).get(f"/races/{person.room.code}/1/table/").text
        assert json.dumps(rows) not in table + json.dumps(person.socket.frames)

    cy.send("give_up")
    for person in onlookers:
        boards = person.socket.until("boards")
        assert boards["view"]["rows"] == rows
        assert boards["glimpses"][str(bo.seat)]["marks"].count("F") == len(rows)


def test_the_final_boards_hold_a_last_move_that_was_never_announced(host, join, start):
    watcher = join("Di", watching=True)
    start(host)
    play_through(host.attempt, host.attempt.puzzle.line, ms=0)
    assert watcher.socket.until("boards")["glimpses"][str(host.seat)]["marks"].count("F") == 6


def test_a_quick_match_never_shows_boards_to_someone_who_joins_to_watch(open_socket, time):
    make_puzzle(use=Use.RACE, in_stock=True)
    guest, spy = create_guest(), create_guest()
    racer = Person(open_socket, quick_match(guest, "", EASY, time.now), guest)
    seats.join(racer.room.pk, spy, "", time.now, watching=True)
    watcher = Person(open_socket, racer.room, spy)
    switches = {"on_daily": False, "is_public": True, "spectators_see_boards": True}
    for person in (racer, watcher):
        assert person.refusal("configure", track=EASY, **switches) == "not_host"
    time.now += GATHERING
    racer.sees_phase("countdown")
    time.now += COUNTDOWN
    racer.sit_down()
    racer.table.ask("resume")
    signature(racer, [0])
    watcher.socket.until("progress")
    assert boards_heard(watcher) == []


@pytest.mark.parametrize("opted_in", [False, True])
def test_in_a_scored_race_a_finisher_waits_too_since_a_better_line_could_be_passed_on(
    host, join, start, opted_in
):
    make_puzzle("emberfall", "race", Use.RACE, in_stock=True)
    bo = join("Bo")
    host.configure(track="emberfall/floor", spectators_see_boards=opted_in)
    start(host, bo)
    bo.solve()
    bo.sees(lambda room: "won" in str(room))
    assert bo.connect()["phase"] == "racing"
    assert bool(boards_heard(bo)) is opted_in
    host.solve()
    host.socket.until("boards", lambda news: str(bo.seat) in news["glimpses"])


def test_rooms_stored_when_showing_boards_was_the_default_keep_them_secret(transactional_db):
    backup = SITES / f"{VERSIONS[0]}.jsonl.gz"
    stored = [
        row[table.columns.index("spectators_see_boards")]
        for table, rows in tables(backup)
        for row in rows
        if "spectators_see_boards" in table.columns
    ]
    assert set(stored) == {True}
    restore(backup, verify(backup))
    for model in (Room, Race):
        assert set(model.objects.values_list("spectators_see_boards", flat=True)) == {False}


def test_on_the_daily_only_those_who_have_solved_it_see_boards(host, join, start, daily):
    solver = make_account("sol")
    solve(solver, daily)
    host.configure(on_daily=True, spectators_see_boards=True)
    veteran, quitter, watcher = join("Sol", solver), join("Q"), join("Di", watching=True)
    start(host, quitter)
    quitter.send("give_up")
    quitter.sees(lambda room: "abandoned" in str(room))
    marks = signature(host, [0])
    veteran.socket.until("boards", lambda news: marks in json.dumps(news))
    for person in (quitter, watcher):
        person.socket.until("progress")
        assert boards_heard(person) == []
    assert daily.puzzle.spec["rows"][0] not in json.dumps(watcher.everything_heard())


def test_a_daily_keeps_its_secret_after_the_race_from_all_who_have_not_solved_it(
    host, join, start, daily
):
    solver = solve(make_account("sol"), daily).player
    host.configure(on_daily=True)
    veteran, quitter, watcher = join("Sol", solver), join("Q"), join("Di", watching=True)
    start(host, quitter)
    quitter.send("give_up")
    signature(host, [0])
    veteran.socket.until("progress")
    assert boards_heard(veteran) == []
    host.play("clear")
    host.solve()
    veteran.socket.until("boards")
    for person in (quitter, watcher):
        assert person.connect()["phase"] == "results"
        results = browser_of(person.player).get(f"/races/{person.room.code}/1/results/").text
        assert boards_heard(person) == []
        assert json.dumps(daily.puzzle.spec["rows"]) not in results
    quitter.solve()
    quitter.socket.until("boards")


@pytest.mark.parametrize("part", ["table", "results"])
def test_a_stranger_gets_nothing_of_a_room(host, start, client, open_socket, part):
    start(host)
    host.solve()
    host.sees_phase("results")
    eve = make_account("eve")
    for stranger in (client, browser_of(eve)):
        assert stranger.get(f"/races/{host.room.code}/1/{part}/").status_code == 404
    for player in (None, eve):
        socket = open_socket(f"/ws/v1/rooms/{host.room.code}/", player)
        assert (socket.close_code(), len(socket.frames)) == (4403, 1)
