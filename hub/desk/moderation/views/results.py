from functools import partial

from django.contrib import messages
from django.db.models import Case, F, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.guests import account_of
from hub.attempts.models import COUNTED_AWAY_MS, Attempt, Outcome
from hub.attempts.modes import Mode
from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.forms import DailyForm, ReasonForm
from hub.desk.moderation.views.acting import carried_out
from hub.desk.paging import page_of
from hub.desk.queries import player_name
from hub.http import form_page, posted
from leaderboards.views.boards import playback

RULINGS = {
    "dismiss": (
        moderation.dismiss_flag,
        gettext_lazy("Dismissed the flag on %(name)s’s %(title)s."),
    ),
    "remove": (moderation.remove_result, gettext_lazy("Removed %(name)s’s %(title)s.")),
    "restore": (moderation.restore_result, gettext_lazy("Restored %(name)s’s %(title)s.")),
}


@require_safe
def flagged(request: HttpRequest) -> HttpResponse:
    return _list(request, queries.waiting_results(), _("No result is waiting for a look."))


@require_safe
def dismissed(request: HttpRequest) -> HttpResponse:
    standing = queries.results().filter(flag__was_dismissed=True)
    return _list(request, standing.order_by("-flag__settled_at"), _("No flag has been dismissed."))


@require_safe
def removed(request: HttpRequest) -> HttpResponse:
    gone = queries.results().filter(removed_at__isnull=False).order_by("-removed_at")
    return _list(request, gone, _("No result has been removed."))


@require_safe
def by_daily(request: HttpRequest) -> HttpResponse:
    usual = {"track": next(iter(catalog.daily_tracks())), "day": clock.today().isoformat()}
    form = DailyForm(usual | request.GET.dict())
    found = queries.results().none()
    if form.is_valid():
        track, day = form.cleaned_data["track"], form.cleaned_data["day"]
        found = queries.results().filter(
            mode=Mode.DAILY, puzzle__daily__track=track, puzzle__daily__date=day
        )
    wins_first = Case(When(outcome=Outcome.WON, then=0), default=1)
    best_first = found.order_by("-score", wins_first, F("elapsed_ms") + COUNTED_AWAY_MS, "pk")
    return _list(request, best_first, _("That Daily has no results."), form)


@form_page
def result(request: HttpRequest, attempt_id: int) -> HttpResponse:
    attempt = _find(attempt_id)
    form = ReasonForm(posted(request))
    if ruling := RULINGS.get(request.POST.get("ruling", "")):
        rule, done = ruling
        was_waiting = queries.waiting_results().contains(attempt)
        if carried_out(request, form, partial(rule, attempt=attempt)):
            names = {"name": player_name(attempt.player), "title": queries.result_title(attempt)}
            messages.success(request, done % names)
            return _on_to_the_next(attempt) if was_waiting else redirect(request.path)
    elif form.is_bound:
        form.add_error(None, _("Choose whether to dismiss, remove or restore."))
    context = {"attempt": attempt, "form": form, "entries": queries.history_of(attempt)}
    if queries.is_at_stake(account_of(request), attempt.puzzle, clock.now()):
        context["would_spoil"] = True
    elif attempt.log_length and attempt.puzzle.game in catalog.games():
        context |= playback(attempt)
    return render(request, "moderation/result.html", context)


@require_POST
def watch(request: HttpRequest, attempt_id: int) -> HttpResponse:
    moderation.give_up_rank(account_of(request), _find(attempt_id))
    return redirect("admin:result", attempt_id)


def _find(attempt_id: int) -> Attempt:
    return get_object_or_404(queries.results(), pk=attempt_id)


def _on_to_the_next(attempt: Attempt) -> HttpResponse:
    following = queries.waiting_results().filter(pk__gt=attempt.pk).first()
    return redirect("admin:result", following.pk) if following else redirect("admin:results")


def _list(
    request: HttpRequest, found: QuerySet[Attempt], if_empty: str, form: DailyForm | None = None
) -> HttpResponse:
    context = {"page": page_of(request, found), "if_empty": if_empty, "form": form}
    return render(request, "moderation/results.html", context)
