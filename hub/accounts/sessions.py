"""Django's sessions and notices, made safe to share a host with other sites."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse

from hub.accounts.cookies import cookie_name

SHARED_COOKIE = "sessionid"
"""Fireside 0.1.0's, and any other Django site's. It is read, but never written or deleted."""


class SessionStore(db.SessionStore):
    is_from_shared_cookie = False
    was_flushed = False

    def __init__(self, session_key: str | None = None) -> None:
        # The key comes straight from a cookie, and PostgreSQL raises on a NUL in a query.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        data: dict[str, Any] = super().load()
        if self.is_from_shared_cookie and data:
            self.modified = True  # So that the response sets the site's own cookie.
        elif self.is_from_shared_cookie:
            self._session_key = None  # Perhaps another secret signed it, so its row is left alone.
        return data

    def flush(self) -> None:
        super().flush()
        self.was_flushed = True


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


class CookieStorage(cookie.CookieStorage):
    cookie_name = cookie_name("messages")


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (CookieStorage, session.SessionStorage)
