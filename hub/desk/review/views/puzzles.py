from http import HTTPStatus
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from hub import clock
from hub.accounts.guests import account_of
from hub.dailies.models import Daily, Rejection
from hub.dailies.schedule import all_go_live
from hub.dailies.stock import week_from
from hub.desk import calendar
from hub.desk.actions import puzzles
from hub.desk.forms import CreditForm, ReasonForm, SwapForm
from hub.desk.queries import history_of, is_at_stake
from hub.desk.review.views.lookups import find_puzzle
from hub.protocol import Portable, Ranking
from hub.puzzles.models import Puzzle, Use
from hub.review import queries

MOST_REPORTS_SHOWN = 50


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    return show(request, pk)


def show(request: HttpRequest, pk: int, **refused_forms: Form) -> HttpResponse:
    """A puzzle's page. It holds no board while a look would cost the editor their ranking."""
    now = clock.now()
    all_go_live(now)
    puzzle = find_puzzle(pk)
    daily: Daily | None = getattr(puzzle, "daily", None)
    is_coming = bool(daily and not daily.has_gone_live(now))
    following = calendar.next_to_review(now.date(), after=daily) if is_coming else None
    context = {
        "puzzle": puzzle,
        "daily": daily,
        "game": puzzle.rules,
        "name": queries.puzzle_name(puzzle),
        "track": queries.track_of(puzzle),
        "day": queries.day_of(puzzle),
        "is_coming": is_coming,
        "is_on_offer": puzzle.use == Use.FREE and puzzle.is_imported and not puzzle.is_rejected,
        "following": following,
        "following_name": following and queries.puzzle_name(following),
        "entries": history_of(puzzle),
        "reject_form": ReasonForm(auto_id="reject_%s"),
        "void_form": ReasonForm(auto_id="void_%s"),
        "swap_form": SwapForm(auto_id="swap_%s"),
        "credit_form": CreditForm(initial={"credit": puzzle.credit}),
    }
    if not is_at_stake(account_of(request), puzzle, now):
        context |= _board(puzzle)
    if puzzle.use != Use.DAILY or (daily and not is_coming):
        context |= _reception(puzzle)
    status = HTTPStatus.BAD_REQUEST if refused_forms else HTTPStatus.OK
    return render(request, "review/puzzle.html", context | refused_forms, status=status)


def _board(puzzle: Puzzle) -> dict[str, Any]:
    game = puzzle.rules
    export = game.export(puzzle.spec) if isinstance(game, Portable) else ""
    return {
        "is_open": True,
        "review": game.review(puzzle.spec, puzzle.facts),
        "export": export,
        "export_is_address": export.startswith("https://"),
    }


def _reception(puzzle: Puzzle) -> dict[str, Any]:
    track = queries.track_of(puzzle)
    ranking = track.ranking if track else Ranking.TIME
    return {
        "turnout": calendar.turnouts([puzzle]).get(puzzle.pk, calendar.Turnout()),
        "ranking": ranking,
        "spread": calendar.spread(puzzle, ranking),
        "reports": puzzle.reports.select_related("player").order_by("-pk")[:MOST_REPORTS_SHOWN],
    }


@require_POST
def look(request: HttpRequest, pk: int) -> HttpResponse:
    puzzles.look(account_of(request), find_puzzle(pk))
    return redirect("admin:review_puzzle", pk)


@require_safe
def replacement(request: HttpRequest, pk: int) -> HttpResponse:
    """Lead on to whichever puzzle now has a rejected one's day, as soon as there is one."""
    rejection = get_object_or_404(Rejection, puzzle=find_puzzle(pk))
    if daily := Daily.objects.filter(date=rejection.date, track=rejection.track).first():
        return redirect("admin:review_puzzle", daily.puzzle_id)
    context = {
        "name": queries.puzzle_name(rejection.puzzle),
        "is_due": rejection.date in week_from(clock.today()),
    }
    return render(request, "review/replacement.html", context)
