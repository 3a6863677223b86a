import pytest

from hub.accounts.guests import create_guest
from hub.attempts.models import Attempt
from hub.puzzles.models import Puzzle, Use
from hub.races.actions import requests, seats
from hub.races.actions.start import BOARD_WAIT, COUNTDOWN
from hub.races.messages import Start
from hub.races.models import Race
from leaderboards.models import Score
from tests.hub.races.conftest import Person
from tests.support.factories import EASY, browser_of, make_account, make_puzzle, play_through


def standings(room):
    return [(lane["name"], lane["place"], lane["outcome"]) for lane in room["race"]["lanes"]]


def test_everyone_gets_one_board_when_the_countdown_ends_and_nothing_before(host, join, time):
    bo = join("Bo")
    host.send("start", race=1)
    for racer in (host, bo):
        racer.sees_phase("countdown")
        greeting = racer.sit_down()
        assert (greeting["view"], greeting["opens_in_ms"]) == (None, 5000)
    time.advance(milliseconds=4999)
    for request in ({"type": "resume"}, {"type": "move", "n": 1, "move": "ash 0"}):
        assert bo.table.ask(**request)["code"] == "not_started"
        assert bo.table.receive()["view"] is None
    time.advance(milliseconds=1)
    boards = [racer.table.receive()["view"]["rows"] for racer in (host, bo)]
    assert boards[0] == boards[1] == Race.objects.get().puzzle.spec["rows"]


def test_a_race_ranks_by_verified_finish_and_ends_with_its_last_racer(host, join, start, time):
    bo, cy = join("Bo"), join("Cy")
    start(host, bo, cy)
    time.advance(seconds=20)
    bo.solve()
    assert standings(host.sees(lambda room: room["race"]["lanes"][0]["place"]))[0] == (
        "Bo",
        1,
        "won",
    )
    cy.send("give_up")
    assert cy.table.until("snapshot")["outcome"] == "abandoned"
    time.advance(seconds=15)
    host.solve()
    results = cy.sees_phase("results")
    assert standings(results) == [("Bo", 1, "won"), ("Ada", 2, "won"), ("Cy", None, "abandoned")]
    assert [lane["finished_ms"] for lane in results["race"]["lanes"]] == [20_000, 35_000, 20_000]
    assert not Score.objects.exists()


def test_rivals_see_fires_standing_without_conflict_right_or_wrong(host, join, start):
    bo = join("Bo")
    start(host, bo)
    wrong = next(f"fire {n}" for n in range(5) if f"fire {n}" not in bo.attempt.puzzle.line)
    bo.play(wrong)
    assert host.socket.until("progress")["lanes"] == [[bo.seat, 1, 0]]
    bo.play("fire 5")
    assert host.socket.until("progress")["lanes"] == [[bo.seat, 0, 0]]


def test_the_clock_never_stops_and_there_are_no_hints(host, start, time):
    start(host)
    assert host.table.ask("pause")["code"] == "cannot_pause"
    host.table.receive()
    assert host.table.ask("move", n=1, move="hint")["code"] == "illegal_move"
    host.table.close(4000)
    time.advance(minutes=2)
    assert host.sit_down()["clock"]["elapsed_ms"] == 120_000


def test_coming_back_restores_seat_marks_and_standings(host, join, start, time):
    bo = join("Bo")
    start(host, bo)
    seat = bo.seat
    bo.play("fire 0")
    for socket in bo.sockets:
        socket.close(4000)
    host.play(*host.attempt.puzzle.line[:3])
    host.socket.until("progress", lambda news: [host.seat, 3, 0] in news["lanes"])
    time.advance(seconds=20)
    lanes = bo.connect()["race"]["lanes"]
    assert (bo.seat, [lane["progress"] for lane in lanes]) == (seat, [3, 1])
    assert bo.sit_down()["view"]["marks"].startswith("F")


def test_the_time_limit_ends_a_race_even_for_those_who_have_gone(host, join, start, time):
    bo = join("Bo")
    start(host, bo)
    bo.play("fire 0")
    bo.table.close()
    time.advance(minutes=5)
    results = host.sees(lambda room: room["race"]["lanes"][0]["outcome"] != "open")
    assert standings(results) == [("Bo", None, "expired"), ("Ada", None, "expired")]
    host.table.send("move", n=1, move="fire 0")
    assert host.table.until("snapshot")["acked"] == 0
    assert set(Attempt.objects.values_list("outcome", "elapsed_ms")) == {("expired", 300_000)}


def test_simultaneous_rematches_make_one_race_on_a_new_board_with_the_latecomer(
    host, join, start, open_socket
):
    bo = join("Bo")
    start(host, bo)
    late = join("Late")
    assert len(late.connect()["race"]["lanes"]) == 2
    host.solve()
    bo.solve()
    host.sees_phase("results")
    other_tab = open_socket(f"/ws/v1/rooms/{host.room.code}/", host.player)
    for socket in (host.socket, other_tab, bo.socket, host.socket):
        socket.send("rematch", race=2)
    assert len(late.sees_phase("countdown")["race"]["lanes"]) == 3
    other_tab.drain()
    assert not [frame for frame in host.everything_heard() if frame.get("code") == "still_racing"]
    first, second = Race.objects.order_by("number")
    assert first.puzzle != second.puzzle


