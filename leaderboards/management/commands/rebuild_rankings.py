from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from hub import clock
from hub.accounts.models import Player
from hub.races.actions.ratings import rebuild_ratings
from leaderboards.actions import checkpoints
from leaderboards.actions.scores import rebuild
from leaderboards.seasons import actions as seasons


class Command(BaseCommand):
    help = "Work every score, standing and rating out again from results. The site can stay up."

    def handle(self, *args: Any, **options: Any) -> None:
        players = list(Player.objects.all())
        for player in tqdm(players, unit="player", disable=None):
            rebuild(player)
            rebuild_ratings(player)
        checkpoints.renew_all()
        seasons.rebuild(clock.now())
        self.stdout.write(f"Rebuilt the rankings of {len(players)} players.")
