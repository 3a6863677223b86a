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


def why_shut_out(name: str, password: str) -> str | None:
    """Explain a failed sign-in that a moderator caused, but only to one who has the password."""
    key = name_key(name)
    banned = Player.objects.filter(name_key=key, is_active=False).first()
    player = banned or Player.objects.filter(barred_names__name_key=key).first()
    if player is None or not player.check_password(password):
        return None
    if player.is_banned:
        return ban_notice()
    return _("A moderator has changed your username. Sign in as %(name)s.") % {"name": player}
