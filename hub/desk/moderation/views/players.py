from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from hub.accounts.guests import account_of
from hub.accounts.models import Player
from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.forms import RenameForm, SearchForm
from hub.desk.moderation.views.acting import confirm
from hub.desk.paging import page_of
from hub.http import form_page, posted

RESULTS_SHOWN = 10
ROOM_NAMES_SHOWN = 10


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    if not form.is_valid():
        found = Player.objects.none().order_by("pk")
    elif text := form.cleaned_data["q"]:
        found = queries.search_players(text)
    else:
        found = queries.players().filter(is_guest=False)
    return render(
        request, "moderation/players.html", {"form": form, "page": page_of(request, found)}
    )


@require_safe
def banned(request: HttpRequest) -> HttpResponse:
    page = page_of(request, queries.players().filter(is_active=False))
    return render(request, "moderation/players.html", {"page": page})


@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    moderator, player = account_of(request), find(player_id)
    theirs = queries.results().filter(player=player).order_by("-ended_at", "-pk")
    names = player.seats.order_by("name").values_list("name", flat=True).distinct()
    context = {
        "player": player,
        "may_rename": moderation.may_rename(moderator, player),
        "may_ban": moderation.may_ban(moderator, player),
        "room_names": names[:ROOM_NAMES_SHOWN],
        "page": page_of(request, theirs, RESULTS_SHOWN),
        "flagged": theirs.filter(flag__isnull=False).count(),
        "removed": theirs.filter(removed_at__isnull=False).count(),
        "entries": queries.history_of(player),
    }
    return render(request, "moderation/player.html", context)


@form_page
def rename(request: HttpRequest, player_id: int) -> HttpResponse:
    player = find(player_id)
    was = {"was": queries.player_name(player)}
    return confirm(
        request,
        partial(moderation.rename, player=player),
        "moderation/rename.html",
        {"player": player},
        form=RenameForm(player, posted(request)),
        done=lambda fields: _("%(was)s is now called %(name)s.") % (was | fields),
        back=page_url(player),
    )


@form_page
def ban(request: HttpRequest, player_id: int) -> HttpResponse:
    player = find(player_id)
    return confirm(
        request,
        partial(moderation.ban, player=player),
        "moderation/ban.html",
        {"player": player},
        done=_("%(name)s is banned.") % {"name": queries.player_name(player)},
        back=page_url(player),
    )


@form_page
def unban(request: HttpRequest, player_id: int) -> HttpResponse:
    player = find(player_id)
    return confirm(
        request,
        partial(moderation.unban, player=player),
        "moderation/unban.html",
        {"player": player},
        done=_("%(name)s may play again.") % {"name": queries.player_name(player)},
        back=page_url(player),
    )


def find(player_id: int) -> Player:
    return get_object_or_404(queries.players(), pk=player_id)


def page_url(player: Player) -> str:
    return reverse("admin:player", args=[player.pk])
