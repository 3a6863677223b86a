"""With FIRESIDE_INVITE_ONLY there are no guests, and signing up takes an invitation."""

from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponseBase

from hub import clock
from hub.accounts.models import Invitation

SESSION_KEY = "invitation"


class NotInvited(Exception):
    """The invitation was used up, or expired, during the sign-up."""


def usable_invitation(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token=token, uses_left__gt=0, expires_at__gt=clock.now())


def held_invitation(request: HttpRequest) -> QuerySet[Invitation]:
    return usable_invitation(request.session.get(SESSION_KEY, ""))


def redeem(request: HttpRequest) -> None:
    """Spend one use of the visitor's invitation, in the transaction that makes their account."""
    if not held_invitation(request).update(uses_left=F("uses_left") - 1):
        raise NotInvited


class MembersOnlyMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        return super().process_view(request, *view) if settings.FIRESIDE_INVITE_ONLY else None
