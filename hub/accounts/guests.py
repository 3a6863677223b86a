"""Who is playing: the signed-in account, or else the guest named by a signed cookie.

A guest is not signed in, so `request.user` stays anonymous and sign-up works as for anyone.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from hub.accounts import bans
from hub.accounts.models import Player
from hub.accounts.rate_limits import new_guests
from hub.tokens import new_token

COOKIE = "fireside_guest"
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
    guest = create_guest()
    remember_guest(request, guest)
    return guest


def create_guest() -> Player:
    return Player.objects.create(
        username=f"guest:{new_token()}", password=make_password(None), is_guest=True
    )


def current_guest(request: HttpRequest) -> Player | None:
    guest = _guest_in_cookie(request)
    return guest if guest and not guest.is_banned else None


def refuse_banned_guest(request: HttpRequest) -> None:
    """A banned guest keeps their cookie, so that their browser cannot simply start afresh."""
    if (guest := _guest_in_cookie(request)) and guest.is_banned:
        raise bans.Banned


def _guest_in_cookie(request: HttpRequest) -> Player | None:
    if "guest" not in vars(request):
        remember_guest(request, _guest_named_by(request.COOKIES))
    guest: Player | None = vars(request)["guest"]
    return guest


def remember_guest(request: HttpRequest, guest: Player | None) -> None:
    """Have the response set the guest's cookie or, for None, delete it."""
    vars(request)["guest"] = guest


def cookie_value(guest: Player) -> str:
    # The random name, not the id, which a restored database could hand to someone else.
    return signing.Signer(salt=COOKIE).sign(guest.username)


def _guest_named_by(cookies: Mapping[str, str]) -> Player | None:
    try:
        username = signing.Signer(salt=COOKIE).unsign(cookies.get(COOKIE, ""))
    except signing.BadSignature:
        return None
    return Player.objects.filter(username=username, is_guest=True).first()


class GuestCookieMiddleware(MiddlewareMixin):
    """Renews a guest's cookie on every visit, and drops one that names nobody."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return bans.refusal(request) if isinstance(error, bans.Banned) else None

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
        elif "guest" in vars(request) and COOKIE in request.COOKIES:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response
