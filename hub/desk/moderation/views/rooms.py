from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from hub.desk import queries
from hub.desk.actions import moderation
from hub.desk.forms import RoomSearchForm
from hub.desk.moderation.views.acting import confirm
from hub.desk.paging import page_of
from hub.http import form_page
from hub.races.models import Room


@require_safe
def open_rooms(request: HttpRequest) -> HttpResponse:
    form = RoomSearchForm(request.GET)
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    found = queries.open_rooms().filter(code__istartswith=typed)
    return render(request, "moderation/rooms.html", {"form": form, "page": page_of(request, found)})


@form_page
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room, code=code.upper())
    return confirm(
        request,
        partial(moderation.close, room=room),
        "moderation/room.html",
        {"room": room, "seats": room.seats.select_related("player")},
        done=_("Room %(code)s is closed.") % {"code": room.code},
        back=reverse("admin:rooms"),
    )
