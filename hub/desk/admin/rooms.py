"""The section in which a moderator looks into rooms and closes them."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from hub import catalog
from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.admin.lists import Subset, pill
from hub.desk.admin.section import Action, DeskAdmin
from hub.races.models import Room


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
