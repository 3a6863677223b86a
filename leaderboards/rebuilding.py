from django.db import transaction

from hub import catalog
from hub.accounts.models import Player
from leaderboards.best_runs import record_best_run
from leaderboards.models import BestRun, Score, Standing
from leaderboards.recording import write_score
from leaderboards.standings import refresh_standings


@transaction.atomic
def rebuild(player: Player) -> None:
    """Throw away all that the leaderboards hold of a player, and work it out from the attempts."""
    attempts = player.attempts.select_for_update(of=["self"], no_key=True).order_by("pk")
    ended = [each for each in attempts.select_related("puzzle", "player") if each.ended_at]
    for model in (Score, BestRun, Standing):
        model._default_manager.filter(player=player).delete()
    for attempt in ended:
        write_score(attempt)
        record_best_run(attempt)
    if not player.is_guest:
        for track in catalog.daily_tracks().values():
            refresh_standings(player.pk, track)
