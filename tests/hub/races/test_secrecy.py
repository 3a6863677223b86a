import json

import pytest

from tests.support.factories import browser_of, make_account, solve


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
    start(host)
    marks = signature(host, [7, 8])
    for socket in host.sockets:
        socket.close()
    daphne.settle()
    boards = join("Late").socket.until("boards")
    assert boards["glimpses"] == {str(host.seat): {"marks": marks}}


def test_a_room_can_keep_boards_from_spectators_but_not_from_finishers(host, join, start):
    bo, quitter, watcher = join("Bo"), join("Q"), join("Di", watching=True)
    host.configure(spectators_see_boards=False)
    start(host, bo, quitter)
    quitter.send("give_up")
    quitter.sees(lambda room: "abandoned" in str(room))
    host.configure(spectators_see_boards=True)  # Too late for this race.
    bo.solve()
    bo.socket.until("boards")
    signature(host, [0])
    watcher.socket.until("progress", lambda news: [host.seat, 1, 0] in news["lanes"])
    assert boards_heard(watcher) == boards_heard(quitter) == []


def test_on_the_daily_only_those_who_have_solved_it_see_boards(host, join, start, daily):
    solver = make_account("sol")
    solve(solver, daily)
    host.configure(on_daily=True)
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
