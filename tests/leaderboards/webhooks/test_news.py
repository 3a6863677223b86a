"""What is posted, and when. Today is a Friday."""

import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from hub import clock
from hub.dailies.calendar import DAY
from hub.nights.actions.plans import Plan
from leaderboards.actions import rulings
from leaderboards.circles import actions as circles
from leaderboards.seasons.tasks import settle
from leaderboards.webhooks.formats import request_for
from leaderboards.webhooks.models import Delivery
from leaderboards.webhooks.news import News, Row, Table
from leaderboards.webhooks.tasks import deliver
from tests.support.clocks import NOON, TODAY, frozen
from tests.support.factories import EASY, browser_of, make_account, make_season
from tests.support.playing import race_night


def posted(service):
    service.received.clear()
    for _ in range(4):  # One a second at most.
        settle()
        deliver()
        frozen.advance(seconds=1)
    return {each.json["type"]: each.json["data"] for each in service.received}


def test_a_day_is_posted_once_it_has_settled_with_members_only_and_the_season(
    circle, hook, service, ada, played, time
):
    hook()
    make_season(circle, TODAY, TODAY + 5 * DAY)
    circles.join(circle, ben := make_account("ben"))
    circles.join(circle, cheat := make_account("cheat"))
    for player, seconds in [(ada, 50), (ben, 40), (make_account("outsider"), 30)]:
        played(player, 0, seconds)
    rulings.remove_result(played(cheat, 0, 20))
    time.advance(hours=13, minutes=9)
    assert posted(service) == {}
    time.advance(minutes=1)
    day, season = posted(service)["day.ended"]["tables"]
    assert day["rows"] == [
        {"place": 1, "name": "ben", "milliseconds": 40_000},
        {"place": 2, "name": "ada", "milliseconds": 50_000},
    ]
    assert [(x["name"], x["points"]) for x in season["rows"]] == [("ben", 30), ("ada", 25)]
    assert posted(service) == {}


def test_the_week_and_a_seasons_end_are_posted_and_an_empty_day_is_not(
    circle, hook, service, ada, played, time
):
    hook()
    season = make_season(circle, TODAY, TODAY + 2 * DAY)
    played(ada, 0, 50)
    time.now = NOON + 3 * DAY
    news = posted(service)
    assert set(news) == {"week.ended", "season.ended"}
    assert news["season.ended"]["url"] == f"https://fire.example{season.get_absolute_url()}"
    assert Delivery.objects.get(event="day.ended").state == "skipped"


def test_only_chosen_events_from_after_it_was_added_are_posted(hook, service, ada, played, time):
    played(ada, 1, 50)
    played(ada, 0, 50)
    hook(events=["day.ended"])
    hook(address=f"{service.address}2", events=["week.ended"])
    assert posted(service) == {}
    time.now += DAY
    assert (set(posted(service)), len(service.received)) == ({"day.ended"}, 1)


def test_a_race_night_is_called_shortly_before_each_start_that_it_is_given(
    circle, hook, service, ada, time
):
    hook(events=["night.starting"])
    rounds, hour = [(EASY, timedelta(minutes=1))], timedelta(hours=1)
    night = circles.plan_night(circle, ada, Plan(rounds, NOON + hour), NOON)
    time.advance(minutes=54)
    assert posted(service) == {}
    time.advance(minutes=1)
    (call,) = posted(service).values()
    assert call["url"] == f"https://fire.example/races/{night.room.code}/"
    circles.plan_night(circle, ada, Plan(rounds, NOON + 2 * hour), time.now, night)
    assert posted(service) == {}
    time.now += hour
    assert len(posted(service)) == 1


def test_a_podium_is_posted_with_a_link_that_a_member_who_was_away_can_open(
    circle, hook, service, ada
):
    hook(events=["night.ended"])
    for member in (ben := make_account("ben"), away := make_account("away")):
        circles.join(circle, member)
    race_night([ada, ben], [ben, ada], [ben], circle=circle)
    (news,) = posted(service).values()
    assert [(x["name"], x["points"]) for x in news["tables"][0]["rows"]] == [("ben", 4), ("ada", 1)]
    assert browser_of(away).get(urlsplit(news["url"]).path).status_code == 200
    assert posted(service) == {}


HOSTILE = [
    *("@everyone", "@channel", "<!here>", "<@U024BE7LH>", "<#C1|x>", "```"),
    *("<https://a.example|b>", "[x](http://a.example)", "www.a.example"),
    *("&lt;!here&gt;", "mailto:ada", "tel:555", "192.0.2.1/x"),
]


def request(hook, kind, about, rows, tables=1):
    news = News("Results", about, [Table(about, "points", rows)] * tables, "/circles/x/")
    return request_for(Delivery(webhook=hook(kind)), news, clock.now())


@pytest.mark.parametrize("kind", ["slack", "discord", "mattermost"])
def test_a_name_never_becomes_a_mention_or_a_link(hook, kind):
    rows = [Row(1, x, 5, "0:05.0") for x in ["Zoë of R&D", *HOSTILE]]
    sent = request(hook, kind, " ".join(HOSTILE), rows)
    body = json.loads(sent.body)
    if kind == "slack":
        assert body["text"] == "Results"
        assert body["blocks"][1]["text"]["type"] == "plain_text"
        text = body["blocks"][1]["text"]["text"]
    else:
        before, text, after = (body.get("content") or body["text"]).split("```")
        assert (before, after) == ("**🔥 Results**\n", "\nhttps://fire.example/circles/x/")
    assert "1  0:05.0  Zoë of R&D" in text
    assert not re.search(r"[@<>`]|://|\.example|&lt;|mailto:|tel:|2\.1", text)
    if kind == "discord":
        assert (body["allowed_mentions"], sent.address[-10:]) == ({"parse": []}, "?wait=true")


def test_the_longest_news_fits_discord_in_whole_tables(hook):
    rows = [Row(1, "🔥" * 24, 5, "7 in 2:20:00.0")] * 8
    content = json.loads(request(hook, "discord", "🔥" * 40, rows, tables=12).body)["content"]
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.count("2:20:00.0") in (8, 16)
