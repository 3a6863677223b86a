"""Hands a guest's history to the account that they sign up for, or sign in to."""

from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from hub.accounts.guests import current_guest, forget_guest
from hub.accounts.models import Player
from hub.accounts.signals import guest_merged


@transaction.atomic
def merge_guest(guest: Player, account: Player, *, signed_up: bool) -> None:
    if not Player.objects.select_for_update(no_key=True).filter(pk=guest.pk).exists():
        return  # Another tab got here first.
    guest_merged.send(Player, guest=guest, account=account, signed_up=signed_up)
    account.preferences = guest.preferences | account.preferences
    account.save(update_fields=["preferences"])
    guest.delete()


@receiver([user_signed_up, user_logged_in])
def merge_current_guest(signal: Any, request: HttpRequest, user: Player, **_: Any) -> None:
    if guest := current_guest(request):
        merge_guest(guest, user, signed_up=signal is user_signed_up)
        forget_guest(request)
