import pytest
from django.core.cache import cache
from django.test import Client

from hub.accounts import rate_limits
from hub.accounts.models import Player, RateLimitCounter
from hub.accounts.rate_limits import HOUR, RateLimit, RateLimited
from hub.accounts.tasks import clear_rate_limits
from tests.support.factories import PASSWORD, browser_of, make_account
from tests.support.threads import at_once

THREE_TEAS = RateLimit("teas", "ada", 3, HOUR, "Only %(limit)d teas.")


def is_granted(allowance):
    try:
        allowance.spend()
    except RateLimited:
        return False
    return True


def sign_in(name="ada", password="wrong", **request):
    return Client().post("/accounts/login/", {"login": name, "password": password}, **request)


def test_a_refusal_names_the_limit_and_the_wait_and_does_not_lengthen_it(db, time):
    assert [is_granted(THREE_TEAS) for _ in range(4)] == [True, True, True, False]
    time.advance(minutes=40, seconds=30)
    cache.clear()
    with pytest.raises(RateLimited, match=r"^Only 3 teas\. Try again in 20 minutes\.$"):
        THREE_TEAS.spend()
    time.advance(minutes=19, seconds=30)
    assert [is_granted(THREE_TEAS) for _ in range(4)] == [True, True, True, False]


def test_a_rush_gets_exactly_the_allowance(transactional_db):
    assert sum(at_once(is_granted, [THREE_TEAS] * 10)) == 3


