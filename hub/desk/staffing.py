"""Giving accounts their roles."""

from collections.abc import Collection

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.desk import history, roles


def staff() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=True).prefetch_related("groups").order_by("name_key")


@transaction.atomic
def appoint(owner: Player, account: Player, role_names: Collection[str], reason: str) -> None:
    """Give an account these roles and no others. With none, it is no longer staff."""
    ours = Group.objects.filter(name__in=[role.name for role in roles.declared])
    account.groups.remove(*ours.exclude(name__in=role_names))
    account.groups.add(*ours.filter(name__in=role_names))
    account.is_staff = account.is_superuser or account.groups.exists()
    account.save(update_fields=["is_staff"])
    named = ", ".join(role_names)
    what = _("Appointed as %(roles)s") % {"roles": named} if named else _("Took away all roles")
    history.record(owner, account, what, reason)
