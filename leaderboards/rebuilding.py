from django.db import transaction

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Mode
from hub.dailies.logbooks import lock_logbooks, rewrite_logbooks
from leaderboards.best_runs import record_best_run
from leaderboards.models import BestRun, Score, Standing
from leaderboards.recording import write_score
from leaderboards.standings import refresh_standings


@transaction.atomic
def rebuild(player: Player) -> None:
    """Throw away all that is derived from a player's attempts, and work it out from them again."""
    lock_logbooks(player)
    # The player is read again too: they may have been banned since a long rebuild began.
    theirs = Attempt.objects.filter(player=player).select_related("player", "puzzle__daily")
    attempts = theirs.order_by("pk").defer("puzzle__spec", "puzzle__line", "puzzle__facts")
    logbooks = rewrite_logbooks(player, attempts)
    for model in (Score, BestRun, Standing):
        model._default_manager.filter(player=player).delete()
    for attempt in attempts:
        if attempt.mode != Mode.DAILY:
            record_best_run(attempt)
        elif attempt.puzzle.daily.track in catalog.daily_tracks():
            write_score(attempt, attempt.puzzle.daily)
    for logbook in logbooks:
        refresh_standings(logbook)
