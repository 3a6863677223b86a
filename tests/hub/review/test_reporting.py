import pytest

from hub import clock, lifecycle
from hub.accounts.guests import create_guest
from hub.attempts.actions import abandon
from hub.attempts.models import Attempt, ClockState
from hub.attempts.modes import Mode
from hub.attempts.views import ticket
from hub.dailies.actions import begin
from hub.desk import queries
from hub.desk.actions import puzzles
from hub.lifecycle import merge_guest
from hub.puzzles.models import Use
from hub.review.models import Report
from tests.support.editing import page_of
from tests.support.factories import browser_of, make_account, make_puzzle, solve

WORDS, SHOWN = "<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"


def report(attempt, text=WORDS, topic="fault", by=None):
    fields = {"topic": topic, "text": text}
    return browser_of(by or attempt.player).post(f"/results/{attempt.token}/report/", fields)


def under_way(player, puzzle, mode):
    return Attempt.objects.create(
        player=player, puzzle=puzzle, mode=mode, clock_state=ClockState.PAUSED
    )


@pytest.fixture
def attempt(ada, daily):
    return solve(ada, daily)


def test_a_report_from_the_result_card_reaches_the_desk_as_text(desk, editor, attempt):
    card = browser_of(attempt.player).get(f"/results/{attempt.token}/").text
    assert "Report this puzzle" in card
    assert report(attempt).status_code == 200
    assert "mid-solve" not in desk.get("/admin/reports/").text
    assert "1 open report" in desk.get("/admin/").text
    puzzles.look(editor, attempt.puzzle)
    for path in "/admin/reports/", page_of(attempt.puzzle):
        assert SHOWN in desk.get(path).text


def test_its_words_are_kept_from_an_editor_who_could_still_be_ranked(desk, attempt):
    report(attempt)
    for path in "/admin/reports/", page_of(attempt.puzzle):
        page = desk.get(path).text
        assert "Something is wrong with it" in page
        assert SHOWN not in page


def test_closing_one_is_in_the_history_once(desk, attempt):
    report(attempt)
    for _ in range(2):
        desk.post(f"/admin/reports/{Report.objects.get().pk}/close/")
    assert [entry.what for entry in queries.history_of(attempt.puzzle)] == ["Closed a report"]
    assert "open report" not in desk.get("/admin/").text


def test_only_its_own_player_can_report_an_attempt_and_only_once_they_have_seen_it(attempt, daily):
    stranger = make_account("bo")
    assert report(attempt, by=stranger).status_code == 404
    assert report(begin(stranger, daily, clock.now())).status_code == 409
    assert browser_of(None).post(f"/results/{attempt.token}/report/").status_code == 404


@pytest.mark.parametrize("mode", [Mode.DAILY, Mode.FREE, Mode.PRACTICE, Mode.RACE])
def test_a_report_from_the_middle_of_play_says_so_and_changes_nothing(desk, ada, daily, mode):
    use = {Mode.FREE: Use.FREE, Mode.RACE: Use.RACE}.get(mode)
    attempt = under_way(ada, make_puzzle(use=use) if use else daily.puzzle, mode)
    before = Attempt.objects.values().get()
    answer = browser_of(ada).post(ticket(attempt)["report"], {"topic": "hard"})
    assert answer.json() == {"thanks": "Thank you. The editors have your report."}
    assert Attempt.objects.values().get() == before
    assert browser_of(ada).get(f"/results/{attempt.token}/walkthrough/").status_code == 403
    assert "Sent mid-solve" in desk.get("/admin/reports/").text
    assert lifecycle.export_player(ada)["reports"][0]["is_mid_solve"]


def test_a_playtest_offers_no_report(editor, daily):
    attempt = under_way(editor, daily.puzzle, Mode.PLAYTEST)
    assert (ticket(attempt)["report"], report(attempt).status_code) == ("", 404)


def test_a_reported_race_board_stays_shut_on_the_desk_until_everyone_is_done(desk, editor, ada):
    puzzle = make_puzzle(use=Use.RACE)
    racers = [under_way(player, puzzle, Mode.RACE) for player in (editor, ada)]
    report(racers[0])
    for racer in racers:
        queue = desk.get("/admin/reports/").text
        assert "Campfires Easy, race board no." in queue
        assert SHOWN not in queue
        assert page_of(puzzle) not in queue
        assert desk.get(page_of(puzzle)).status_code == 404
        abandon(racer.pk, clock.now())
    for path in "/admin/reports/", page_of(puzzle):
        assert SHOWN in desk.get(path).text


@pytest.mark.parametrize("floor", [1, 2])
def test_a_climbs_report_is_about_the_floor_reached_which_its_climber_cannot_look_up(
    desk, editor, ada, floor
):
    def reported_by(player):
        floors = [make_puzzle("emberfall", f"floor-{n + 1}", Use.FREE) for n in range(floor)]
        climb = under_way(player, floors[0], Mode.FREE)
        climb.stages.set(floors[1:])
        report(climb)
        assert player.reports.get().puzzle == floors[-1]
        return floors[-1]

    assert SHOWN in desk.get(page_of(reported_by(ada))).text
    assert desk.get(page_of(reported_by(editor))).status_code == 404


@pytest.mark.parametrize(
    ("fields", "why"),
    [({"text": "x" * 501}, "at most 500"), ({"text": "\0"}, "Null"), ({"topic": "?"}, "Choose")],
)
def test_a_bad_report_is_refused_with_the_cause(attempt, fields, why):
    response = report(attempt, **fields)
    assert response.status_code == 400
    assert why in response.json()["error"]


def test_a_line_break_counts_as_one_character_as_it_does_in_the_browser(attempt):
    assert report(attempt, "x\r\n" * 249 + "xx").status_code == 200


def test_a_resend_is_stored_once_and_a_fourth_report_on_a_puzzle_is_refused(attempt):
    assert [report(attempt, text).status_code for text in "aabcd"] == [200] * 4 + [429]
    assert Report.objects.count() == 3


def test_a_network_has_an_hourly_allowance(attempt, daily, settings, time):
    settings.FIRESIDE_REPORTS_PER_HOUR = 1
    report(attempt)
    other = solve(make_account("bo"), daily)
    assert "limit of 1 report an hour" in report(other).json()["error"]
    time.advance(hours=1)
    assert report(other).status_code == 200


def test_a_guests_report_follows_them_into_the_download_and_goes_with_the_account(ada, daily):
    guest = create_guest()
    report(solve(guest, daily))
    merge_guest(guest, ada, signed_up=True)
    [exported] = lifecycle.export_player(ada)["reports"]
    assert (exported["text"], exported["daily"]) == (WORDS, daily.date)
    lifecycle.delete_player(ada)
    assert not Report.objects.exists()
