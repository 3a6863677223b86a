"""A player's switches, such as a game's skin. The hub stores them without reading them."""

from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.http import require_POST

from hub.accounts.guests import current_player
from hub.accounts.models import Player

MOST_PREFERENCES = 64
INHERITS = "inherits_preferences"

Word = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9._-]{1,48}\Z")]
_decoder = msgspec.json.Decoder(dict[Word, bool | Word])
TOO_MANY = ngettext_lazy(
    "A player may keep at most %(count)d preference.",
    "A player may keep at most %(count)d preferences.",
    "count",
)


class BadPreferences(Exception):
    pass


@transaction.atomic
def update_preferences(player: Player, changes_as_json: bytes) -> None:
    try:
        changes = _decoder.decode(changes_as_json)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadPreferences(str(error)) from error
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    player.preferences |= changes
    if len(player.preferences) > MOST_PREFERENCES:
        raise BadPreferences(TOO_MANY % {"count": MOST_PREFERENCES})
    player.save(update_fields=["preferences"])


def inherit_preferences(request: HttpRequest, account: Player, guest: Player | None) -> None:
    """Only a new account takes the choices made on its browser, stored or still unsent."""
    request.session[INHERITS] = True
    if guest:
        account.preferences = guest.preferences
        account.save(update_fields=["preferences"])


def owner_of(request: HttpRequest) -> str:
    """Whose choices a page makes: an account's id, or nothing for a visitor or a guest."""
    return str(request.user.pk) if request.user.is_authenticated else ""


def context(request: HttpRequest) -> dict[str, Any]:
    """Give templates `preferences`, whose `values` are None for a visitor, who can store none."""

    def preferences() -> dict[str, Any]:
        player = current_player(request)
        return {
            "values": player and player.preferences,
            "owner": owner_of(request),
            "inherits": request.session.get(INHERITS, False),
        }

    return {"preferences": preferences}


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return JsonResponse({"error": _("Start a puzzle or sign in first.")}, status=403)
    if request.GET.get("owner", owner_of(request)) != owner_of(request):
        return JsonResponse({"error": _("Someone has signed in or out since.")}, status=409)
    if request.content_type == "multipart/form-data":  # Django has consumed its body.
        return JsonResponse({"error": _("Send preferences as application/json.")}, status=415)
    try:
        update_preferences(player, request.body)
    except BadPreferences as error:
        return JsonResponse({"error": str(error)}, status=400)
    return HttpResponse(status=204)
