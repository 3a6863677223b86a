"""The section in which a moderator keeps a day from ending streaks."""

from functools import partial

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from hub.dailies.models import Excuse
from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.admin.lists import Subset, link, pill
from hub.desk.admin.results import ResultAdmin
from hub.desk.admin.section import Action, DeskAdmin
from hub.desk.forms import ExcuseForm

EXCUSE_EFFECT = _("A miss on that day ends no streak, on any track. A win still counts.")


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
