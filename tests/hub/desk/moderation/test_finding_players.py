from hub import clock
from hub.accounts.guests import create_guest
from hub.races.actions import seats
from tests.hub.desk.staff import rows_of
from tests.support.factories import EASY, browser_of, make_account, solve


def test_a_player_is_found_by_username_name_in_a_room_or_number(moderator):
    zoe, guest = make_account("Zoë"), create_guest()
    seats.create_room(guest, "Night owl", EASY, clock.now())
    browser = browser_of(moderator)
    for typed, found in [
        ("", [zoe, moderator]),
        ("OË", [zoe]),
        ("OWL", [guest]),
        (f"Guest {guest.pk}", [guest]),
        ("guest:", []),
        ("%", []),
        ("\0", []),
        ("9" * 40, []),
    ]:
        assert rows_of(browser.get("/admin/players/", {"q": typed})) == found, typed


def test_no_page_shows_what_a_guests_cookie_is_made_from(moderator, daily):
    guest = create_guest()
    attempt = solve(guest, daily, 2000)
    room = seats.create_room(guest, "Owl", EASY, clock.now())
    browser = browser_of(moderator)
    theirs = [f"players/{guest.pk}/{page}" for page in ("", "ban/", "rename/", "excuse/")]
    for page in [
        "results/",
        f"results/{attempt.pk}/",
        f"rooms/{room.pk}/",
        "players/?show=all",
        *theirs,
    ]:
        text = browser.get(f"/admin/{page}").text
        assert f"Guest {guest.pk}" in text, page
        assert guest.username.removeprefix("guest:") not in text
        assert attempt.token not in text
