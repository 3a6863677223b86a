import re

import pytest

from hub import catalog, lifecycle
from hub.accounts.guests import create_guest
from hub.races.actions.seats import close_room
from hub.races.models import Room
from hub.races.tasks import tidy_rooms
from leaderboards.circles import actions, models
from leaderboards.circles.models import Circle
from leaderboards.queries import tables
from tests.support.factories import browser_of, make_account


@pytest.fixture
def circle(ada):
    browser_of(ada).post("/circles/", {"name": " The  <Office> "})
    return Circle.objects.get()


@pytest.fixture
def bo(circle):
    player = make_account("bo")
    assert browser_of(player).post(link(circle)).url == circle.get_absolute_url()
    return player


def link(circle):
    return f"/circles/join/{circle.invitation}/"


def test_a_circle_has_its_own_daily_and_weekly_boards(circle, ada, bo, played):
    played(make_account("outsider"), 0, 5)
    played(bo, 0, 10)
    for days_ago in (0, 1):
        played(ada, days_ago, 20)
    for query, names in [("", ["bo", "ada"]), ("?week=1", ["ada", "bo"])]:
        page = browser_of(bo).get(circle.get_absolute_url() + query)
        table = page.context["tables"][0]
        assert [(row.rank, row.entry.name) for row in table.rows] == list(enumerate(names, 1))
    assert "The &lt;Office&gt;" in page.text


def test_a_circle_supplies_its_members_ghosts(circle, ada, bo, played, client):
    url = f"/leaderboards/ghosts/{played(make_account('outsider'), 0, 5).puzzle.daily.pk}/"
    assert browser_of(ada).get(url).json()["ghosts"][0]["name"] == "outsider"
    played(bo, 0, 10)
    assert [ghost["name"] for ghost in browser_of(ada).get(url).json()["ghosts"]] == ["bo"]
    assert client.get(url).json()["ghosts"][0]["name"] == "outsider"


def test_only_members_see_or_touch_a_circle(circle, ada):
    url, eve = circle.get_absolute_url(), browser_of(make_account("eve"))
    for outsider, status in [(eve, 404), (browser_of(create_guest()), 302)]:
        assert outsider.get(url).status_code == status
        for action in ("race/", "leave/", "renew/", f"remove/{ada.pk}/"):
            assert outsider.post(url + action).status_code == status
    assert eve.get(link(circle)).status_code == 200
    assert "need an account" in browser_of(create_guest()).post(link(circle)).text
    assert list(circle.members.all()) == [ada]


def test_the_owner_alone_removes_members_and_renews_the_link(circle, ada, bo):
    url = circle.get_absolute_url()
    for action in ("renew/", f"remove/{ada.pk}/"):
        assert browser_of(bo).post(url + action).status_code == 403
    for action in (f"remove/{bo.pk}/", "renew/"):
        browser_of(ada).post(url + action)
    assert (
        browser_of(bo).get(url).status_code == browser_of(bo).post(link(circle)).status_code == 404
    )


def test_the_race_button_brings_everyone_to_one_room_for_as_long_as_it_is_open(
    circle, ada, bo, time, settings
):
    settings.FIRESIDE_ROOMS_PER_HOUR = 1
    url = circle.get_absolute_url() + "race/"
    first = browser_of(ada).post(url).url
    assert not Room.objects.get().is_public
    for hours in (0, 5):
        time.advance(hours=hours)
        tidy_rooms()
        assert [browser_of(bo).post(url).url for _ in range(2)] == [first, first]
        assert "Join the race room" in browser_of(bo).get(circle.get_absolute_url()).text
    close_room(Room.objects.get().pk, time.now)
    assert browser_of(bo).post(url).url == Room.objects.get(closed_at=None).get_absolute_url()


def test_leave_and_remove_say_what_will_be_lost(circle, ada, bo):
    def questions(player):
        page = browser_of(player).get(circle.get_absolute_url()).text
        return {label: cost for cost, label in re.findall(r'data-confirm="(.*?)">(\w+)', page)}

    assert "need its link to join again" in questions(bo)["Leave"]
    assert "bo will own this circle" in questions(ada)["Leave"]
    assert "bo will be off this circle’s leaderboards" in questions(ada)["Remove"]
    assert "will stop working" in questions(ada)["Renew"]
    actions.leave(circle, bo)
    assert "for good" in questions(ada)["Leave"]


