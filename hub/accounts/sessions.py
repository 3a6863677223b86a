"""Django's sessions and notices, made safe to share a host with other sites."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware as auth_middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from hub.accounts.cookies import cookie_name
from hub.accounts.models import Player
from hub.prepared import prepared

SHARED_COOKIE = "sessionid"
"""Fireside 0.1.0's, and any other Django site's. It is read, but never written or deleted."""


class SessionStore(db.SessionStore):
    is_from_shared_cookie = False
    was_flushed = False

    def __init__(self, session_key: str | None = None) -> None:
        # The key comes straight from a cookie, and PostgreSQL raises on a NUL in a query.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        rows = _unexpired(self.session_key, timezone.now()) if self.session_key else []
        data: dict[str, Any] = self.decode(rows[0][0]) if rows else {}
        if self.is_from_shared_cookie and data:
            self.modified = True  # So that the response sets the site's own cookie.
        elif self.is_from_shared_cookie or not rows:
            self._session_key = None  # Perhaps another secret signed it, so any row is left alone.
        return data

    def flush(self) -> None:
        super().flush()
        self.was_flushed = True


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")


def session_of(cookies: Mapping[str, str]) -> SessionStore:
    """The session that a page's or a socket's cookies name."""
    own = cookies.get(settings.SESSION_COOKIE_NAME)
    session = SessionStore(own or cookies.get(SHARED_COOKIE))
    session.is_from_shared_cookie = not own
    return session


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = session_of(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session = request.session
        if isinstance(session, SessionStore) and session.is_empty() and not session.was_flushed:
            # Django deletes a cookie that it finds no session for, even in the wrong database.
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def signed_in(request: HttpRequest) -> Player | AnonymousUser:
    """Django's `get_user`, which is left only the sessions that it may have to end."""
    if (player_id := request.session.get(auth.SESSION_KEY)) is None:
        return AnonymousUser()
    proof = request.session.get(auth.HASH_SESSION_KEY, "")
    for account in _active_account(int(player_id)):
        if constant_time_compare(proof, account.get_session_auth_hash()):
            return account
    return auth.get_user(request)


@prepared
def _active_account(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, is_active=True)


class AuthenticationMiddleware(auth_middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: signed_in(request))  # type: ignore[assignment]


class CookieStorage(cookie.CookieStorage):
    cookie_name = cookie_name("messages")


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (CookieStorage, session.SessionStorage)
