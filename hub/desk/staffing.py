"""Giving accounts their roles, and taking them away."""

from collections.abc import Collection

from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.desk import history


def staff() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=True).prefetch_related("groups").order_by("name_key")


@transaction.atomic
def appoint(owner: Player, account: Player, role_names: Collection[str], reason: str) -> None:
    """Give an account these roles, beside any that it has."""
    account = Player.objects.select_for_update(no_key=True).get(pk=account.pk)
    account.groups.add(*Group.objects.filter(name__in=role_names))
    _record(owner, account, _("Appointed as %(roles)s") % {"roles": ", ".join(role_names)}, reason)


@transaction.atomic
def dismiss(owner: Player, account: Player, role_names: Collection[str], reason: str) -> None:
    """Take these roles from an account. With none left, it is no longer staff."""
    account = Player.objects.select_for_update(no_key=True).get(pk=account.pk)
    account.groups.remove(*Group.objects.filter(name__in=role_names))
    _record(owner, account, _("Dismissed as %(roles)s") % {"roles": ", ".join(role_names)}, reason)


def _record(owner: Player, account: Player, what: str, reason: str) -> None:
    account.is_staff = account.is_superuser or account.groups.exists()
    account.save(update_fields=["is_staff"])
    history.record(owner, account, what, reason)
