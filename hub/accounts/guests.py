"""Who is playing: the signed-in account, or else the guest named by a signed cookie.

A guest is not signed in, so `request.user` stays anonymous and sign-up works as for anyone.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from hub.accounts.cookies import cookie_name
from hub.accounts.models import Player
from hub.accounts.names import name_key
from hub.accounts.rate_limits import new_guests
from hub.prepared import prepared
from hub.tokens import new_token

COOKIE = cookie_name("guest")
SHARED_COOKIE = "fireside_guest"
"""Fireside 0.1.0's, on every site of a host. It is read, but never written or deleted."""
SALT = "fireside_guest"
PREFIX = "guest:"
COOKIE_AGE = timedelta(days=365)


def current_player(request: HttpRequest) -> Player | None:
    """Return whoever is asking. Looking at a page never creates a guest."""
    return request.user if request.user.is_authenticated else current_guest(request)


def account_of(request: HttpRequest) -> Player:
    """The signed-in player, in a view that requires one."""
    assert request.user.is_authenticated
    return request.user


def ensure_player(request: HttpRequest) -> Player:
    """Return whoever is asking, as a new guest if need be. May raise `RateLimited`."""
    if player := current_player(request):
        return player
    refuse_banned_guest(request)
    new_guests(request).spend()
    # A cookie that names nobody may be meant for another database, so its value is kept.
    guest = create_guest(_name_in(request.COOKIES, COOKIE))
    remember_guest(request, guest)
    return guest


def create_guest(username: str | None = None) -> Player:
    fields = {"password": make_password(None), "is_guest": True}
    if username:
        return Player.objects.get_or_create(fields, username=username)[0]
    return Player.objects.create(username=PREFIX + new_token(), **fields)


def current_guest(request: HttpRequest) -> Player | None:
    guest = guest_in_cookie(request)
    return guest if guest and not guest.is_banned else None


def refuse_banned_guest(request: HttpRequest) -> None:
    """A banned guest keeps their cookie, so that their browser cannot simply start afresh."""
    if (guest := guest_in_cookie(request)) and guest.is_banned:
        raise Banned


def guest_in_cookie(request: HttpRequest) -> Player | None:
    """This browser's guest, even if they are banned or someone is signed in."""
    if "guest" not in vars(request):
        remember_guest(request, guest_named_by(request.COOKIES))
    guest: Player | None = vars(request)["guest"]
    return guest


def remember_guest(request: HttpRequest, guest: Player | None) -> None:
    vars(request)["guest"] = guest


def forget_guest(request: HttpRequest) -> None:
    """Have the response delete the cookie of a guest who has become an account."""
    vars(request).update(guest=None, guest_is_gone=True)


def cookie_value(guest: Player) -> str:
    # The random name, not the id, which a restored database could hand to someone else.
    return signing.Signer(salt=SALT).sign(guest.username)


def guest_named_by(cookies: Mapping[str, str]) -> Player | None:
    for cookie in (COOKIE, SHARED_COOKIE):
        name = _name_in(cookies, cookie)
        if name and (guests := _guests_called(name)):
            return guests[0]
    return None


@prepared
def _guests_called(name: str) -> QuerySet[Player]:
    return Player.objects.filter(username=name, is_guest=True)


def _name_in(cookies: Mapping[str, str], cookie: str) -> str | None:
    try:
        name = signing.Signer(salt=SALT).unsign(cookies.get(cookie, ""))
    except signing.BadSignature:
        return None
    return name if name.startswith(PREFIX) else None


class GuestCookieMiddleware(MiddlewareMixin):
    """Renews a guest's cookie on every visit."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return ban_response(request) if isinstance(error, Banned) else None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if guest := vars(request).get("guest"):
            response.set_cookie(
                COOKIE,
                cookie_value(guest),
                max_age=COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        elif "guest_is_gone" in vars(request):
            response.delete_cookie(COOKIE, samesite="Lax")
        return response


class Banned(PermissionDenied):
    """A banned guest's browser has asked to play or to sign up."""


def ban_notice() -> str:
    return _("A moderator has banned you from this site.")


def ban_response(request: HttpRequest) -> HttpResponse:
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
