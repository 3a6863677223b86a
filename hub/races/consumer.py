"""The room socket. Moves do not pass here: each racer has a play socket as well."""

import msgspec

from hub import clock
from hub.live.database import with_database
from hub.live.messages import Close, Heartbeat, Refusal
from hub.live.socket import ListeningSocket
from hub.races import actions, presence
from hub.races.feeds import feeds
from hub.races.messages import RoomRequest, Welcome
from hub.races.models import Seat


class RoomSocket(ListeningSocket):
    decoder = msgspec.json.Decoder(RoomRequest)
    needs_player = True

    def __init__(self) -> None:
        super().__init__()
        self._seat: Seat | None = None

    async def opened(self) -> None:
        try:
            self._seat = await with_database(self._arrive)
        except Refusal as refusal:
            code = Close.FORBIDDEN if refusal.error.code == "forbidden" else Close.NOT_FOUND
            await self.dismiss(code, refusal.error.message)
        else:
            await self.tell(Welcome(self._seat.pk))
            feeds.add(self, self._seat)

    async def handle(self, request: RoomRequest) -> None:
        if isinstance(request, Heartbeat):
            await super().handle(request)
        elif seat := self._seat:
            await with_database(actions.perform, seat.room_id, seat.pk, request, clock.now())

    async def disconnect(self, code: int) -> None:
        if self._seat:
            feeds.remove(self, self._seat)

    def _arrive(self) -> Seat:
        code = self.scope["url_route"]["kwargs"]["code"]
        return presence.arrive(code, self.scope["player"], clock.now())
