import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from tests.support.factories import browser_of, solve


def preview(address):
    """What a chat's robot, which has no cookies, reads at an address."""
    page = Client().get(urlsplit(address).path, follow=True).text
    tags = re.findall(r'property="og:([\w:]+)" content="([^"<>]*)">', page)
    return {name: unescape(content) for name, content in tags}


def stored(address):
    return finders.find(urlsplit(address).path.removeprefix("/static/"))


@pytest.mark.parametrize("public_url", ["", "http://10.0.0.2:8000", "https://puzzles.example.org"])
def test_a_shared_result_previews_its_daily_by_absolute_addresses(ada, daily, settings, public_url):
    settings.FIRESIDE_PUBLIC_URL = public_url
    card = browser_of(ada).get(f"/results/{solve(ada, daily).token}/")
    link = card.context["share_text"].splitlines()[-1]
    shown = preview(link)
    assert shown["title"] == "Campfires Easy: the Daily for Friday 14 March"
    assert shown["url"] == link
    # The same picture every day cannot give a board away.
    assert shown["image"] == f"{public_url or 'http://testserver'}/static/campfires/preview.jpg"
    assert stored(shown["image"])


def test_an_invitation_to_a_room_names_its_game_and_code(client, db):
    link = client.post("/races/new/", {"name": "Ana", "track": "emberfall/floor"}).url
    shown = preview(link)
    assert shown["title"] == "Come and race: Emberfall Floor"
    assert link.split("/")[2] in shown["description"]
    assert stored(shown["image"]).endswith("emberfall/preview.jpg")


def test_a_circles_name_stays_text_in_its_invitation(ada):
    name = '"><b>Tom & Jo'
    page = browser_of(ada).post("/circles/", {"name": name}, follow=True)
    assert preview(page.context["link"])["title"] == f"You are invited to {name}"


def test_a_site_by_invitation_previews_only_itself(daily, settings):
    settings.FIRESIDE_INVITE_ONLY = True
    shown = preview(daily.latest_url)
    assert shown["title"] == "Daily puzzles by the fire"
    assert stored(shown["image"]).endswith("hub/img/preview.jpg")
