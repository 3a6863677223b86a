import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command

from hub.accounts.guests import create_guest
from hub.accounts.models import Player
from hub.desk.models import ROLES
from tests.hub.desk.staff import logged
from tests.support.factories import browser_of


def appoint(by, name, *role_names, **more):
    form = {"account": name, "roles": role_names, "reason": "Trusted"} | more
    return browser_of(by).post("/admin/staff/add/", form)


def dismiss(by, member, *role_names):
    form = {"roles": role_names, "reason": "Moved on"}
    return browser_of(by).post(f"/admin/staff/{member.pk}/dismiss/", form)


def roles_of(member):
    return set(member.groups.values_list("name", flat=True))


def test_migrating_makes_each_group_and_mends_it(db):
    Group.objects.get(name="Moderator").permissions.clear()
    call_command("migrate", verbosity=0)
    for name, role in ROLES.items():
        granted = Group.objects.get(name=name).permissions.values_list("codename", flat=True)
        assert set(granted) == set(role.permissions)


def test_the_owner_appoints_a_moderator_and_takes_it_back(owner, ada):
    browser = browser_of(ada)
    appoint(owner, "ADA", "Moderator")
    assert browser.get("/admin/players/").status_code == 200
    dismiss(owner, ada, "Moderator")
    assert browser.get("/admin/players/").status_code == 403
    assert not Player.objects.get(pk=ada.pk).is_staff
    assert logged() == [
        ("olive", "Appointed as Moderator", "ada", "Trusted"),
        ("olive", "Dismissed as Moderator", "ada", "Moved on"),
    ]


def test_giving_or_taking_one_role_leaves_the_other(owner, moderator):
    appoint(owner, "mo", "Editor")
    assert roles_of(moderator) == {"Editor", "Moderator"}
    assert "Tick a role." in appoint(owner, "mo").text
    assert "Tick a role." in dismiss(owner, moderator).text
    dismiss(owner, moderator, "Moderator")
    assert "do not have the role Moderator" in dismiss(owner, moderator, "Moderator").text
    assert roles_of(moderator) == {"Editor"}
    assert browser_of(moderator).get("/admin/review/").status_code == 200


def test_a_moderator_cannot_raise_anyones_powers(moderator, ada):
    for name in ("ada", "mo"):
        assert appoint(moderator, name, "Moderator", is_superuser="on").status_code == 403
    assert list(Player.objects.filter(is_staff=True)) == [moderator]
    assert not Player.objects.filter(is_superuser=True).exists()


def test_the_owner_cannot_lock_themselves_out(owner):
    appoint(owner, "olive", "Editor")
    dismiss(owner, owner, "Editor")
    assert roles_of(owner) == set()
    assert browser_of(owner).get("/admin/staff/").status_code == 200


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"account": "nobody"}, "Nobody has that username."),
        ({"account": "a\0"}, "Null characters"),
        ({"roles": "Emperor"}, "Select a valid choice."),
        ({"reason": " "}, "Give a reason."),
    ],
)
def test_a_bad_appointment_is_explained(owner, ada, form, problem):
    assert problem in appoint(owner, "ada", "Moderator", **form).text
    assert logged() == []


def test_a_guest_cannot_be_appointed(owner):
    assert "Nobody has that username." in appoint(owner, create_guest().username, "Moderator").text
