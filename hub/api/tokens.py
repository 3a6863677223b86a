"""Making personal tokens, and finding whose one is."""

import secrets
from datetime import date
from hashlib import sha256
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.api import models
from hub.api.models import ApiToken
from hub.prepared import prepared

PREFIX = "fireside_"
"""So that a scanner can recognise one that has leaked."""


def _digest(text: str) -> str:
    """A token is random, so it needs no slow hash."""
    return sha256(text.encode()).hexdigest()


def working_tokens(account: Player) -> QuerySet[ApiToken]:
    return account.api_tokens.filter(session_digest=_digest(account.get_session_auth_hash()))


@transaction.atomic
def make_token(account: Player, name: str) -> str:
    """Return the token itself, which can never be had again."""
    Player.objects.select_for_update(no_key=True).filter(pk=account.pk).exists()
    account.api_tokens.exclude(pk__in=working_tokens(account)).delete()
    if account.api_tokens.filter(name=name).exists():
        raise ValidationError(_("You have a token of that name. If you have lost it, revoke it."))
    if account.api_tokens.count() >= models.MOST_TOKENS:
        most = {"count": models.MOST_TOKENS}
        raise ValidationError(_("You can have %(count)d tokens. Revoke one first.") % most)
    token, session = PREFIX + secrets.token_hex(24), _digest(account.get_session_auth_hash())
    account.api_tokens.create(name=name, digest=_digest(token), session_digest=session)
    return token


def revoke_token(account: Player, token_id: int) -> None:
    account.api_tokens.filter(pk=token_id).delete()


def owner_of(token: str, today: date) -> Player | None:
    for found in _tokens_with(_digest(token)):
        if found.session_digest == _digest(found.player.get_session_auth_hash()):
            if found.used_on != today:
                ApiToken.objects.filter(pk=found.pk).update(used_on=today)
            return found.player
    return None


@prepared
def _tokens_with(digest: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(digest=digest, player__is_active=True).select_related("player")


def export_tokens(player: Player) -> dict[str, Any]:
    return {"api_tokens": list(player.api_tokens.values("name", "created_at", "used_on"))}
