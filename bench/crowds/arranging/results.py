"""Results on today's Daily."""

from django.db import transaction

from hub import clock
from hub.accounts.models import Player
from hub.dailies.models import Daily
from tests.support.factories import solve


@transaction.atomic
def main(track: str, prefix: str) -> None:
    """Those whose names have the prefix solve it, each a little slower than the last."""
    daily = Daily.objects.get(date=clock.today(), track=track)
    for number, player in enumerate(Player.objects.filter(username__startswith=prefix)):
        solve(player, daily, 60_000 + 300 * number)
