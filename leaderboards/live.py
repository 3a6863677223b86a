"""Tells open leaderboard pages that they are out of date. Each then fetches its own view."""

from typing import Any

from django.db import transaction

from hub.live.fan_out import fan_out
from hub.live.messages import Message
from hub.live.socket import ListeningSocket
from hub.live.spawn import Chore
from hub.live.switchboard import switchboard

TOPIC = "leaderboards"
REST_SECONDS = 2


class Changed(Message, frozen=True):
    pass


def announce_change() -> None:
    transaction.on_commit(lambda: switchboard.publish_from_thread(TOPIC, None))


class LeaderboardSocket(ListeningSocket):
    async def opened(self) -> None:
        if not _readers:
            switchboard.subscribe(TOPIC, _on_change)
        _readers.add(self)
        await self.tell(Changed())  # Something may have, since the page was made.

    async def disconnect(self, code: int) -> None:
        if self in _readers:
            _readers.remove(self)
            if not _readers:
                switchboard.unsubscribe(TOPIC, _on_change)


async def _on_change(_: Any) -> None:
    _telling.ask()


_readers: set[LeaderboardSocket] = set()
_telling = Chore(lambda: fan_out(_readers, Changed()), REST_SECONDS)