def test_a_guests_rematch_only_asks_the_host_for_one(host, join, start):
    bo = join("Bo")
    start(host, bo)
    host.solve()
    bo.solve()
    bo.sees_phase("results")
    bo.send("rematch", race=2)
    assert host.sees(lambda room: room["seats"][1]["ready"])["phase"] == "results"


def test_a_fresh_board_is_never_one_that_anyone_has_met(host, daily, time):
    Puzzle.objects.update(in_stock=False)
    make_puzzle(use=Use.FREE, in_stock=True)
    host.send("start", race=1)
    assert host.sees(lambda room: room["starts_by_itself_in_ms"])["phase"] == "lobby"
    new = make_puzzle(use=Use.RACE, in_stock=True)
    time.now += BOARD_WAIT
    host.sees_phase("countdown")
    assert Race.objects.get().puzzle == new


def test_rooms_that_wait_for_a_board_are_told_their_place_and_served_in_order(
    host, open_socket, time
):
    Puzzle.objects.update(in_stock=False)
    guest = create_guest()
    second = Person(open_socket, seats.create_room(guest, "", EASY, time.now), guest)
    for place, person in enumerate([host, second], 1):
        person.send("start", race=1)
        assert person.sees(lambda room: room["starts_by_itself_in_ms"])["queue_place"] == place
    make_puzzle(use=Use.RACE, in_stock=True)
    second.send("start", race=1)  # Asking again neither jumps the queue nor loses the place.
    assert second.sees()["queue_place"] == 2
    time.now += BOARD_WAIT
    assert host.sees_phase("countdown")["queue_place"] is None
    time.now += BOARD_WAIT
    assert second.sees(lambda room: room["queue_place"] == 1)["phase"] == "lobby"


def test_a_scored_race_ranks_by_score_and_then_time(host, join, start, time):
    make_puzzle("emberfall", "race", Use.RACE, in_stock=True)
    bo, cy = join("Bo"), join("Cy")
    host.configure(track="emberfall/floor")
    start(host, bo, cy)
    for racer, moves in [(cy, ["resign"]), (bo, None), (host, None)]:
        time.advance(seconds=5)
        racer.play(*moves) if moves else racer.solve()
    assert standings(host.sees_phase("results")) == [
        ("Bo", 1, "won"),
        ("Ada", 2, "won"),
        ("Cy", None, "lost"),
    ]


def test_results_show_places_times_a_chart_and_the_evenings_tally(host, join, start, time):
    bo = join("<b>Bo")
    for number, order in [(1, (bo, host)), (2, (bo, host))]:
        start(host, bo, number=number)
        url = f"/races/{host.room.code}/{number}/results/"
        assert browser_of(bo.player).get(url).status_code == 404
        for racer in order:
            time.advance(seconds=30)
            racer.solve()
        host.sees_phase("results")
    page = browser_of(host.player).get(url)
    assert [(x.name, x.wins, x.points) for x in page.context["tally"]] == [
        ("<b>Bo", 2, 4),
        ("Ada", 0, 2),
    ]
    assert [line.path[-6:] for line in page.context["chart"].lines] == ["V0H500", "0H1000"]
    for part in ("0:30.0", "1:00.0", "&lt;b&gt;Bo</bdi> wins"):
        assert part in page.text
    assert "<b>" not in page.text


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"type": "start", "race": 5}, "still_racing"),
        ({"type": "give_up"}, "not_racing"),
        ({"type": "remove", "seat": 2**31 - 1}, "no_such_seat"),
        ({"type": "rename", "name": "a\x00"}, "bad_name"),
        ({"type": "move", "n": 1, "move": "ash 1"}, "malformed"),
        ({"type": "start", "race": 2**70}, "malformed"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused_by_name(host, request_, code):
    assert host.refusal(**request_) == code
    assert not Race.objects.exists()


def test_a_race_cannot_be_restarted_under_its_racers(host, start, time):
    start(host)
    time.now += COUNTDOWN
    assert host.refusal("start", race=2) == "still_racing"


def test_results_are_drawn_once_for_all_until_what_they_show_changes(host, start):
    start(host)
    host.solve()
    host.sees_phase("results")
    browser, url = browser_of(host.player), f"/races/{host.room.code}/1/results/"
    assert browser.get(url).templates
    host.send("ready", ready=True)
    host.sees(lambda room: room["seats"][0]["ready"])
    assert "races/results.html" not in [each.name for each in browser.get(url).templates]
    host.send("rename", name="Adele")
    host.sees(lambda room: room["seats"][0]["name"] == "Adele")
    assert "Adele</bdi> raced alone" in browser.get(url).text


def test_the_tally_counts_a_race_whose_time_ran_out_while_nobody_was_looking(ada, room, time):
    seats.join(room.pk, make_account("bo"), "Bo", time.now)
    requests.perform(room.pk, room.seats.first().pk, Start(1), time.now)
    time.now += COUNTDOWN
    attempt = ada.attempts.get()
    play_through(attempt, attempt.puzzle.line)
    time.advance(hours=1)
    page = browser_of(ada).get(f"/races/{room.code}/1/results/")
    assert [(x.name, x.wins, x.points) for x in page.context["tally"]] == [
        ("Ada", 1, 2),
        ("Bo", 0, 0),
    ]
