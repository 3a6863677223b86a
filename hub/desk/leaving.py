"""What becomes of the history when an account is deleted."""

import json

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Q
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.desk.history import FORMER_STAFF


def forget_their_name(player: Player) -> None:
    kind = ContentType.objects.get_for_model
    attempts = player.attempts.values(key=Cast("pk", CharField()))
    about_them = Q(content_type=kind(Player), object_id=str(player.pk))
    about_their_play = Q(content_type=kind(Attempt), object_id__in=attempts)
    LogEntry.objects.filter(about_them | about_their_play).update(object_repr=_("Former player"))


def keep_what_they_did(player: Player) -> None:
    """Django would delete it with them, which would let staff cover their tracks."""
    entries = list(LogEntry.objects.filter(user=player))
    if not entries:
        return
    nobody = {"password": make_password(None), "is_active": False}
    keeper = Player.objects.get_or_create(nobody, username=FORMER_STAFF)[0]
    for entry in entries:
        told = json.loads(entry.change_message) | {"who": player.username}
        entry.user, entry.change_message = keeper, json.dumps(told, ensure_ascii=False)
    LogEntry.objects.bulk_update(entries, ["user", "change_message"], batch_size=500)
