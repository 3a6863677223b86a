from playwright.sync_api import expect

from tests.browser.meadow import MeadowPage, press
from tests.browser.test_races import own_meadow


def test_a_friend_races_a_free_boards_recording_and_both_see_who_won(site, visitor):
    ana, ben = visitor(site), visitor(site, phone=True)
    ana.goto("/campfires/?level=easy&go")
    MeadowPage(ana).solve()
    ana.get_by_role("link", name="Challenge a friend").click()
    link = ana.get_by_label("Link to this challenge").input_value()
    run_id = int(link.split("/")[-3])
    site.sql(f"UPDATE attempts_attempt SET elapsed_ms = 200000 WHERE id = {run_id}")

    ben.goto(link)
    expect(ben.get_by_role("heading", name="A friend challenges you")).to_be_visible()
    ben.get_by_label("Your name").fill("Ben")
    press(ben, "Start the countdown")
    own_meadow(ben)
    ben.go_back()
    ben.get_by_role("link", name="Back to your race").click()
    own_meadow(ben).solve()
    expect(ben.get_by_role("heading", name="You win")).to_be_visible()

    ana.goto("/races/")
    ana.get_by_role("link", name="Ben raced your run").click()
    expect(ana.get_by_role("row", name="Ben")).to_contain_text("Beat it")
