"""Hands a guest's history to an account. `hub.claims` decides when."""

from collections.abc import Collection
from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from hub.accounts.guests import current_guest, forget_guest
from hub.accounts.models import Player
from hub.accounts.preferences import inherit_preferences
from hub.accounts.session_watcher import announce_ended_sessions
from hub.accounts.signals import guest_merged


@transaction.atomic
def merge_guest(
    guest: Player, account: Player, *, signed_up: bool = False, kept: Collection[int] = ()
) -> None:
    """Delete the guest afterwards, unless they keep some attempts, which `kept` names by id."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=guest.pk).exists():
        return  # Another tab got here first.
    guest_merged.send(Player, guest=guest, account=account, signed_up=signed_up, kept=kept)
    if not kept:
        guest.delete()
        announce_ended_sessions()


@receiver([user_signed_up, user_logged_in])
def merge_current_guest(signal: Any, request: HttpRequest, user: Player, **_: Any) -> None:
    if guest := current_guest(request):
        if signal is user_signed_up:
            inherit_preferences(request, user, guest)
        merge_guest(guest, user, signed_up=signal is user_signed_up)
        forget_guest(request)
