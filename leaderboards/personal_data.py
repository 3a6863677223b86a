from typing import Any

from django.dispatch import receiver

from hub import clock
from hub.accounts.models import Player
from hub.accounts.signals import data_requested, guest_merged, player_leaving
from leaderboards.badges import progress_on_badges
from leaderboards.history import history_of
from leaderboards.live import announce_change
from leaderboards.recounts import recount_player


@receiver(data_requested)
def export_records(player: Player, **_: Any) -> dict[str, Any]:
    history = history_of(player, clock.now())
    streaks = history.streaks.items()
    return {
        "streaks": {track: {"current": x.current, "best": x.best} for track, x in streaks},
        "badges": [award.key for award, got in progress_on_badges(history) if got == award.needed],
    }


@receiver(guest_merged)
def hand_over_announcements(guest: Player, account: Player, **_: Any) -> None:
    told = account.announced_badges.values("key")
    guest.announced_badges.exclude(key__in=told).update(player=account)


@receiver(guest_merged)
def follow_excuses(account: Player, **_: Any) -> None:
    """The guest's, which the account has by now, hold on every track and not just the guest's."""
    if excuse := account.excuses.last():
        recount_player(account, excuse.date)


@receiver(player_leaving)
def announce_departure(**_: Any) -> None:
    announce_change()
