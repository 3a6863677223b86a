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
from hub.desk import history, sightings
from hub.desk.forms import ReasonForm
from hub.desk.review import calendar, decisions, figures, naming
from hub.desk.review.forms import CreditForm, SwapForm
from hub.desk.review.views.lookups import find_puzzle
from hub.protocol import Portable, Ranking
from hub.puzzles.models import Puzzle, Use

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
        "name": naming.name_of(puzzle),
        "track": naming.track_of(puzzle),
        "day": naming.day_of(puzzle),
        "is_coming": is_coming,
        "is_on_offer": puzzle.use == Use.FREE and puzzle.is_imported and not puzzle.is_rejected,
        "following": following,
        "following_name": following and naming.name_of(following),
        "entries": history.of(puzzle),
        "reject_form": ReasonForm(auto_id="reject_%s"),
        "void_form": ReasonForm(auto_id="void_%s"),
        "swap_form": SwapForm(auto_id="swap_%s"),
        "credit_form": CreditForm(initial={"credit": puzzle.credit}),
    }
    if not sightings.is_at_stake(account_of(request), puzzle, now):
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
    track = naming.track_of(puzzle)
    ranking = track.ranking if track else Ranking.TIME
    return {
        "turnout": figures.turnouts([puzzle]).get(puzzle.pk, figures.Turnout()),
        "ranking": ranking,
        "spread": figures.spread(puzzle, ranking),
        "reports": puzzle.reports.select_related("player").order_by("-pk")[:MOST_REPORTS_SHOWN],
    }


@require_POST
def look(request: HttpRequest, pk: int) -> HttpResponse:
    decisions.look(account_of(request), find_puzzle(pk))
    return redirect("admin:review_puzzle", pk)


@require_safe
def replacement(request: HttpRequest, pk: int) -> HttpResponse:
    """Lead on to whichever puzzle now has a rejected one's day, as soon as there is one."""
    rejection = get_object_or_404(Rejection, puzzle=find_puzzle(pk))
    if daily := Daily.objects.filter(date=rejection.date, track=rejection.track).first():
        return redirect("admin:review_puzzle", daily.puzzle_id)
    context = {
        "name": naming.name_of(rejection.puzzle),
        "is_due": rejection.date in week_from(clock.today()),
    }
    return render(request, "review/replacement.html", context)
