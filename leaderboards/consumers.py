"""Tells open leaderboard pages that they are out of date. Each then fetches its own view."""

from typing import Any

from django.db import transaction

from hub.live.background import CoalescedTask
from hub.live.consumers import ListenerConsumer, fan_out
from hub.live.messages import Message
from hub.live.pubsub import pubsub

TOPIC = "leaderboards"
REST_SECONDS = 2


class Changed(Message, frozen=True):
    pass


def announce_change() -> None:
    transaction.on_commit(lambda: pubsub.publish_from_thread(TOPIC, None))


class LeaderboardConsumer(ListenerConsumer):
    async def opened(self) -> None:
        if not _readers:
            pubsub.subscribe(TOPIC, _on_change)
        _readers.add(self)
        await self.send_message(Changed())  # Something may have, since the page was made.

    async def disconnect(self, code: int) -> None:
        if self in _readers:
            _readers.remove(self)
            if not _readers:
                pubsub.unsubscribe(TOPIC, _on_change)


async def _on_change(_: Any) -> None:
    _telling.schedule()


_readers: set[LeaderboardConsumer] = set()
_telling = CoalescedTask(lambda: fan_out(_readers, Changed()), REST_SECONDS)
