import re
from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core import mail
from django.test import Client

from hub.accounts.models import OutgoingMail, Player
from hub.accounts.tasks import send_mail
from tests.support.downloads import download
from tests.support.factories import PASSWORD, browser_of, make_account

ADDRESS = "ada@example.org"
OTHER = "other@example.org"
NEW = {"password1": "embers at dawn", "password2": "embers at dawn"}


@pytest.fixture(autouse=True)
def site_with_mail(db, settings, monkeypatch):
    monkeypatch.setattr("hub.accounts.mail.RUN_SECONDS", 600)
    settings.FIRESIDE_SENDS_EMAIL = True
    settings.FIRESIDE_PUBLIC_URL = "http://testserver"


def delivered():
    mail.outbox.clear()
    send_mail()
    return list(mail.outbox)


def link_in(letter):
    (link,) = re.findall(r"^http\S+$", letter.body, re.MULTILINE)
    return link


def sign_up(name="ada", email=ADDRESS, password=PASSWORD, *, reads_mail=True):
    browser = Client()
    form = {"username": name, "password1": password, "email": email}
    assert browser.post("/accounts/signup/", form).url == "/"
    if reads_mail:
        delivered()
    return browser


def act(browser, action, email=ADDRESS, **form):
    form = {"email": email, f"action_{action}": "", "password": PASSWORD} | form
    given = {name: value for name, value in form.items() if value is not None}
    return browser.post("/accounts/email/", given, follow=True).text


def confirm(browser, email=ADDRESS):
    act(browser, "send", email)
    (letter,) = [each for each in delivered() if "Confirm" in each.subject]
    browser.post(link_in(letter))


def reset(email=ADDRESS):
    delivered()
    Client().post("/accounts/password/reset/", {"email": email})
    return delivered()


def reset_for(email=ADDRESS):
    return [re.match(r"Hello (.*),", letter.body)[1] for letter in reset(email)]


def signed_in_as(login, password=PASSWORD, **request):
    answer = Client().post("/accounts/login/", {"login": login, "password": password}, **request)
    return answer.wsgi_request.user.username or None


def test_each_letter_is_from_fireside_with_one_link_in_text_and_html():
    act(sign_up(), "add", OTHER)
    letters = delivered() + reset()
    assert [(letter.subject, *letter.to) for letter in letters] == [
        ("Fireside: Your email addresses have changed", ADDRESS),
        ("Fireside: Confirm your address", OTHER),
        ("Fireside: Choose a new password", ADDRESS),
    ]
    for letter in letters:
        assert re.fullmatch(r"Hello ada,\n.*\nFireside", letter.body, re.DOTALL)
        assert re.findall(r'href="(.*?)"', letter.alternatives[0].content) == [link_in(letter)]


def test_the_address_given_at_sign_up_resets_the_password_once():
    sign_up()
    (letter,), browser = reset("ADA@Example.org"), Client()
    browser.post(browser.get(link_in(letter)).url, NEW)
    assert signed_in_as("ada", "embers at dawn") == "ada"
    assert "no longer works" in Client().get(link_in(letter)).text


def test_the_owners_address_resets_their_password():
    owner = Player.objects.create_superuser("olive", "Olive@Example.org", PASSWORD)
    assert reset_for("olive@example.org") == ["olive"]
    act(browser := browser_of(owner), "add", OTHER)
    confirm(browser, OTHER)
    assert reset_for("olive@example.org") == ["olive"]


@pytest.mark.parametrize("password", [None, "", "a guess"])
@pytest.mark.parametrize(
    ("action", "email"),
    [("add", "thief@example.org"), ("remove", ADDRESS), ("send", ADDRESS), ("primary", OTHER)],
)
def test_a_borrowed_browser_changes_no_address_even_just_after_signing_in(action, email, password):
    browser = sign_up()
    EmailAddress.objects.create(user=Player.objects.get(), email=OTHER, verified=True)
    before = list(EmailAddress.objects.order_by("pk").values())
    assert 'type="password"' in act(browser, action, email, password=password)
    assert list(EmailAddress.objects.order_by("pk").values()) == before
    assert delivered() == []


