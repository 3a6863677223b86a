from datetime import date
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub.accounts.models import Player
from hub.dailies.models import Excuse
from hub.desk.actions import moderation
from hub.desk.forms import ExcuseForm
from hub.desk.moderation.views import players
from hub.desk.moderation.views.acting import confirm
from hub.desk.paging import page_of
from hub.desk.queries import player_name
from hub.http import form_page, posted


@form_page
def for_everyone(request: HttpRequest) -> HttpResponse:
    given = Excuse.objects.select_related("player").order_by("-date", "-pk")
    return confirm(
        request,
        partial(moderation.excuse_day, player=None),
        "moderation/excuses.html",
        {"page": page_of(request, given)},
        form=ExcuseForm(posted(request)),
        done=lambda fields: _notice(_("%(day)s is excused for %(name)s."), fields["day"], None),
        back=reverse("admin:excuses"),
    )


@form_page
def for_one(request: HttpRequest, player_id: int) -> HttpResponse:
    player = players.find(player_id)
    return confirm(
        request,
        partial(moderation.excuse_day, player=player),
        "moderation/excuse.html",
        {"player": player},
        form=ExcuseForm(posted(request)),
        done=lambda fields: _notice(_("%(day)s is excused for %(name)s."), fields["day"], player),
        back=players.page_url(player),
    )


@form_page
def withdraw(request: HttpRequest, excuse_id: int) -> HttpResponse:
    excuse = get_object_or_404(Excuse, pk=excuse_id)
    return confirm(
        request,
        partial(moderation.withdraw_excuse, excuse=excuse),
        "moderation/withdraw_excuse.html",
        {"excuse": excuse},
        done=_notice(
            _("Withdrawn: the excuse of %(day)s for %(name)s."), excuse.date, excuse.player
        ),
        back=reverse("admin:excuses"),
    )


def _notice(words: str, day: date, player: Player | None) -> str:
    return words % {
        "day": date_format(day),
        "name": player_name(player) if player else _("everyone"),
    }
