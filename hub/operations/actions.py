"""Deletes what nobody will miss. Results, and whatever they rest on, stay.

Each rule lists the kinds of row that may go along with what it deletes. Any other row that points
there (a score, a lane, a report, or a model yet to be written) keeps it.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, ManyToOneRel, Model, OuterRef, Q, QuerySet

from hub import lifecycle
from hub.accounts.models import Player
from hub.analysis.models import AttemptAnalysis
from hub.attempts.models import Attempt, LogEntry, Outcome
from hub.attempts.modes import Mode
from hub.dailies.models import DailyRecord
from hub.nights.models import Night
from hub.operations.metrics import merge_old_samples
from hub.pacing import then_rest
from hub.races.models import Lane, Room, Seat

logger = logging.getLogger(__name__)

GUEST_KEPT = timedelta(days=90)
ROOM_KEPT = timedelta(days=30)
LOG_KEPT = timedelta(days=90)
ANALYSIS_KEPT = timedelta(days=30)

PAGE = 200
ENTRIES_PER_TRANSACTION = 5000

Row = TypeVar("Row", bound=Model)


def prune(now: datetime) -> None:
    pruned = {
        "analyses": _in_batches(old_analyses(now), _delete_analyses),
        "logs": _in_batches(old_logs(now), _empty_logs),
        "rooms": _in_batches(dead_rooms(now), _delete_rooms),
        "guests": _in_batches(idle_guests(now), _delete_guests),
    }
    merge_old_samples(now)
    if any(pruned.values()):
        logger.info("Pruned", extra=pruned)


def old_analyses(now: datetime) -> QuerySet[AttemptAnalysis]:
    """Whoever asks for one again has it made again."""
    return AttemptAnalysis.objects.filter(asked_at__lt=now - ANALYSIS_KEPT)


def old_logs(now: datetime) -> QuerySet[Attempt]:
    """Ended attempts in free play and practice. Their rows hold the result, and stay."""
    old = Attempt.objects.filter(
        mode__in=[Mode.FREE, Mode.PRACTICE], ended_at__lt=now - LOG_KEPT, log_length__gt=0
    ).filter(removed_at=None)  # Staff may want to look at a removed one again.
    return old.exclude(_is_needed(Attempt, but_for=(LogEntry, Attempt.stages.through)))


def dead_rooms(now: datetime) -> QuerySet[Room]:
    """Closed rooms that are in nobody's race record, which counts only races against a rival.

    Those with the results of a race night stay too.
    """
    records = Lane.objects.filter(seat__room=OuterRef("pk"), seat__player__isnull=False)
    records = records.filter(Q(rivals__gt=0) | Q(attempt__outcome=Outcome.OPEN))
    results = Night.objects.filter(room=OuterRef("pk"), ended_at__isnull=False)
    closed = Room.objects.filter(closed_at__lt=now - ROOM_KEPT)
    return closed.exclude(Exists(records) | Exists(results))


def idle_guests(now: datetime) -> QuerySet[Player]:
    """Guests who looked in and left: with no result that they made a move for, and no score."""
    since = now - GUEST_KEPT
    attempts = Attempt.objects.filter(player=OuterRef("pk")).filter(
        Q(created_at__gte=since)
        | Q(heard_at__gte=since)
        | Q(ended_at__gte=since)
        | Q(score__gt=0)
        | Q(outcome__in=[Outcome.WON, Outcome.LOST])
        | Q(last_move__gt=0, mode__in=[Mode.DAILY, Mode.RACE])
        | _is_needed(Attempt, but_for=(LogEntry, Attempt.stages.through))
    )
    seats = Seat.objects.filter(player=OuterRef("pk")).filter(
        Q(seen_at__gte=since) | Q(lanes__isnull=False)
    )
    # A banned guest stays, or their cookie would be as good as new.
    guests = Player.objects.filter(is_guest=True, is_active=True, date_joined__lt=since)
    return guests.exclude(
        Q(Exists(attempts))
        | Exists(seats)
        | _is_needed(Player, but_for=(Attempt, DailyRecord, Seat))
    )


def _is_needed(model: type[Model], but_for: tuple[type[Model], ...]) -> Q:
    needed = Q(pk=None)
    for other in model._meta.get_fields(include_hidden=True):
        if isinstance(other, ManyToOneRel) and other.related_model not in but_for:  # Or one to one.
            rows = other.field.model._base_manager.filter(**{other.field.name: OuterRef("pk")})
            needed |= Q(Exists(rows))
    return needed


def _in_batches(rows: QuerySet[Row], remove: Callable[[list[Row]], int]) -> int:
    """Search outside any transaction, then lock a few rows, check them again and remove them."""
    removed = 0
    for page in _pages(rows):
        while page:
            with then_rest(), transaction.atomic():
                locking = rows.model._base_manager.select_for_update(skip_locked=True)
                locked = list(locking.filter(pk__in=page).values_list("pk", flat=True))
                batch = list(rows.filter(pk__in=locked).order_by("pk"))
                done = remove(batch)
            removed += done
            page = [row.pk for row in batch[done:]]
    return removed


def _pages(rows: QuerySet[Row]) -> Iterator[list[int]]:
    last = 0
    while page := list(rows.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:PAGE]):
        last = page[-1]
        yield page


# Each of these removes as many from the front as fit in one short transaction, and says how many.


def _empty_logs(attempts: list[Attempt]) -> int:
    chosen, entries = [], 0
    for attempt in attempts:
        if entries < ENTRIES_PER_TRANSACTION:
            chosen.append(attempt.pk)
            entries += attempt.log_length
    LogEntry.objects.filter(attempt__in=chosen).delete()
    return Attempt.objects.filter(pk__in=chosen).update(log_length=0, last_move=0)


def _delete_analyses(analyses: list[AttemptAnalysis]) -> int:
    AttemptAnalysis.objects.filter(pk__in=[analysis.pk for analysis in analyses]).delete()
    return len(analyses)


def _delete_rooms(rooms: list[Room]) -> int:
    chosen = [room.pk for room in rooms[:10]]
    Room.objects.filter(pk__in=chosen).delete()
    return len(chosen)


def _delete_guests(guests: list[Player]) -> int:
    for guest in (chosen := guests[:3]):
        lifecycle.delete_player(guest)
    return len(chosen)