@pytest.mark.parametrize("at_sign_up", ["", ADDRESS])
def test_an_added_address_resets_nothing_until_it_is_confirmed(at_sign_up):
    browser = sign_up(email=at_sign_up)
    act(browser, "add", OTHER)
    assert "Confirm that address before" in act(browser, "primary", OTHER)
    act(browser, "remove", ADDRESS)
    assert reset_for(OTHER) == []
    confirm(browser, OTHER)
    assert reset_for(OTHER) == ["ada"]


def test_the_old_address_is_told_of_every_change_and_an_unconfirmed_one_of_none():
    def told():
        notices = [each for each in delivered() if "changed" in each.subject]
        return [(*each.to, each.body.splitlines()[2]) for each in notices]

    browser = sign_up()
    confirm(browser)
    act(browser, "add", "unread@example.org")
    delivered()
    act(browser, "add", OTHER)
    assert told() == [(ADDRESS, f"{OTHER} was added to your Fireside account.")]
    confirm(browser, OTHER)
    for action, news in [
        ("primary", f"{OTHER} is now the main address of your Fireside account."),
        ("remove", f"{OTHER} was removed from your Fireside account."),
    ]:
        act(browser, action, OTHER)
        assert told() == [(ADDRESS, news), (OTHER, news)]
    assert Player.objects.get().email == ADDRESS


def test_removing_an_address_spoils_its_links_sent_or_not():
    browser = sign_up()
    (letter,) = reset()
    act(browser, "send")
    Client().post("/accounts/password/reset/", {"email": ADDRESS})
    act(browser, "remove")
    assert [each.subject for each in delivered()] == ["Fireside: Your email addresses have changed"]
    assert "no longer works" in Client().get(link_in(letter)).text


def test_no_page_says_whether_an_address_is_registered():
    confirm(sign_up())

    def seen(email):
        name = email.partition("@")[0].upper() + "2"
        pages = [
            Client().post("/accounts/password/reset/", {"email": email}, follow=True).text,
            Client().post("/accounts/login/", {"login": email, "password": "a guess"}).text,
            sign_up(name, email, "a secret of mine").get("/accounts/email/").text,
            act(sign_up(f"{name}b", ""), "add", email),
            signed_in_as(email, "a secret of mine"),
        ]
        text = re.sub(r"\b[\w-]{24,}|\d+", "", "".join(pages).replace(name, ""))  # Tokens and ids.
        return text.replace(email, "")

    assert seen(ADDRESS) == seen("nobody@example.org")


def test_a_wrong_password_costs_as_many_hashes_however_many_have_the_address(monkeypatch):
    hashes, counts, encode = [], [], MD5PasswordHasher.encode
    monkeypatch.setattr(MD5PasswordHasher, "encode", lambda *x: hashes.append(1) or encode(*x))
    for number in range(5):
        hashes.clear()
        assert signed_in_as(ADDRESS, "a guess") is None
        counts.append(len(hashes))
        sign_up(f"holder{number}")
    assert counts == [4] * 5


def test_squatters_do_not_keep_an_address_from_its_owner():
    def squat(number):
        squatter = make_account(f"squatter{number}")
        act(browser_of(squatter), "add")
        Player.objects.filter(pk=squatter.pk).update(email=ADDRESS, password="theirs")

    squat(0)
    browser = sign_up()
    for number in range(1, 6):
        squat(number)
    assert signed_in_as(ADDRESS) == "ada"
    assert "\nada\nhttp" in reset()[0].body
    confirm(browser)
    assert reset_for() == ["ada"]
    assert signed_in_as(ADDRESS, REMOTE_ADDR="192.0.2.9") == "ada"


def test_any_address_of_an_account_signs_in_whatever_its_case():
    act(sign_up(), "add", OTHER)
    sign_up(ADDRESS, "", "a name like an address")
    assert [signed_in_as(x) for x in (" Ada@Example.org ", OTHER)] == ["ada", "ada"]
    assert signed_in_as(ADDRESS, "a name like an address") == ADDRESS


