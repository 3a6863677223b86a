"""From a request to the things that it names."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from hub import catalog
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.desk.review.models import Report
from hub.puzzles.models import Puzzle, Use

LONGEST_ID = 18


def reviewable() -> QuerySet[Puzzle]:
    """Dailies, imported boards, and reported ones unless a look would be a head start."""
    was_reported = Exists(Report.objects.filter(puzzle=OuterRef("pk")))
    wanted = Q(use=Use.DAILY) | Q(is_imported=True) | (was_reported & ~_is_contested())
    puzzles = Puzzle.objects.filter(wanted)
    return puzzles.filter(game__in=catalog.games()).select_related("daily", "rejection")


def _is_contested() -> Q:
    """A race is being run on it, or it is part of a scored run that one of the staff has open."""
    tracks = catalog.free_tracks().values()
    scored = [each.game.slug for each in tracks if not each.by_time]
    going = Attempt.objects.filter(outcome=Outcome.OPEN)
    runs = going.filter(mode=Mode.FREE, puzzle__game__in=scored, player__is_staff=True)
    return (
        Q(Exists(going.filter(mode=Mode.RACE, puzzle=OuterRef("pk"))))
        | Exists(runs.filter(puzzle=OuterRef("pk")))
        | Exists(runs.filter(stages=OuterRef("pk")))
    )


def find_puzzle(pk: int) -> Puzzle:
    return get_object_or_404(reviewable(), pk=pk)


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    values = request.POST.getlist(name)
    return [int(each) for each in values if each.isdecimal() and len(each) <= LONGEST_ID]
