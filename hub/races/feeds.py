"""The rooms that have a socket in this process, and the one loop that tends them all."""

import asyncio
import logging

from django.db import Error as DatabaseFailure

from hub import clock
from hub.live.database import feeds_thread
from hub.live.messages import Refusal
from hub.live.socket import TypedSocket
from hub.live.spawn import Chore
from hub.live.switchboard import switchboard
from hub.races import presence
from hub.races.feed import RoomFeed
from hub.races.models import Seat

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
ROLL_CALL_SECONDS = 3.0


class Feeds:
    def __init__(self) -> None:
        self._feeds: dict[str, RoomFeed] = {}
        self._tending = Chore(self._tend)
        self._calling_roll = Chore(self._call_roll)

    def add(self, socket: TypedSocket, seat: Seat) -> None:
        topic = seat.room.topic
        if topic not in self._feeds:
            self._feeds[topic] = RoomFeed(seat.room_id)
            switchboard.subscribe(topic, self._feeds[topic].on_news)
            self._tending.ask()
        self._feeds[topic].add(socket, seat.pk)

    def remove(self, socket: TypedSocket, seat: Seat) -> None:
        topic = seat.room.topic
        feed = self._feeds[topic]
        feed.remove(socket)
        if not feed.seat_ids:
            switchboard.unsubscribe(topic, feed.on_news)
            del self._feeds[topic]

    async def _tend(self) -> None:
        loop = asyncio.get_running_loop()
        called_at = loop.time()
        while self._feeds:
            now = clock.now()
            for feed in self._feeds.values():
                feed.look_at_the_time(now)
            if loop.time() - called_at >= ROLL_CALL_SECONDS:
                called_at = loop.time()
                self._calling_roll.ask()
            await asyncio.sleep(TICK_SECONDS)

    async def _call_roll(self) -> None:
        """Vouch for our sockets, and catch any change whose announcement was lost."""
        feeds, now = list(self._feeds.values()), clock.now()
        seat_ids = [seat_id for feed in feeds for seat_id in feed.seat_ids]
        # After a restart or an outage, everyone gets time to come back before being judged away.
        judged = [feed.room_id for feed in feeds if now - feed.opened_at > presence.PATIENCE]
        try:
            await feeds_thread.run(presence.vouch, seat_ids, judged, now)
            versions = await feeds_thread.run(presence.versions, [feed.room_id for feed in feeds])
        except (DatabaseFailure, Refusal) as error:
            logger.warning("The rooms' roll call failed: %s", error)
            for feed in feeds:
                feed.opened_at = now
            return
        for feed in feeds:
            if versions.get(feed.room_id) != feed.version:
                feed.reading.ask()


feeds = Feeds()
