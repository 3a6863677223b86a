from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.guests import account_of
from hub.desk import queries
from hub.desk.actions import puzzles
from hub.desk.paging import page_of
from hub.desk.queries import reviewable
from hub.review.models import Report
from hub.review.queries import puzzle_name


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    """Open reports first. A report may give the answer away, so its words wait like the board."""
    reports = Report.objects.filter(puzzle__game__in=catalog.games())
    reports = reports.select_related("player", "puzzle__daily", "puzzle__rejection")
    ordered = reports.order_by(F("closed_at").desc(nulls_first=True), "-pk")
    page = page_of(request, ordered)
    editor, now = account_of(request), clock.now()
    puzzles = {report.puzzle for report in page}
    at_stake = {puzzle for puzzle in puzzles if queries.is_at_stake(editor, puzzle, now)}
    contested = puzzles - set(reviewable().filter(pk__in=[puzzle.pk for puzzle in puzzles]))
    rows = [(each, puzzle_name(each.puzzle), each.puzzle not in at_stake) for each in page]
    context = {"page": page, "rows": rows, "contested": contested}
    return render(request, "review/reports.html", context)


@require_POST
def close(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    puzzles.close_report(account_of(request), report)
    about = {"player": report.player, "puzzle": puzzle_name(report.puzzle)}
    messages.success(request, _("Closed: the report by %(player)s on %(puzzle)s.") % about)
    if "on_puzzle" in request.POST:
        return redirect("admin:review_puzzle", report.puzzle_id)
    return redirect("admin:review_reports")
