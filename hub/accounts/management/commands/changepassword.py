from typing import Any

from django.contrib.auth.management.commands import changepassword

from hub.accounts.models import Player
from hub.accounts.names import name_key
from hub.accounts.session_watcher import announce_ended_sessions


class Command(changepassword.Command):
    help = "Give a player a new password, and sign them out. The name may be in any case."

    def handle(self, *args: Any, **options: Any) -> str:
        if player := Player.objects.filter(name_key=name_key(options["username"] or "")).first():
            options["username"] = player.username
        outcome = str(super().handle(*args, **options))
        announce_ended_sessions()
        return outcome
