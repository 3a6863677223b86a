import re

from hub import clock
from hub.dailies.actions import begin
from tests.support.factories import PASSWORD, play_through

QUESTION = "/accounts/guest/"


def sign_in(browser, password=PASSWORD, **more):
    return browser.post("/accounts/login/", {"login": "ada", "password": password, **more})


def sign_up(browser, **more):
    return browser.post("/accounts/signup/", {"username": "bo", "password1": PASSWORD, **more})


def answer(browser, word, untick=(), **more):
    listed = re.findall(r'name="daily" value="(\d+)" checked', browser.get(QUESTION).text)
    ticked = set(listed) - {str(attempt.pk) for attempt in untick}
    return browser.post(QUESTION, {"answer": word, "daily": list(ticked), **more})


def look(player, daily):
    return play_through(begin(player, daily, clock.now()), [])


def miss(player, daily):
    return play_through(begin(player, daily, clock.now()), [], ms=300_000)