def test_a_circle_outlives_its_owner_and_ends_with_its_last_member(circle, ada, bo):
    lifecycle.delete_player(ada)
    assert Circle.objects.get().owner == bo
    browser_of(bo).post(circle.get_absolute_url() + "leave/")
    assert not Circle.objects.exists()


def test_a_banned_member_is_not_shown_and_inherits_nothing(circle, ada, bo):
    cy = make_account("cy")
    actions.join(circle, cy)
    bo.is_active = False
    bo.save()
    members = browser_of(cy).get(circle.get_absolute_url()).context["members"]
    assert [name for _, name, *_ in members] == ["ada", "cy"]
    actions.leave(circle, ada)
    assert Circle.objects.get().owner == cy


def test_the_longest_member_runs_a_circle_for_as_long_as_its_owner_is_banned(circle, ada, bo):
    url, cy = circle.get_absolute_url(), make_account("cy")
    actions.join(circle, cy)
    ada.is_active = False
    ada.save()
    assert "Renew the link" in browser_of(bo).get(url).text
    assert browser_of(cy).post(url + "renew/").status_code == 403
    for member in (ada, bo, cy):
        browser_of(bo).post(f"{url}remove/{member.pk}/")
    assert set(circle.members.all()) == {ada, bo}
    browser_of(bo).post(url + "renew/")
    assert browser_of(cy).post(link(circle)).status_code == 404
    ada.is_active = True
    ada.save()
    assert [browser_of(x).post(url + "renew/").status_code for x in (ada, bo)] == [302, 403]


def test_the_race_button_says_so_if_no_game_can_be_raced(circle, ada, monkeypatch):
    monkeypatch.setattr(catalog, "race_tracks", dict)
    page = browser_of(ada).post(circle.get_absolute_url() + "race/", follow=True)
    assert "games can be raced" in page.text


def test_its_limits_are_named(circle, ada, monkeypatch):
    monkeypatch.setattr(models, "MOST_MEMBERS", 1)
    monkeypatch.setattr(models, "MOST_CIRCLES_EACH", 1)
    assert "circle is full" in browser_of(make_account("cy")).post(link(circle)).text
    assert "at most 1 circle." in browser_of(ada).post("/circles/", {"name": "Second"}).text
    actions.join(circle, ada)
    assert Circle.objects.get().members.count() == 1


def test_a_member_who_was_removed_from_a_room_that_is_now_empty_opens_another(circle, ada, bo):
    url = circle.get_absolute_url() + "race/"
    first, room = browser_of(ada).post(url).url, Room.objects.get()
    room.seats.create(player=bo, name="Bo", status="removed")
    assert browser_of(bo).post(url).url == first
    room.seats.filter(player=ada).update(status="left")
    assert first != browser_of(bo).post(url).url == browser_of(ada).post(url).url


def test_a_large_circle_shows_its_top_and_the_viewer_with_a_way_to_every_place(
    circle, ada, played, monkeypatch
):
    monkeypatch.setattr(tables, "CIRCLE_TOP", 2)
    played(make_account("outsider"), 0, 5)
    for name, seconds in [("bo", 10), ("cy", 20), ("di", 20), ("ed", 30)]:
        actions.join(circle, played(make_account(name), 0, seconds).player)
    played(ada, 0, 30)
    page = browser_of(ada).get(circle.get_absolute_url())
    top = page.context["tables"][0]
    assert [(row.rank, row.entry.name) for row in top.rows] == [(1, "bo"), (2, "cy")]
    assert (top.total, top.own[ada.pk].rank) == (5, 4)
    [more] = re.findall(r'href="(\?day=[^"]*track=.*?)"', page.text)
    page = browser_of(ada).get(circle.get_absolute_url() + more.replace("&amp;", "&"))
    [whole] = page.context["tables"]
    assert [row.rank for row in whole.rows] == [1, 2, 2, 4, 4]
    assert "Every place" not in page.text
