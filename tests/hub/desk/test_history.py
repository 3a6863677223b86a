from hub import lifecycle
from hub.desk.actions import staff
from tests.hub.desk.staff import logged
from tests.support.factories import browser_of, solve


def test_the_history_says_who_did_what_when_and_why(moderator, ada):
    staff.record(moderator, ada, "Banned", "<b>Rude</b>")
    page = browser_of(moderator).get("/admin/history/").text
    for part in ("<bdi>mo</bdi>", "Banned", "<bdi>ada</bdi>", "12:00 UTC", "&lt;b&gt;Rude"):
        assert part in page


def test_a_long_history_comes_in_pages_latest_first(moderator, ada):
    for number in range(51):
        staff.record(moderator, ada, f"Deed {number}")
    browser = browser_of(moderator)
    for page, first in [("1", "Deed 50"), ("2", "Deed 0"), ("99", "Deed 0"), ("junk", "Deed 50")]:
        assert browser.get("/admin/history/", {"page": page}).context["entries"][0].what == first


def test_a_moderator_who_deletes_their_account_leaves_their_history(moderator, owner, ada):
    staff.record(moderator, ada, "Banned", "Rude")
    lifecycle.delete_player(moderator)
    assert logged() == [("mo", "Banned", "ada", "Rude")]
    assert not browser_of(owner).get("/admin/players/banned/").context["page"]


def test_a_player_who_deletes_their_account_takes_their_name_out_of_it(moderator, ada, daily):
    staff.record(moderator, ada, "Renamed")
    staff.record(moderator, solve(ada, daily), "Removed a result", label="ada: Easy")
    staff.record(moderator, moderator, "Kept")
    lifecycle.delete_player(ada)
    assert [subject for _, _, subject, _ in logged()] == ["Former player", "Former player", "mo"]
