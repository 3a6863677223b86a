"""The answers to "Were these yours?"."""

from collections.abc import Collection

from django.db import transaction
from django.http import HttpRequest

from hub.accounts.guests import forget_guest
from hub.accounts.models import Player
from hub.attempts.models import Attempt, ClockState
from hub.attempts.modes import Mode
from hub.claims import queries
from hub.dailies.records import rewrite_records
from hub.lifecycle import merge_guest

DECLINED = "declined_guest"


@transaction.atomic
def claim(
    request: HttpRequest, guest: Player, account: Player, but_for: Collection[Attempt] = ()
) -> None:
    """Give the account all that the guest has, but for some Dailies that were someone else's."""
    Player.objects.select_for_update(no_key=True).filter(pk=guest.pk).exists()
    # A Start that was only requested holds nothing, and would turn into a miss.
    unseen = guest.attempts.filter(mode=Mode.DAILY, clock_state=ClockState.WAITING)
    unseen.exclude(pk__in=queries.played(guest)).delete()
    merge_guest(guest, account, kept=queries.kept_with(guest, but_for))
    if but_for:
        rewrite_records(guest, guest.attempts.select_related("puzzle__daily"))
        decline(request, guest)
    else:
        forget_guest(request)


def decline(request: HttpRequest, guest: Player) -> None:
    """Stop asking for as long as this session lasts. The guest loses nothing."""
    request.session[DECLINED] = guest.pk


def has_declined(request: HttpRequest, guest: Player) -> bool:
    return bool(request.session.get(DECLINED) == guest.pk)
