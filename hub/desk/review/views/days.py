from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from hub import clock
from hub.accounts.guests import account_of
from hub.dailies.actions import EditRefused
from hub.dailies.schedule import all_go_live
from hub.desk import calendar
from hub.desk.actions.puzzles import approve
from hub.desk.paging import page_of
from hub.desk.queries import reviewable
from hub.desk.review.views.lookups import posted_ids
from hub.review.queries import about, puzzle_name

PAST_DAYS_A_PAGE = 14


@require_safe
def coming(request: HttpRequest) -> HttpResponse:
    now = clock.now()
    all_go_live(now)
    days = calendar.lay_out(calendar.coming_days(now.date()), account_of(request), now)
    slots = [slot for day in days for slot in day.slots]
    context = {
        "days": days,
        "today": now.date(),
        "gaps": sum(slot.is_gap for slot in slots),
        "fallbacks": sum(slot.is_fallback for slot in slots),
        "waiting": sum(slot.awaits_review for slot in slots),
        "first": calendar.next_to_review(now.date()),
        "prefers_approved": settings.FIRESIDE_PREFER_APPROVED,
    }
    return render(request, "review/coming.html", context)


@require_safe
def past(request: HttpRequest) -> HttpResponse:
    now = clock.now()
    page = page_of(request, calendar.past_days(now.date()), PAST_DAYS_A_PAGE)
    days = calendar.lay_out(list(page), account_of(request), now)
    return render(request, "review/past.html", {"days": days, "page": page})


@require_POST
def approve_ticked(request: HttpRequest) -> HttpResponse:
    ticked = reviewable().filter(pk__in=posted_ids(request, "ticked"))
    puzzles, approved = ticked.order_by("daily__date", "daily__track"), []
    for puzzle in puzzles:
        try:
            approve(account_of(request), puzzle)
            approved.append(puzzle_name(puzzle))
        except EditRefused as refusal:
            messages.error(request, about(puzzle_name(puzzle), refusal))
    if approved:
        messages.success(request, _("Approved: %(puzzle)s.") % {"puzzle": "; ".join(approved)})
    elif not puzzles:
        messages.error(request, _("Tick the puzzles to approve."))
    return redirect("admin:review")
