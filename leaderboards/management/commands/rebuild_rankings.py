from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from hub.accounts.models import Player
from leaderboards.actions import checkpoints
from leaderboards.actions.scores import rebuild


class Command(BaseCommand):
    help = "Work every score and standing out again from the attempts. The site can stay up."

    def handle(self, *args: Any, **options: Any) -> None:
        players = list(Player.objects.all())
        for player in tqdm(players, unit="player", disable=None):
            rebuild(player)
        checkpoints.renew_all()
        self.stdout.write(f"Rebuilt the rankings of {len(players)} players.")