@pytest.mark.parametrize(
    ("first", "second", "is_shared"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_one_network_shares_an_allowance(db, rf, settings, first, second, is_shared):
    settings.FIRESIDE_GUESTS_PER_HOUR = 1
    rate_limits.new_guests(rf.get("/", REMOTE_ADDR=first)).spend()
    assert is_granted(rate_limits.new_guests(rf.get("/", REMOTE_ADDR=second))) != is_shared


def test_a_tally_holds_no_address_and_is_deleted_once_it_has_ended(db, time):
    sign_in()
    assert "127.0.0.1" not in str(list(RateLimitCounter.objects.values()))
    time.advance(minutes=59)
    clear_rate_limits()
    assert RateLimitCounter.objects.count() == 1
    time.advance(minutes=1)
    clear_rate_limits()
    assert not RateLimitCounter.objects.exists()


def test_a_sign_up_past_the_limit_keeps_its_form_and_a_slip_costs_nothing(db, settings):
    settings.FIRESIDE_SIGNUPS_PER_HOUR = 1
    slip, first, second = (
        Client().post("/accounts/signup/", {"username": name, "password1": password})
        for name, password in [("bo", "short"), ("bo", PASSWORD), ("cy", PASSWORD)]
    )
    assert (slip.status_code, first.status_code, second.status_code) == (200, 302, 429)
    assert "limit of 1 sign-up an hour" in second.text
    assert 'value="cy"' in second.text
    assert Player.objects.count() == 1


def test_only_wrong_passwords_count_against_a_network(ada, settings):
    settings.FIRESIDE_FAILED_SIGNINS_PER_HOUR = 2
    assert [sign_in(password=PASSWORD).status_code for _ in range(12)] == [302] * 12
    sign_in("bo"), sign_in("cy")
    assert "limit of 2 wrong passwords an hour" in sign_in(password=PASSWORD).text
    assert sign_in(password=PASSWORD, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_name_gets_ten_guesses_from_a_network_however_it_is_spelled(ada, time):
    make_account("bo")
    for number, name in enumerate(["ada", "ADA", "\uff41da", "a\u200dda", "ªdª"] * 2):
        assert "do not match" in sign_in(name, HTTP_HOST=f"name{number}.test").text
    assert "limit of 10 wrong passwords in five minutes" in sign_in(password=PASSWORD).text
    assert sign_in("bo", PASSWORD).status_code == 302
    time.advance(minutes=5)
    assert sign_in(password=PASSWORD).status_code == 302


def test_one_stranger_cannot_lock_a_player_out_anywhere_else(ada):
    for _ in range(60):
        sign_in(REMOTE_ADDR="192.0.2.1")
    assert sign_in(password=PASSWORD, REMOTE_ADDR="192.0.2.2").status_code == 302


def besiege(name="ada"):
    for number in range(50):
        assert "do not match" in sign_in(name, REMOTE_ADDR=f"192.0.2.{number}").text


def test_guessing_from_many_networks_stops_everywhere_but_where_the_player_has_been(ada, time):
    home, strange = {"REMOTE_ADDR": "198.51.100.1"}, {"REMOTE_ADDR": "198.51.100.2"}
    sign_in(password=PASSWORD, **home)
    besiege()
    for password in ("wrong", PASSWORD):
        assert "limit of 50 wrong passwords" in sign_in(password=password, **strange).text
    assert sign_in(password=PASSWORD, **home).status_code == 302
    assert "198.51" not in str(list(Player.objects.values()))
    time.advance(minutes=5)
    assert sign_in(password=PASSWORD, **strange).status_code == 302


def test_a_network_that_was_only_played_from_is_known_too(open_socket, ada):
    open_socket("/ws/v1/leaderboards/", ada).receive()
    besiege()
    assert sign_in(password=PASSWORD).status_code == 302


def test_a_besieged_player_who_is_signed_in_can_change_their_password_and_use_it(ada):
    besiege()
    change = {"oldpassword": PASSWORD, "password1": "toast and tea", "password2": "toast and tea"}
    assert browser_of(ada).post("/accounts/password/change/", change).status_code == 302
    assert sign_in(password="toast and tea").status_code == 302


def test_giving_someone_elses_address_does_not_let_one_go_on_guessing_at_it(db):
    address = "ada@example.org"
    Player.objects.create_user("ada", address, PASSWORD)
    Client().post(
        "/accounts/signup/", {"username": "eve", "password1": "my own one", "email": address}
    )
    besiege(address)
    assert "limit of 50 wrong passwords" in sign_in(address, PASSWORD).text


def test_using_up_a_names_guesses_does_not_show_its_address(db):
    Player.objects.create_user("ada", "ada@example.org", PASSWORD)
    for _ in range(10):
        sign_in()
    assert "do not match" in sign_in("ada@example.org").text


@pytest.mark.parametrize(
    ("page", "field"),
    [("delete", "password"), ("reauthenticate", "password"), ("password/change", "oldpassword")],
)
def test_a_borrowed_browser_gets_no_more_guesses_than_the_sign_in_form(ada, settings, page, field):
    settings.FIRESIDE_FAILED_SIGNINS_PER_HOUR = 1
    browser = browser_of(ada)
    browser.post(f"/accounts/{page}/", {field: "wrong"})
    refusal = browser.post(f"/accounts/{page}/", {field: PASSWORD})
    assert "limit of 1 wrong password an hour" in refusal.text


def test_a_password_can_be_changed_and_the_new_one_has_ten_guesses(ada):
    for _ in range(9):
        sign_in()
    change = {"oldpassword": PASSWORD, "password1": "toast and tea", "password2": "toast and tea"}
    assert browser_of(ada).post("/accounts/password/change/", change).status_code == 302
    sign_in()
    assert sign_in(password="toast and tea").status_code == 302


def test_each_rule_counts_under_the_key_that_stored_counters_have(rf, ada):
    request = rf.get("/", REMOTE_ADDR="192.0.2.1")
    by_network = {
        rate_limits.new_guests: "guests",
        rate_limits.new_boards: "boards",
        rate_limits.new_rooms: "rooms",
        rate_limits.reports: "reports",
        rate_limits.sign_ups: "sign-ups",
        rate_limits.sign_ins: "sign-ins",
        rate_limits.wrong_passwords: "wrong passwords",
    }
    for limit, name, holder in [
        *((rule(request), name, "192.0.2.1") for rule, name in by_network.items()),
        (rate_limits.guesses_from_here(request, "ada"), "guesses", "192.0.2.1 ada"),
        (rate_limits.guesses_from_anywhere("ada"), "guesses from anywhere", "ada"),
        (rate_limits.address_changes(ada), "address changes", str(ada.pk)),
    ]:
        assert (limit.name, limit.holder) == (name, holder)