def test_the_desk_is_reached_by_address_too():
    Player.objects.create_superuser("olive", "Olive@example.org", PASSWORD)
    browser = Client()
    form = {"login": "olive@example.org", "password": PASSWORD, "next": "/admin/"}
    page = browser.post(browser.get("/admin/login/").url, form, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/admin/")


def test_a_banned_player_is_told_at_sign_in_and_gets_no_reset():
    sign_up()
    Player.objects.update(is_active=False)
    form = {"login": ADDRESS, "password": PASSWORD}
    assert "has banned you" in Client().post("/accounts/login/", form).text
    assert reset_for() == []


def test_addresses_are_limited_in_length_number_and_rate():
    browser, long = sign_up(), f"{'a' * 250}@example.org"
    assert "at most 254" in act(browser, "add", long)
    assert "at most 254" in Client().post("/accounts/password/reset/", {"email": long}).text
    assert "on your account already" in act(browser, "add", ADDRESS.upper())
    pages = [act(browser, "add", f"ada{number}@example.org") for number in range(5)]
    assert ["Remove one first" in page for page in pages] == [False] * 4 + [True]
    assert ["at its limit" in act(browser, "send") for _ in range(7)] == [False] * 6 + [True]


def test_unsent_mail_is_in_the_download_and_goes_with_the_account():
    act(browser := sign_up(), "send")
    (unsent,) = download(browser)["account"]["unsent_mail"]
    assert (unsent["kind"], unsent["address"]) == ("confirm", ADDRESS)
    browser.post("/accounts/delete/", {"password": PASSWORD})
    assert not OutgoingMail.objects.exists()


def test_an_upgrade_keeps_resets_only_through_addresses_from_sign_up_or_confirmed(time):
    def join(name):
        time.advance(hours=1)
        return Player.objects.create(username=name, date_joined=time.now)

    def give(player, email, **flags):
        EmailAddress.objects.create(user=player, email=f"{email}@example.org", **flags)
        if flags.get("primary"):
            Player.objects.filter(pk=player.pk).update(email=f"{email}@example.org")

    Player.objects.create(
        username="owner", email="Owner@example.org", date_joined=time.now - timedelta(1)
    )
    late, careful = join("late"), join("careful")
    give(first := join("first"), "first", primary=True)
    give(first, "extra")
    give(late, "late", primary=True)
    give(careful, "careful", primary=True, verified=True)
    give(swapped := join("swapped"), "original")
    give(swapped, "swapped", primary=True)
    import_module("hub.accounts.migrations.0005_trusted_addresses").distrust_added_addresses(
        apps, None
    )
    assert EmailAddress.objects.count() == 6
    names = ["owner", "first", "extra", "late", "careful", "swapped"]
    assert [x for x in names if reset_for(f"{x}@example.org")] == ["owner", "first", "careful"]


def test_signing_up_sends_a_link_to_confirm_the_address():
    sign_up(reads_mail=False)
    (letter,) = delivered()
    assert (letter.to, "/confirm-email/" in link_in(letter)) == ([ADDRESS], True)


@pytest.mark.parametrize("is_registered", [False, True])
def test_crowding_an_address_does_not_show_whether_it_is_confirmed(is_registered):
    if is_registered:
        confirm(sign_up())
    for name, password in [("one", NEW["password1"]), ("two", PASSWORD), ("three", PASSWORD)]:
        sign_up(name, password=password)
    sign_in = {"login": ADDRESS, "password": NEW["password1"]}
    assert Client().post("/accounts/login/", sign_in).status_code == 302


def test_no_number_of_other_accounts_keeps_a_reset_from_the_addresss_owner():
    for name in [*"abcdef", "owner", *"ghijkl"]:
        sign_up(name)
    delivered()
    Client().post("/accounts/password/reset/", {"email": ADDRESS})
    (letter,) = delivered()
    browser = Client()
    browser.post(browser.get(re.search(r"^owner\n(\S+)$", letter.body, re.MULTILINE)[1]).url, NEW)
    assert Player.objects.get(username="owner").check_password(NEW["password1"])
