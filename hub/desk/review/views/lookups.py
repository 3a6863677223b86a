"""From a request to the things that it names."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from hub.desk.queries import reviewable
from hub.puzzles.models import Puzzle

LONGEST_ID = 18


def find_puzzle(pk: int) -> Puzzle:
    return get_object_or_404(reviewable(), pk=pk)


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    values = request.POST.getlist(name)
    return [int(each) for each in values if each.isdecimal() and len(each) <= LONGEST_ID]
