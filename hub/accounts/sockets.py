"""Who is on a socket."""

from importlib import import_module
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib import auth
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, parse_cookie

from hub.accounts.doorman import doorman
from hub.accounts.guests import current_guest
from hub.accounts.models import Player
from hub.live.database import with_database
from hub.live.handshake import deny


class PlayerMiddleware(BaseMiddleware):
    """Puts the account, the guest or None in `scope["player"]`.

    Channels' own stack knows no guests, and wraps every message sent in order to save the session.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
        try:
            player = await with_database(_player_of, cookies)
        except DatabaseFailure:
            return await deny(scope, receive, send)  # The client tries again.
        shut_out = settings.FIRESIDE_INVITE_ONLY and (player is None or player.is_guest)
        application: Any = deny if shut_out else self.inner
        with doorman.on_duty():
            return await application({**scope, "player": player}, receive, send)


def _player_of(cookies: str) -> Player | None:
    request = HttpRequest()
    request.COOKIES = parse_cookie(cookies)
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = auth.get_user(request)
    return user if user.is_authenticated else current_guest(request)
