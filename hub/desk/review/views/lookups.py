"""From a request to the things that it names."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from hub import catalog
from hub.desk.review.models import Report
from hub.puzzles.models import Puzzle, Use

LONGEST_ID = 18


def reviewable() -> QuerySet[Puzzle]:
    """Not the pool's, nor a race's or a run's: a look at those would be a head start unnoticed."""
    was_reported = Exists(Report.objects.filter(puzzle=OuterRef("pk")))
    puzzles = Puzzle.objects.filter(Q(use=Use.DAILY) | Q(is_imported=True) | was_reported)
    return puzzles.filter(game__in=catalog.games()).select_related("daily", "rejection")


def find_puzzle(pk: int) -> Puzzle:
    return get_object_or_404(reviewable(), pk=pk)


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    values = request.POST.getlist(name)
    return [int(each) for each in values if each.isdecimal() and len(each) <= LONGEST_ID]
