"""Who is on a socket."""

from contextlib import suppress
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib import auth
from django.db import Error as DatabaseFailure
from django.http import HttpRequest, parse_cookie

from hub.accounts import networks
from hub.accounts.guests import current_guest, guest_in_cookie
from hub.accounts.session_watcher import (
    CREDENTIALS,
    Credentials,
    dismissal_for_ended,
    session_watcher,
)
from hub.accounts.sessions import session_of
from hub.live.database import with_database
from hub.live.handshake import deny
from hub.live.socket import SESSION_ENDED, TypedSocket


class PlayerMiddleware(BaseMiddleware):
    """Puts the account, the guest or None in `scope["player"]`, and watches their session.

    Channels' own stack knows no guests, and wraps every message sent in order to save the session.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        try:
            scope = {**scope, **await with_database(_identify, scope)}
        except DatabaseFailure:
            return await deny(scope, receive, send)  # The client tries again.
        application: Any = self.inner
        player = scope["player"]
        if settings.FIRESIDE_INVITE_ONLY and (player is None or player.is_guest):
            # A browser learns nothing from a refused handshake, and would try for ever.
            application = TypedSocket() if SESSION_ENDED in scope else deny
        with session_watcher.watching():
            return await application(scope, receive, send)


def _identify(scope: Any) -> dict[str, Any]:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = scope["client"][0]
    request.COOKIES = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    request.session = session_of(request.COOKIES)
    key = request.session.session_key
    user = auth.get_user(request)
    if user.is_authenticated:
        with suppress(DatabaseFailure):  # A full disk must not keep them out.
            networks.remember(user, networks.network_of(request))
    if player := user if user.is_authenticated else current_guest(request):
        return {"player": player, CREDENTIALS: Credentials.of(player, key)}
    # Signing out deletes the session's cookie, but leaves others. A stranger comes with none.
    if request.COOKIES and not guest_in_cookie(request):
        return {"player": None, SESSION_ENDED: dismissal_for_ended(key)}
    return {"player": None}
