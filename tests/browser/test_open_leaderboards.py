import pytest
from playwright.sync_api import expect

from tests.browser.meadow import press, start_daily
from tests.support.clocks import TODAY
from tests.support.factories import EASY, PASSWORD

FIELD = f"""
from hub.dailies.models import Daily
from tests.support.factories import make_account, solve
daily = Daily.objects.get(date="{TODAY}", track="{EASY}")
for number in range(25):
    solve(make_account(f"p{{number}}"), daily, 200_000 + 1000 * number)
"""


@pytest.mark.stack("embedded")
def test_a_readers_row_moves_to_the_next_page_without_a_request(new_site, visitor):
    site = new_site().start()
    site.wait_for_day(TODAY)
    site.run("shell", "-c", FIELD).check_returncode()
    reader, rival = visitor(site, phone=True), visitor(site)
    reader.goto(f"/accounts/login/?next=/leaderboards/{EASY}/{TODAY}/")
    reader.get_by_label("Username").fill("p24")
    reader.get_by_label("Password").fill(PASSWORD)
    press(reader, "Sign in")
    expect(reader.locator(".own .rank")).to_have_text("25")
    requests = []
    reader.on("request", lambda request: requests.append(request.url))

    rival.goto("/accounts/signup/")
    rival.get_by_label("Username").fill("Robin")
    rival.get_by_label("Password").fill(PASSWORD)
    press(rival, "Sign up")
    meadow = start_daily(rival)
    for square in meadow.answer:
        rival.wait_for_timeout(300)  # Or it would be held as impossible.
        meadow.light([square])
    expect(rival.get_by_text("You are 1st of 26.")).to_be_visible()
    expect(rival.get_by_text("New badge: First light")).to_be_visible()

    expect(reader.locator(".own .rank")).to_have_text("26")
    expect(reader.get_by_role("rowheader").first).to_have_text("Robin")
    assert [url for url in requests if "/leaderboards/" in url and "/static/" not in url] == []
    reader.get_by_role("link", name="Go to your place").click()
    expect(reader.get_by_role("rowheader")).to_have_text(["p24 you"])
