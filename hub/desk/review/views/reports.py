from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts import rate_limits
from hub.accounts.guests import account_of, current_player
from hub.accounts.rate_limits import RateLimited
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.desk import sightings
from hub.desk.paging import page_of
from hub.desk.review import naming, reporting
from hub.desk.review.forms import ReportForm
from hub.desk.review.models import Report
from hub.desk.review.views.lookups import reviewable


@require_POST
def send(request: HttpRequest, token: str) -> JsonResponse:
    played = Attempt.objects.exclude(mode=Mode.PLAYTEST)
    attempt = get_object_or_404(played, token=token, player=current_player(request))
    if attempt.is_open and not attempt.has_begun:
        return JsonResponse({"error": _("You have not seen this puzzle yet.")}, status=409)
    form = ReportForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": next(iter(form.errors.values()))[0]}, status=400)
    try:
        reporting.send(attempt, rate_limit=rate_limits.reports(request), **form.cleaned_data)
    except RateLimited as error:
        return JsonResponse({"error": str(error)}, status=429)
    return JsonResponse({"thanks": _("Thank you. The editors have your report.")})


@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    """Open reports first. A report may give the answer away, so its words wait like the board."""
    reports = Report.objects.filter(puzzle__game__in=catalog.games())
    reports = reports.select_related("player", "puzzle__daily", "puzzle__rejection")
    ordered = reports.order_by(F("closed_at").desc(nulls_first=True), "-pk")
    page = page_of(request, ordered)
    editor, now = account_of(request), clock.now()
    puzzles = {report.puzzle for report in page}
    at_stake = {puzzle for puzzle in puzzles if sightings.is_at_stake(editor, puzzle, now)}
    contested = puzzles - set(reviewable().filter(pk__in=[puzzle.pk for puzzle in puzzles]))
    rows = [(each, naming.name_of(each.puzzle), each.puzzle not in at_stake) for each in page]
    context = {"page": page, "rows": rows, "contested": contested}
    return render(request, "review/reports.html", context)


@require_POST
def close(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    reporting.close(account_of(request), report)
    about = {"player": report.player, "puzzle": naming.name_of(report.puzzle)}
    messages.success(request, _("Closed: the report by %(player)s on %(puzzle)s.") % about)
    if "on_puzzle" in request.POST:
        return redirect("admin:review_puzzle", report.puzzle_id)
    return redirect("admin:review_reports")
