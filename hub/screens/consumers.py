"""The big screen's socket. It hears the room's feed without a seat, and so never a board."""

import msgspec
from django.db.models import F
from django.utils.translation import gettext as _

from hub import clock
from hub.live.consumers import ListenerConsumer
from hub.live.database import with_database
from hub.live.messages import Close, Heartbeat, Refusal
from hub.races import messages
from hub.races.actions import requests
from hub.races.feeds import room_feeds
from hub.races.listeners import Listener
from hub.races.models import Room, Seat
from hub.races.queries import find_room
from hub.screens.queries import admit

HostRequest = messages.Start | messages.Finish | messages.Watch | messages.NightRequest


class ScreenConsumer(ListenerConsumer):
    decoder = msgspec.json.Decoder(HostRequest | Heartbeat)

    _room_id: int | None = None

    async def opened(self) -> None:
        try:
            room, seat = await with_database(self._admit)
        except Refusal as refusal:
            code = Close.FORBIDDEN if refusal.error.code == "forbidden" else Close.NOT_FOUND
            await self.close_with(code, refusal.error.message)
            return
        if seat:
            await self.send_message(messages.Welcome(seat.pk))
        player, self._room_id = self.scope["player"], room.pk
        listener = Listener(seat_id=None, wants_changes=True, viewer_id=player and player.pk)
        room_feeds.add(self, room.pk, listener)

    async def handle(self, request: HostRequest | Heartbeat) -> None:
        if isinstance(request, Heartbeat):
            await super().handle(request)
        else:
            await with_database(self._perform, request)

    async def disconnect(self, code: int) -> None:
        if self._room_id:
            room_feeds.remove(self, self._room_id)

    def _admit(self) -> tuple[Room, Seat | None]:
        room = find_room(self.scope["url_route"]["kwargs"]["code"])
        if room is None:
            raise Refusal("not_found", _("No open room has that code."))
        return room, admit(room, self.scope["player"])

    def _perform(self, request: HostRequest) -> None:
        player = self.scope["player"]
        hosts = Seat.objects.filter(room=self._room_id, room__host=F("pk"), player=player)
        if not player or not (host := hosts.first()):
            raise Refusal("not_host", _("Only the host can do that."))
        requests.perform(host.room_id, host.pk, request, clock.now())
