"""A player's switches, such as a game's skin. The hub stores them without reading them."""

from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from hub.accounts.guests import current_player
from hub.accounts.models import Player

MOST_PREFERENCES = 64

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


def context(request: HttpRequest) -> dict[str, Any]:
    """Give templates `preferences`: None for a visitor, who has nowhere to keep any yet."""

    def preferences() -> Any:
        player = current_player(request)
        return player and player.preferences

    return {"preferences": preferences}
