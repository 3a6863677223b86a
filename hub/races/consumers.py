"""The sockets of a room and of a Daily's crowd. Moves pass on the play socket instead."""

from urllib.parse import parse_qs

import msgspec
from django.utils.translation import gettext as _

from hub import clock
from hub.dailies.models import Daily
from hub.live.consumers import ListenerConsumer
from hub.live.database import with_database
from hub.live.messages import Close, Heartbeat, Refusal
from hub.races.actions import requests, seats
from hub.races.crowd import CrowdFeed
from hub.races.feeds import room_feeds
from hub.races.listeners import Listener
from hub.races.messages import RoomRequest, Welcome
from hub.races.models import Seat


class RoomConsumer(ListenerConsumer):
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
            await self.close_with(code, refusal.error.message)
        else:
            await self.send_message(Welcome(self._seat.pk))
            asked = parse_qs(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)
            listener = Listener(self._seat.pk, "changes" in asked, "ticket" in asked)
            room_feeds.add(self, self._seat.room_id, listener)

    async def handle(self, request: RoomRequest) -> None:
        if isinstance(request, Heartbeat):
            await super().handle(request)
        elif seat := self._seat:
            await with_database(requests.perform, seat.room_id, seat.pk, request, clock.now())

    async def disconnect(self, code: int) -> None:
        if self._seat:
            room_feeds.remove(self, self._seat.room_id)

    def _arrive(self) -> Seat:
        code = self.scope["url_route"]["kwargs"]["code"]
        return seats.arrive(code, self.scope["player"], clock.now())


_crowd_feeds: dict[int, CrowdFeed] = {}
"""By the Daily's id, for as long as anyone here listens."""


class CrowdConsumer(ListenerConsumer):
    """Open to anyone: it carries names and progress, and never a board or a mark."""

    _feed: CrowdFeed | None = None

    @property
    def _daily_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["daily"])

    async def opened(self) -> None:
        if self._daily_id not in _crowd_feeds:
            puzzle_id = await with_database(self._find_puzzle)
            if puzzle_id is None:
                await self.close_with(Close.NOT_FOUND, _("There is no such Daily."))
                return
            _crowd_feeds.setdefault(self._daily_id, CrowdFeed(puzzle_id))
        self._feed = _crowd_feeds[self._daily_id]
        await self._feed.add(self)

    async def disconnect(self, code: int) -> None:
        if self._feed:
            self._feed.sockets.remove(self)
            if not self._feed.sockets:
                del _crowd_feeds[self._daily_id]

    def _find_puzzle(self) -> int | None:
        dailies = Daily.objects.filter(pk=self._daily_id, date__lte=clock.today())
        return dailies.values_list("puzzle", flat=True).first()
