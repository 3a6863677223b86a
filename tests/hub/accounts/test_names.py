from urllib.parse import quote

import pytest
from django.core.management import call_command
from django.test import Client

from hub.accounts.models import Player
from hub.races.actions.seats import clean_name
from tests.hub.desk.staff import make_staff
from tests.support.factories import PASSWORD, browser_of, make_account

NAMES = [
    *["राहुल", "น้ำฝน", "ນ້ຳໜຶ່ງ", "শ্রীময়ী", "தமிழ்", "ಕೃಷ್ಣ", "ਹਰਪ੍ਰੀਤ", "សុភ័ក្ត្រ", "ကျော်မြှော့်"],
    *[
        "བསྟན་འཛིན",
        "مُحَمَّد",
        "שָׂרָה",
        "Ọ̀ṣun",
        "Nguyễn",
        "ශ්\u200dරී",
        "علی\u200c\u0631\u0636\u0627",
        "葛\U000e0100城",
    ],
]
THAI = NAMES[1]


def sign_up(name):
    return Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_signs_up_signs_in_and_has_a_profile(db, client, name):
    assert sign_up(name).status_code == 302
    stored = Player.objects.get().username
    assert stored == clean_name(name)  # Composed as anywhere else, and otherwise as typed.
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302
    assert stored in Client().get(f"/players/{quote(name)}/").text


def test_a_player_and_a_moderator_can_rename_to_one(ada):
    browser_of(ada).post("/accounts/", {"username": NAMES[0], "password": PASSWORD})
    assert Player.objects.get(pk=ada.pk).username == NAMES[0]
    form = {"name": THAI, "reason": "Asked to"}
    browser_of(make_staff("mo", "Moderator")).post(f"/admin/players/{ada.pk}/rename/", form)
    assert Player.objects.get(pk=ada.pk).username == THAI


@pytest.mark.parametrize("is_asked", [False, True])
def test_the_owner_can_have_one_and_change_its_password(db, monkeypatch, is_asked):
    answers = [THAI]
    monkeypatch.setattr("builtins.input", lambda prompt: answers.pop())
    monkeypatch.setattr("getpass.getpass", lambda prompt="": PASSWORD)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    given = {} if is_asked else {"username": THAI}
    call_command("createsuperuser", email="", interactive=is_asked, verbosity=0, **given)
    call_command("changepassword", THAI)
    owner = Player.objects.get(username=THAI, is_superuser=True)
    assert owner.check_password(PASSWORD)


@pytest.mark.parametrize(
    ("taken", "lookalike"),
    [(THAI, "น้\u0e4d\u0e32ฝน"), ("राहुल", "रा\u200dहुल"), ("Zoë", "Zoë\u034f"), ("葛", "葛\ufe00")],
)
def test_what_cannot_be_seen_makes_no_new_name(db, taken, lookalike):
    make_account(taken)
    assert "has that name already" in sign_up(lookalike).text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("\u093eada", "Use letters"),
        (".\u0301", "Use letters"),
        ("a\u200dda", "Use letters"),
        ("a\u20dd", "Use letters"),
        ("\ufe0f", "invisible"),
        ("ada\u202e", "invisible"),
        ("x" + "\u0301" * 6, "so many marks"),
    ],
)
def test_a_mark_needs_a_letter_to_stand_on(db, name, cause):
    assert cause in sign_up(name).text
