"""Staged free play, with Emberfall's climb."""

import pytest

from hub import catalog
from hub.accounts.guests import create_guest
from hub.attempts import stages
from hub.attempts.queries import walkthrough_of
from hub.attempts.stages import next_stage
from hub.freeplay.actions import begin
from hub.lifecycle import merge_guest
from hub.puzzles.models import Puzzle, Reservation, Use
from leaderboards.models import BestRun
from tests.support.factories import browser_of, make_puzzle, play_through
from tests.support.waiting import eventually

START = "/emberfall/start/?level=climb"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(stages, "RETRY_SECONDS", 0.05)


def floor(number):
    return make_puzzle("emberfall", f"floor-{number}", Use.FREE, in_stock=True)


def climb(player):
    floor(1)
    return begin(player, catalog.free_tracks()["emberfall/climb"])


def test_the_next_floor_is_ordered_early_and_dealt_into_the_log_once_it_is_made(ada, open_socket):
    attempt = climb(ada)
    socket = open_socket(attempt.socket_path, ada)
    socket.send("resume")
    assert eventually(Reservation.objects.first).level == "floor-2"
    moves = [*attempt.puzzle.line, "next"]
    for number, move in enumerate(moves, 1):
        socket.send("move", n=number, move=move)
    socket.until("ack", lambda ack: ack["n"] == len(moves))
    assert socket.until("queued") == {
        "type": "queued",
        "place": 1,
        "message": "You are next in the queue.",
    }

    second = floor(2)
    assert socket.until("snapshot")["view"]["floor"] == 2
    attempt.refresh_from_db()
    assert (attempt.last_move, attempt.log_length) == (len(moves), len(moves) + 1)

    attempt.stages.clear()
    Puzzle.objects.filter(pk=second.pk).delete()  # The log must replay by itself.
    elsewhere = open_socket(attempt.socket_path, ada)
    elsewhere.receive()
    assert elsewhere.ask("resume")["view"]["floor"] == 2
    assert len(walkthrough_of(attempt)) == 2


def test_only_a_players_best_run_is_kept_and_it_follows_a_guest(ada):
    def run(player):
        attempt = climb(player)
        return play_through(attempt, [*attempt.puzzle.line, "resign"])

    guest = create_guest()
    scores = [run(ada).score, run(guest).score]
    assert BestRun.objects.filter(listed=True).count() == 1
    merge_guest(guest, ada, signed_up=False)
    assert list(BestRun.objects.values_list("player", "points", "listed")) == [
        (ada.pk, max(scores), True)
    ]


def test_a_climb_never_gets_a_floor_that_someone_has_seen(ada):
    floor(2)
    earlier = climb(create_guest())
    assert next_stage(earlier.pk, "floor-2").level == "floor-2"
    assert begin(ada, catalog.free_tracks()["emberfall/climb"]) == 1
    assert next_stage(climb(ada).pk, "floor-2") == 1


def test_climbers_past_the_stock_are_told_their_places_and_served_in_order(ada):
    first, second = browser_of(ada), browser_of(create_guest())
    assert first.post(START).json() == {
        "waiting": "A new board is on its way. You are next in the queue.",
        "place": 1,
    }
    floor(1)
    assert second.post(START).json() == {
        "waiting": "A new board is on its way. You are number 2 in the queue.",
        "place": 2,
    }
    assert first.post(START).status_code == 200
    assert second.post(START).json()["place"] == 1


def test_the_climbs_page_shows_the_personal_best(ada):
    attempt = climb(ada)
    play_through(attempt, [*attempt.puzzle.line, "resign"])
    assert f"Personal best: {attempt.score:,}" in browser_of(ada).get("/emberfall/").text
