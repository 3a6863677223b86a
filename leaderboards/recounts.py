"""Brings the standings into line with a ruling that touches every player.

A large site has too many to do in a request, so the first few are done there and a stored
`Recount` has a worker go through them all.
"""

import time
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet

from hub import clock
from hub.accounts.models import Player
from hub.dailies.logbooks import lock_logbooks
from hub.dailies.models import Logbook
from leaderboards.live import announce_change
from leaderboards.models import Recount, Score
from leaderboards.standings import refresh_standings

BATCH = 100
SETTLING = timedelta(seconds=20)
"""Longer than any transaction that began before the ruling, and so stored a result without it."""
REST_SECONDS = 0.01
"""Between players, so that on SQLite the moves of those who are playing get their turn."""


def recount_player(player: Player, day: date) -> None:
    for logbook in lock_logbooks(player):
        refresh_standings(logbook, [day])
    announce_change()


def recount_everyone(day: date) -> None:
    Recount.objects.create(date=day, due_at=clock.now() + SETTLING)
    for logbook in _locked(skip_locked=True)[:BATCH]:
        refresh_standings(logbook, [day])
    announce_change()


def finish_recounts() -> None:
    for recount in Recount.objects.filter(due_at__lte=clock.now()).order_by("pk"):
        Score.objects.filter(daily__date=recount.date, daily__voided_at__isnull=False).delete()
        while _advance(recount.pk):
            time.sleep(REST_SECONDS)
        announce_change()


@transaction.atomic
def _advance(recount_id: int) -> bool:
    """Do one more logbook. A worker that dies loses nothing, and two share the work."""
    recount = Recount.objects.select_for_update().filter(pk=recount_id).first()
    if recount is None:
        return False
    logbook = _locked().filter(pk__gt=recount.last_logbook).first()
    if logbook is None:
        recount.delete()
        return False
    refresh_standings(logbook, [recount.date])
    recount.last_logbook = logbook.pk
    recount.save(update_fields=["last_logbook"])
    return True


def _locked(*, skip_locked: bool = False) -> QuerySet[Logbook]:
    logbooks = Logbook.objects.select_for_update(of=["self"], no_key=True, skip_locked=skip_locked)
    # No `select_related`: the player must be read once the lock is held, or a ban can be missed.
    return logbooks.filter(player__is_guest=False).order_by("pk")
