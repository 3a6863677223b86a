"""A moderator's sections: results and their flags, players, rooms and excuses."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from hub import catalog, clock
from hub.accounts.guests import account_of
from hub.accounts.models import Player
from hub.attempts.models import Attempt, Outcome
from hub.dailies.models import Excuse
from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.admin.site import Action, DeskAdmin, Subset, SubsetFilter, link, pill
from hub.desk.forms import DailyForm, ExcuseForm, ReasonForm, RenameForm
from hub.http import form_page, posted
from hub.moderation.models import Flag
from hub.races.models import Room
from hub.template_filters import stopwatch
from leaderboards.views.boards import playback

ROOM_NAMES_SHOWN = 10
OUTCOMES: dict[str, Any] = {Outcome.WON: _("Won"), Outcome.LOST: _("Lost")}
EXCUSE_EFFECT = _("A miss on that day ends no streak, on any track. A win still counts.")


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
                "A removed result leaves the leaderboards and counts as a miss, and its player is "
                "told. It can always be restored."
            ),
            done=_("Removed %(subject)s."),
            is_grave=True,
        ),
        Action(
            "restore",
            _("Restore result"),
            moderation.restore_result,
            effect=_("The result has its rank again, and counts for the streak."),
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
        elif attempt.log_length and attempt.puzzle.game in catalog.games():
            context |= playback(attempt)
        return TemplateResponse(request, "moderation/result.html", context)

    def next_flag_url(self, attempt: Attempt) -> str:
        following = queries.waiting_results().filter(pk__gt=attempt.pk).first()
        return self.url_of("change", following.pk) if following else self.url_of()

    def watch_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        moderation.give_up_rank(account_of(request), get_object_or_404(queries.results(), pk=pk))
        return redirect(self.url_of("change", pk))


class PlayerAdmin(DeskAdmin):
    address, permission, icon = "players/", "desk.moderate_players", "person"
    title, description = _("Players"), _("Rename, ban or excuse someone.")
    list_display = ["name", "standing", "joined"]
    search_fields = ["name_key", "seats__name"]
    search_help_text = _("Username, name in a room, or guest’s number")
    subsets = {
        "accounts": Subset(_("Accounts"), Q(is_guest=False)),
        "banned": Subset(_("Banned"), Q(is_active=False), _("Nobody is banned.")),
        "all": Subset(_("All")),
    }
    actions = [
        Action(
            "rename",
            _("Rename"),
            moderation.rename,
            effect=_(
                "The name changes in every room. So does an account’s username, and nobody can "
                "choose the old one again. If they sign in with it, they are told the new one."
            ),
            done=_("%(subject)s is now called %(name)s."),
            form=RenameForm,
            is_single=True,
        ),
        Action(
            "excuse",
            _("Excuse a day"),
            moderation.excuse_day,
            effect=EXCUSE_EFFECT,
            done=_("%(day)s is excused for %(subject)s."),
            form=ExcuseForm,
            allowed_permissions=["excuse"],
        ),
        Action(
            "ban",
            _("Ban"),
            moderation.ban,
            effect=_(
                "They are disconnected at once and leave their rooms. An account is signed out and "
                "leaves the leaderboards. A guest’s browser can no longer play or sign up, unless "
                "they clear its cookies. Results are kept, and the ban can be lifted."
            ),
            done=_("%(subject)s is banned."),
            is_grave=True,
        ),
        Action(
            "unban",
            _("Lift the ban"),
            moderation.unban,
            effect=_("They can play again, and their results go back to where they were."),
            done=_("%(subject)s may play again."),
        ),
    ]

    def has_excuse_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(ExcuseAdmin.permission)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return queries.players()

    def search(self, rows: QuerySet[Player], text: str) -> QuerySet[Player]:
        return rows.filter(queries.goes_by(text))

    def label(self, row: Player) -> str:
        return queries.player_name(row)

    @admin.display(description=_("Player"))
    def name(self, player: Player) -> str:
        return format_html("<bdi>{}</bdi>", self.label(player))

    @admin.display(description=_("Standing"))
    def standing(self, player: Player) -> str:
        return render_to_string("moderation/standing.html", {"player": player})

    @admin.display(description=_("Joined"))
    def joined(self, player: Player) -> str:
        return _("Here since %(day)s") % {"day": date_format(player.date_joined)}

    def get_urls(self) -> list[URLPattern]:
        page = self.route("<int:pk>/", require_safe(self.player_view), "change")
        return [*super().get_urls(), page]

    def player_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        moderator, player = account_of(request), get_object_or_404(queries.players(), pk=pk)
        context = {
            "player": player,
            "name": self.label(player),
            "may_rename": moderation.may_rename(moderator, player),
            "may_ban": moderation.may_ban(moderator, player),
            "room_names": queries.names_in_rooms(player)[:ROOM_NAMES_SHOWN],
            "counts": queries.count_results(player),
            "entries": queries.history_of(player),
        }
        return TemplateResponse(request, "moderation/player.html", context)


class RoomAdmin(DeskAdmin):
    address, permission, icon = "rooms/", "desk.close_rooms", "tent"
    title, description = _("Rooms"), _("Look into a room, or close it.")
    list_display = ["room", "racing", "occupants", "kind"]
    search_fields = ["^code"]
    search_help_text = _("Room code")
    subsets = {
        "all": Subset(_("Open"), Q(closed_at=None), _("No room is open.")),
        "public": Subset(
            _("Public"), Q(closed_at=None, is_public=True), _("No public room is open.")
        ),
    }
    actions = [
        Action(
            "close",
            _("Close room"),
            moderation.close,
            effect=_(
                "Everyone is shown out, and a race in progress ends. Finished races are kept. "
                "It cannot be opened again."
            ),
            done=_("Room %(subject)s is closed."),
            is_grave=True,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return queries.rooms()

    @admin.display(description=_("Room"))
    def room(self, room: Room) -> str:
        return room.code

    @admin.display(description=_("Track"))
    def racing(self, room: Room) -> str:
        track = catalog.race_tracks().get(room.track)
        return track.title if track else room.track

    @admin.display(description=_("People"))
    def occupants(self, room: Any) -> str:
        people = ngettext("%(count)d person", "%(count)d people", room.people)
        people %= {"count": room.people}
        hosted = str(_("{people}, hosted by <bdi>{name}</bdi>"))
        return format_html(hosted, people=people, name=room.host.name) if room.host else people

    @admin.display(description=_("Kind"))
    def kind(self, room: Room) -> str:
        if room.is_quick:
            return pill(_("Quick match"))
        return pill(_("Public"), "lit") if room.is_public else pill(_("Private"))

    def get_urls(self) -> list[URLPattern]:
        page = self.route("<int:pk>/", require_safe(self.room_view), "change")
        return [*super().get_urls(), page]

    def room_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        room = get_object_or_404(Room, pk=pk)
        seats = room.seats.select_related("player")
        context = {
            "room": room,
            "track": self.racing(room),
            "seats": [(seat, seat.player and queries.player_name(seat.player)) for seat in seats],
        }
        return TemplateResponse(request, "moderation/room.html", context)


class ExcuseAdmin(DeskAdmin):
    address, permission, icon = "excuses/", "desk.excuse_days", "umbrella"
    title, description = _("Excuses"), _("Keep a day from ending streaks.")
    list_display = ["day", "whom", "withdrawal"]
    list_display_links = None
    search_fields = ["player__name_key"]
    search_help_text = ResultAdmin.search_help_text
    subsets = {
        "all": Subset(_("All"), Q(), _("No day has been excused.")),
        "everyone": Subset(_("For everyone"), Q(player=None), _("No day has been excused.")),
    }
    add_action = Action(
        "add",
        _("Excuse a day for everyone"),
        partial(moderation.excuse_day, player=None),
        effect=EXCUSE_EFFECT,
        done=_("%(day)s is excused for everyone."),
        form=ExcuseForm,
    )
    actions = [
        Action(
            "withdraw",
            _("Withdraw the excuse"),
            moderation.withdraw_excuse,
            effect=_("If anyone whom it covers missed that day, their streak ends there."),
            done=_("Withdrawn: %(subject)s."),
            is_grave=True,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Excuse]:
        return Excuse.objects.select_related("player").order_by("-date", "-pk")

    def search(self, rows: QuerySet[Excuse], text: str) -> QuerySet[Excuse]:
        return rows.filter(player__in=queries.ids_of_players_called(text))

    def label(self, row: Excuse) -> str:
        name = queries.player_name(row.player) if row.player else _("everyone")
        return _("the excuse of %(day)s for %(name)s") % {
            "day": date_format(row.date),
            "name": name,
        }

    @admin.display(description=_("Day"))
    def day(self, excuse: Excuse) -> str:
        return format_html("<b>{}</b>", date_format(excuse.date, str(_("D j M Y"))))

    @admin.display(description=_("For"))
    def whom(self, excuse: Excuse) -> str:
        if excuse.player is None:
            return pill(_("Everyone"), "lit")
        return format_html("<bdi>{}</bdi>", queries.player_name(excuse.player))

    @admin.display(description=_("Change"))
    def withdrawal(self, excuse: Excuse) -> str:
        return link(self.url_of("withdraw", excuse.pk), _("Withdraw"))
