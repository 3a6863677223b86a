"""Playing a puzzle in the real client, on its track's own terms, to no effect on anything."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import clock
from hub.accounts.guests import account_of, current_player
from hub.attempts.actions import begin_unranked
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.attempts.views import play_context, ticket
from hub.catalog import GameTrack
from hub.desk import queries
from hub.desk.review.views.lookups import find_puzzle
from hub.puzzles.models import Puzzle
from hub.review.queries import puzzle_name, track_of


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    editor, puzzle = account_of(request), find_puzzle(pk)
    if queries.is_at_stake(editor, puzzle, clock.now()):
        return redirect("admin:review_puzzle", pk)
    going = editor.attempts.filter(puzzle=puzzle, mode=Mode.PLAYTEST, outcome=Outcome.OPEN)
    context = play_context(request, _track(puzzle), Mode.PLAYTEST, going.first())
    context |= {"puzzle": puzzle, "name": puzzle_name(puzzle), "is_newcomer": False}
    return render(request, "review/playtest.html", context)


@require_POST
def start(request: HttpRequest, pk: int) -> JsonResponse:
    editor, puzzle = account_of(request), find_puzzle(pk)
    if queries.is_at_stake(editor, puzzle, clock.now()):
        return JsonResponse({"error": _("Open this puzzle on the desk first.")}, status=403)
    attempt = begin_unranked(editor, puzzle, Mode.PLAYTEST, _track(puzzle))
    return JsonResponse(ticket(attempt))


@require_safe
@never_cache
def result(request: HttpRequest, token: str) -> HttpResponse:
    ended = Attempt.objects.filter(mode=Mode.PLAYTEST).exclude(outcome=Outcome.OPEN)
    attempt = get_object_or_404(ended, token=token, player=current_player(request))
    context = {"attempt": attempt, "ranking": _track(attempt.puzzle).ranking}
    return render(request, "review/playtest_result.html", context)


def _track(puzzle: Puzzle) -> GameTrack:
    if track := track_of(puzzle):
        return track
    raise Http404
