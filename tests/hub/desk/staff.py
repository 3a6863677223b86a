from django.contrib.auth.models import Group

from hub.accounts.models import Player
from hub.desk import queries
from tests.support.factories import PASSWORD


def make_staff(name, *roles):
    member = Player.objects.create_user(name, password=PASSWORD, is_staff=True)
    member.groups.set(Group.objects.get(name=role) for role in roles)
    return member


def logged():
    """The whole history, oldest first."""
    return [(x.who, x.what, x.object_repr, x.why) for x in queries.history().reverse()]


def rows_of(page):
    return list(page.context["cl"].result_list)
