"""Hands a guest's history to an account. `hub.claims` decides when."""

from collections.abc import Collection

from django.db import transaction

from hub.accounts.models import Player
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
