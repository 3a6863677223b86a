import html
import logging
import re

import pytest
from django.urls import reverse

from hub.lifecycle import export_player
from leaderboards import feed
from leaderboards.circles import actions as circles
from leaderboards.webhooks.models import Delivery, Webhook
from leaderboards.webhooks.tasks import deliver
from tests.support.factories import browser_of, make_account


def chat_of(circle):
    return reverse("circle_chat", args=[circle.token])


def add(player, circle, address, service="mattermost"):
    fields = {"service": service, "address": address, "events": ["day.ended"]}
    return browser_of(player).post(chat_of(circle), fields, follow=True)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("hooks.slack.com/services/x", "not a web address"),
        ("ftp://chat.example/x", "not a web address"),
        ("https://chat.example:99999/x", "not a web address"),
        ("https://chat.example/a b", "not a web address"),
        ("https://[bad/x", "not a web address"),
        ("http://chat.example/x", "must be https"),
        ("https://me:pw@chat.example/x", "a name and a password"),
        ("https://localhost/x", "private network"),
        ("https://10.0.0.1/x", "private network"),
        ("https://[::1]/x", "private network"),
    ],
)
def test_an_address_that_cannot_work_is_refused_with_its_cause(circle, ada, address, cause):
    assert cause in add(ada, circle, address).text
    assert not Webhook.objects.exists()


def test_a_pasted_address_is_tidied_and_its_service_recognised(circle, ada):
    add(ada, circle, " https://discord.com/api/webhooks/1/x#top\n", "slack")
    stored = Webhook.objects.values_list("service", "address").get()
    assert stored == ("discord", "https://discord.com/api/webhooks/1/x")


def test_a_circle_has_three_addresses_at_most_and_none_twice(circle, ada):
    pages = [add(ada, circle, f"https://chat.example/{n}").text for n in (1, 1, 2, 3, 4)]
    assert ("already posts" in pages[1], "Remove one" in pages[4]) == (True, True)
    assert Webhook.objects.count() == 3


def test_a_failed_test_is_explained_and_can_be_sent_again_without_showing_the_address(
    circle, ada, service, time, caplog
):
    caplog.set_level(logging.DEBUG)
    service.answers, browser = [(403, {})], browser_of(ada)
    added = add(ada, circle, service.address).text
    browser.post(re.search(r'formaction="([^"]*/test/)"', added)[1])
    deliver()
    page = browser.get(chat_of(circle)).text
    assert re.search(r"refused the message.\s+It answered 403", page)
    browser.post(re.search(r'formaction="([^"]*/resend/.*?)"', page)[1])
    time.advance(seconds=1)
    deliver()
    assert "Delivered" in browser.get(chat_of(circle)).text
    for text in (added, page, caplog.text, str(export_player(ada))):
        assert "s3cr3t" not in text


def test_a_new_channel_is_offered_every_event(circle, ada):
    page = browser_of(ada).get(chat_of(circle)).text
    assert len(re.findall(r'name="events"[^>]* checked', page)) == 5


def test_a_test_keeps_the_ticks_beside_it_and_leads_to_the_log(circle, ada, hook):
    browser, address = browser_of(ada), reverse("test_circle_chat", args=[circle.token, hook().pk])
    assert browser.post(address, {"events": ["week.ended"]}).url == f"{chat_of(circle)}#log"
    assert 'id="log"' in browser.get(chat_of(circle)).text
    assert Webhook.objects.get().events == ["week.ended"]


def test_tests_are_rate_limited(circle, ada, hook):
    browser, address = browser_of(ada), reverse("test_circle_chat", args=[circle.token, hook().pk])
    for _ in range(20):
        browser.post(address)
    assert "at your limit of 20" in browser.post(address, follow=True).text
    assert Delivery.objects.count() == 20


def test_the_log_is_live_for_organisers_and_closed_to_members(
    open_socket, circle, ada, hook, monkeypatch
):
    monkeypatch.setattr(feed.feed._updating, "_rest_seconds", 0.05)
    circles.join(circle, ben := make_account("ben"))
    test = reverse("test_circle_chat", args=[circle.token, hook().pk])
    page = browser_of(ada).get(chat_of(circle)).text
    address = html.unescape(re.search(r'data-socket="(.*?)"', page)[1])
    hers = open_socket(address, ada)
    assert open_socket(address, ben).close_code() == 4404
    assert [browser_of(ben).post(x).status_code for x in (chat_of(circle), test)] == [403, 403]
    hers.until("table")
    browser_of(ada).post(test)
    deliver()
    hers.until("table", lambda message: "Delivered" in message["html"])
