"""The section in which a moderator watches results and rules on their flags."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from hub import catalog, clock
from hub.accounts.guests import account_of
from hub.attempts.models import Attempt, Outcome
from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.admin.lists import Subset, SubsetFilter
from hub.desk.admin.section import Action, DeskAdmin
from hub.desk.forms import DailyForm, ReasonForm
from hub.http import form_page, posted
from hub.moderation.models import Flag
from hub.template_filters import stopwatch
from leaderboards.views.replays import playback

OUTCOMES: dict[str, Any] = {Outcome.WON: _("Won"), Outcome.LOST: _("Lost")}


class DailyFilter(admin.ListFilter):
    """One Daily's results, best first."""

    title = _("Daily")
    template = "admin/daily_filter.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *more: Any) -> None:
        super().__init__(request, params, *more)
        asked = {x: params.pop(x)[-1] for x in self.expected_parameters() if x in params}
        usual = {"track": next(iter(catalog.daily_tracks())), "day": clock.today().isoformat()}
        self.form = DailyForm(usual | asked if asked else None, initial=usual)

    def expected_parameters(self) -> list[str | None]:
        return ["track", "day"]

    def has_output(self) -> bool:
        return True

    def choices(self, changelist: Any) -> Iterator[Any]:
        return iter(())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        if self.form.is_valid():
            return queries.on_daily(queryset, **self.form.cleaned_data)
        return queryset.none() if self.form.is_bound else queryset


class ResultAdmin(DeskAdmin):
    address, permission, icon = "results/", "desk.moderate_results", "podium"
    title, description = _("Results"), _("Watch flagged results, and remove or restore any.")
    note = _(
        "A flagged result keeps its rank until you remove it. One that no person could have "
        "entered is out of the ranks until you restore it."
    )
    list_display = ["whose", "played", "figure", "flags"]
    list_filter = [SubsetFilter, DailyFilter]
    allowed_lookups = ["track", "day"]
    search_fields = ["player__name_key"]
    search_help_text = _("A whole username, or a guest’s number")
    subsets = {
        "flagged": Subset(
            _("Flagged"), queries.IS_WAITING, _("No result is waiting for a look."), ["pk"]
        ),
        "dismissed": Subset(
            _("Dismissed"),
            queries.WAS_DISMISSED,
            _("No flag has been dismissed."),
            ["-flag__settled_at"],
        ),
        "removed": Subset(
            _("Removed"),
            Q(removed_at__isnull=False),
            _("No result has been removed."),
            ["-removed_at"],
        ),
        "all": Subset(_("All")),
    }
    actions = [
        Action(
            "dismiss",
            _("Dismiss flag"),
            moderation.dismiss_flag,
            effect=_("The result keeps its rank, and can be a ghost."),
            done=_("Dismissed the flag on %(subject)s."),
        ),
        Action(
            "remove",
            _("Remove result"),
            moderation.remove_result,
            effect=_(
                "A removed result leaves the leaderboards and counts as a miss, or in a quick "
                "match as a loss, and its player is told. It can always be restored."
            ),
            done=_("Removed %(subject)s."),
            is_grave=True,
        ),
        Action(
            "restore",
            _("Restore result"),
            moderation.restore_result,
            effect=_("The result has its rank again, and counts for the streak or the rating."),
            done=_("Restored %(subject)s."),
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return queries.results().order_by("-pk")

    def search(self, rows: QuerySet[Attempt], text: str) -> QuerySet[Attempt]:
        return rows.filter(player__in=queries.ids_of_players_called(text))

    def news(self) -> str:
        count = Flag.objects.waiting().count()
        news = ngettext("%(count)d flag waiting", "%(count)d flags waiting", count)
        return news % {"count": count} if count else ""

    def label(self, row: Attempt) -> str:
        names = {"name": queries.player_name(row.player), "title": self.played(row)}
        return _("%(name)s’s %(title)s") % names

    @admin.display(description=_("Player"))
    def whose(self, attempt: Attempt) -> str:
        return format_html("<bdi>{}</bdi>", queries.player_name(attempt.player))

    @admin.display(description=_("Puzzle"))
    def played(self, attempt: Attempt) -> str:
        return queries.result_title(attempt)

    @admin.display(description=_("Result"))
    def figure(self, attempt: Attempt) -> str:
        score = attempt.score and number_format(attempt.score, force_grouping=True)
        outcome = OUTCOMES.get(attempt.outcome, _("Unfinished"))
        return format_html("<b>{}</b> {}", score or stopwatch(attempt.ranking_ms), outcome)

    @admin.display(description=_("Flags"))
    def flags(self, attempt: Attempt) -> str:
        return render_to_string("moderation/flags.html", {"attempt": attempt})

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<int:pk>/", form_page(self.result_view), "change"),
            self.route("<int:pk>/watch/", require_POST(self.watch_view), "watch"),
        ]

    def result_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The evidence and the ruling on one page. Ruling on a flag leads on to the next."""
        attempt, form = get_object_or_404(queries.results(), pk=pk), ReasonForm(posted(request))
        rulings = {action.name: action for action in self.actions}
        if ruling := rulings.get(request.POST.get("ruling")):
            was_waiting = queries.waiting_results().contains(attempt)
            if form.is_valid() and self.carry_out(request, ruling, [attempt], form):
                return redirect(self.next_flag_url(attempt) if was_waiting else request.path)
        elif form.is_bound:
            form.add_error(None, _("Choose whether to dismiss, remove or restore."))
        context = {
            "attempt": attempt,
            "name": queries.player_name(attempt.player),
            "title": self.played(attempt),
            "outcome": OUTCOMES.get(attempt.outcome, _("Unfinished")),
            "form": form,
            "rulings": rulings,
            "entries": queries.history_of(attempt),
        }
        if queries.is_at_stake(account_of(request), attempt.puzzle, clock.now()):
            context["would_spoil"] = True
        elif not moderation.look_at_quick_run(account_of(request), attempt):
            context["is_racing_it"] = True
        elif attempt.log_length and attempt.puzzle.game in catalog.games():
            context |= playback(attempt)
        return TemplateResponse(request, "moderation/result.html", context)

    def next_flag_url(self, attempt: Attempt) -> str:
        following = queries.waiting_results().filter(pk__gt=attempt.pk).first()
        return self.url_of("change", following.pk) if following else self.url_of()

    def watch_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        moderation.give_up_rank(account_of(request), get_object_or_404(queries.results(), pk=pk))
        return redirect(self.url_of("change", pk))
