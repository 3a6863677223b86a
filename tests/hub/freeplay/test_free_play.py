import pytest

from hub.attempts.models import Attempt
from hub.dailies.streaks import streaks_of
from hub.puzzles.models import Use
from leaderboards.models import Score
from tests.support.factories import browser_of, make_account, make_puzzle, play_through

START = "/campfires/start/?level=easy"
NEW = "/campfires/new/?level=easy"


def stock(count, level="easy"):
    return [make_puzzle(level=level, use=Use.FREE, in_stock=True) for _ in range(count)]


def start(player, path=START):
    return Attempt.objects.get(token=browser_of(player).post(path).json()["token"])


def test_a_free_board_has_three_hints_and_no_limit(ada):
    stock(1)
    attempt = start(ada)
    assert (attempt.hints_allowed, attempt.limit_ms, attempt.closes_at) == (3, None, None)


def test_a_board_is_continued_until_a_new_one_is_asked_for(ada):
    stock(2)
    first = start(ada)
    assert start(ada) == first
    assert first.token in browser_of(ada).get("/campfires/").text
    browser_of(ada).post(NEW)
    assert start(ada).puzzle != first.puzzle
    first.refresh_from_db()
    assert first.outcome == "abandoned"


def test_a_page_gives_up_only_the_board_that_it_shows(ada):
    stock(2)
    first = start(ada)
    browser_of(ada).post(NEW, {"attempt": first.pk, "moves": 0})
    second = start(ada)
    assert second != first
    for shown in first.pk, "", "²", "9" * 30:
        assert browser_of(ada).post(NEW, {"attempt": shown}).status_code == 302
    assert start(ada) == second


def test_a_page_that_knew_of_no_marks_gives_up_none(ada):
    stock(2)
    marked = play_through(start(ada), ["ash 0"])
    page = browser_of(ada).post(NEW, {"attempt": marked.pk, "moves": 0}, follow=True)
    assert "marked elsewhere" in page.text
    assert "data-confirm=" in page.text
    assert start(ada) == marked
    browser_of(ada).post(NEW, {"attempt": marked.pk, "moves": 1})
    assert start(ada) != marked


def test_the_address_of_a_finished_attempt_shows_it_to_its_player_alone(ada):
    stock(1)
    attempt = start(ada)
    play_through(attempt, attempt.puzzle.line)

    def shown(player, query):
        return browser_of(player).get(f"/campfires/?{query}").context["attempt"]

    assert shown(ada, f"level=easy&attempt={attempt.pk}") == attempt
    for query in "level=easy", f"level=hard&attempt={attempt.pk}", "attempt=x", "attempt=%00":
        assert shown(ada, query) is None
    for stranger in make_account("bo"), None:
        assert shown(stranger, f"level=easy&attempt={attempt.pk}") is None


def test_a_dry_pool_lends_others_boards_but_never_ones_own_nor_a_daily(ada, daily):
    (only,) = stock(1)
    assert start(make_account("bo")).puzzle == only
    assert start(ada).puzzle == only
    browser_of(ada).post(NEW)
    waiting = browser_of(ada).post(START)
    assert (waiting.status_code, "on its way" in waiting.json()["waiting"]) == (202, True)


def test_the_page_opens_on_the_level_played_last(ada):
    stock(1, "medium")
    assert browser_of(ada).get("/campfires/").context["track"].slug == "easy"
    start(ada, "/campfires/start/?level=medium")
    assert browser_of(ada).get("/campfires/").context["track"].slug == "medium"


def test_a_link_gives_a_friend_the_same_board(ada, client):
    stock(2)
    link = browser_of(ada).post(START).json()["link"]
    assert "A friend’s board" in client.get(link).text
    client.post(f"{link}start/")
    mine, theirs = Attempt.objects.all()
    assert mine.puzzle == theirs.puzzle
    assert mine.player != theirs.player


def test_a_link_opens_no_daily_race_or_unseen_board(client, daily):
    for puzzle in (daily.puzzle, make_puzzle(use=Use.RACE), *stock(1)):
        assert client.get(f"/campfires/board/{puzzle.token}/").status_code == 404
        assert client.post(f"/campfires/board/{puzzle.token}/start/").status_code == 404


@pytest.mark.parametrize("path", ["/campfires/?level=brutal", "/campfires/?level=%00", "/chess/"])
def test_an_unknown_level_or_game_is_not_found(client, db, path):
    assert client.get(path).status_code == 404


def test_a_free_solve_is_personal_and_touches_no_rank_or_streak(ada, time):
    stock(1)
    attempt = start(ada)
    play_through(attempt, ["hint", *attempt.puzzle.line])
    card = browser_of(ada).get(f"/results/{attempt.token}/free/").text
    assert "Hints</dt><dd>1" in card
    assert not Score.objects.exists()
    assert not streaks_of(ada, time.now)


def test_the_server_counts_hints_across_sockets(ada, open_socket):
    stock(1)
    attempt = start(ada)
    for number in (1, 2, 3, 4):
        socket = open_socket(attempt.socket_path, ada)
        socket.send("resume")
        socket.until("snapshot", lambda snapshot: snapshot["view"])
        reply = socket.ask("move", n=number, move="hint")
        assert reply.get("code") == "illegal_move" if number == 4 else reply["events"]


def test_leaving_a_friends_board_goes_back_to_ones_own(ada):
    stock(2)
    own, link = start(ada), browser_of(make_account("bo")).post(START).json()["link"]
    start(ada, f"{link}start/")
    browser_of(ada).post(f"{link}new/")
    assert start(ada) == own


def test_waiting_for_a_board_is_free_and_one_past_the_limit_stays_in_the_pool(ada, settings):
    settings.FIRESIDE_BOARDS_PER_HOUR = 1
    assert [browser_of(ada).post(START).status_code for _ in range(3)] == [202] * 3
    _, spare = stock(2)
    start(ada)
    assert browser_of(make_account("bo")).post(START).status_code == 429
    spare.refresh_from_db()
    assert spare.in_stock
