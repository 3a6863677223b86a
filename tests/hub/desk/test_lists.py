"""What every list on the desk has in common."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.dailies.calendar import DAY
from hub.dailies.models import Excuse
from hub.desk.actions import staff
from hub.desk.admin.lists import CappedPaginator
from hub.races.actions import seats
from hub.review.models import Report
from tests.hub.desk.staff import logged, make_staff, rows_of
from tests.support.clocks import NOON, TODAY
from tests.support.factories import EASY, browser_of, make_account, make_daily, solve

LISTS = ["results", "players", "rooms", "excuses", "reports", "history", "staff"]


@pytest.fixture
def desk(owner):
    return browser_of(owner)


def add_a_row_to_each(daily, number):
    player = make_staff(f"player{number}", "Editor")
    coming = make_daily(TODAY + number * DAY).puzzle
    for subject in (player, solve(player, daily, 1000), coming):
        staff.record(player, subject, "Looked")
    seats.create_room(player, "Host", EASY, NOON)
    Excuse.objects.create(player=player, date=TODAY)
    Report.objects.create(player=player, puzzle=coming, topic="other", text="Top left")


def queries_for(desk, address):
    with CaptureQueriesContext(connection) as queries:
        rows = rows_of(desk.get(address))
    return len(rows), [query["sql"] for query in queries if "django_session" not in query["sql"]]


def test_more_rows_cost_no_more_queries_and_no_list_is_counted_to_its_end(desk, daily):
    add_a_row_to_each(daily, 1)
    before = {name: queries_for(desk, f"/admin/{name}/") for name in LISTS}
    for number in (2, 3):
        add_a_row_to_each(daily, number)
    for name in LISTS:
        rows, queries = queries_for(desk, f"/admin/{name}/")
        assert rows > before[name][0], name
        assert len(queries) <= len(before[name][1]), name
        [count] = [sql for sql in queries if sql.startswith("SELECT COUNT(*)")]
        assert f"LIMIT {CappedPaginator.most}" in count, name


def test_a_list_that_is_cut_short_says_so(desk, monkeypatch):
    monkeypatch.setattr(CappedPaginator, "most", 60)
    Player.objects.bulk_create(Player(username=n, name_key=n) for n in map(str, range(70)))
    assert "Only the first 60 are listed" in desk.get("/admin/players/").text


def test_no_list_can_be_filtered_or_sorted_by_what_it_does_not_show(desk, daily):
    for number in (1, 2):
        add_a_row_to_each(daily, number)
    secrets = ["password__startswith", "email", "token__gt", "text__contains", "user__password"]
    secrets += ["player__username__startswith", "puzzle__line__0", "_to_field"]
    for name in LISTS:
        for lookup in secrets:
            assert desk.get(f"/admin/{name}/", {lookup: "a"}).status_code == 400, (name, lookup)
        usual = queries_for(desk, f"/admin/{name}/")
        assert queries_for(desk, f"/admin/{name}/?o=-1.2.3.4") == usual, name


def test_no_search_finds_an_email_address_a_guests_username_or_a_reports_words(desk, ada, daily):
    guest = create_guest()
    Player.objects.filter(pk=ada.pk).update(email="secret@example.org")
    for player in (ada, guest):
        solve(player, daily, 1000)
        Excuse.objects.create(player=player, date=TODAY)
        Report.objects.create(player=player, puzzle=daily.puzzle, topic="other", text="Top left")
    for name in LISTS:
        for typed in ("secret@example.org", guest.username, "Top left", "x" * 101):
            assert rows_of(desk.get(f"/admin/{name}/", {"q": typed})) == [], (name, typed)
    for name in ("results", "excuses", "reports"):
        assert [row.player for row in rows_of(desk.get(f"/admin/{name}/?q=ADA"))] == [ada]


def tick(desk, address, action, *rows, **more):
    form = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]}
    return desk.post(address, form | more, follow=True)


def test_an_action_names_its_rows_asks_why_and_returns_to_the_list_as_it_was(desk, owner, ada):
    bo = make_account("bo")
    asked = tick(desk, "/admin/players/?show=all", "ban", ada, bo, owner)
    [(address, _)] = asked.redirect_chain
    assert asked.context["subjects"] == ["bo", "ada", "olive"]
    assert "Give a reason." in desk.post(address).text
    assert logged() == []
    done = desk.post(address, {"reason": "Spam"}, follow=True)
    assert done.redirect_chain == [("/admin/players/?show=all", 302)]
    assert list(map(str, done.context["messages"])) == [
        "olive: An owner of the site cannot be banned.",
        "bo is banned. ada is banned.",
    ]
    assert logged() == [("olive", "Banned", name, "Spam") for name in ("bo", "ada")]


def test_an_action_takes_only_the_rows_that_were_ticked(desk, owner, ada):
    assert tick(desk, "/admin/players/", "ban", ada, select_across=1).context["subjects"] == ["ada"]
    assert "one row at a time" in tick(desk, "/admin/players/", "rename", ada, owner).text
    assert "have left this list" in tick(desk, "/admin/players/?show=banned", "unban", ada).text
    assert "Tick the rows" in tick(desk, "/admin/players/", "ban", _selected_action="x").text
    assert "No action selected" in tick(desk, "/admin/players/", "delete_selected", ada).text
