import pytest

from hub import clock
from hub.accounts import personal_data
from hub.accounts.guests import create_guest
from hub.accounts.merging import merge_guest
from hub.dailies.starting import begin
from hub.desk import history
from hub.desk.review import decisions
from hub.desk.review.models import Report
from tests.support.editing import page_of
from tests.support.factories import browser_of, make_account, solve

WORDS, SHOWN = "<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"


def report(attempt, text=WORDS, topic="fault", by=None):
    fields = {"topic": topic, "text": text}
    return browser_of(by or attempt.player).post(f"/results/{attempt.token}/report/", fields)


@pytest.fixture
def attempt(ada, daily):
    return solve(ada, daily)


def test_a_report_from_the_result_card_reaches_the_desk_as_text(desk, editor, attempt):
    card = browser_of(attempt.player).get(f"/results/{attempt.token}/").text
    assert f'action="/results/{attempt.token}/report/"' in card
    assert report(attempt).status_code == 200
    assert "1 open report" in desk.get("/admin/").text
    decisions.look(editor, attempt.puzzle)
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
    assert [entry.what for entry in history.of(attempt.puzzle)] == ["Closed a report"]
    assert "open report" not in desk.get("/admin/").text


def test_only_its_own_player_can_report_an_attempt_and_only_once_it_has_ended(attempt, daily):
    stranger = make_account("bo")
    assert report(attempt, by=stranger).status_code == 404
    assert report(begin(stranger, daily, clock.now())).status_code == 404
    assert browser_of(None).post(f"/results/{attempt.token}/report/").status_code == 404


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
    [exported] = personal_data.export(ada)["reports"]
    assert (exported["text"], exported["daily"]) == (WORDS, daily.date)
    personal_data.delete(ada)
    assert not Report.objects.exists()
