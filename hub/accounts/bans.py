"""What a banned or renamed player is told. A ban is `is_active=False`; the desk gives it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.accounts.names import name_key


class Banned(PermissionDenied):
    """A banned guest's browser has asked to play or to sign up."""


def ban_notice() -> str:
    return _("A moderator has banned you from this site.")


def refusal(request: HttpRequest) -> HttpResponse:
    if request.content_type == "application/json":
        return JsonResponse({"error": ban_notice()}, status=403)
    return render(request, "accounts/banned.html", status=403)


def why_shut_out(account: Player, login: str) -> str | None:
    """Why a moderator's ruling stops a sign-in. Only for one who has given the right password."""
    if account.is_banned:
        return ban_notice()
    key = name_key(login)
    if key != account.name_key and account.barred_names.filter(pk=key).exists():
        return _("A moderator has changed your username. Sign in as %(name)s.") % {"name": account}
    return None
