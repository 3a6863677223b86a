"""Tells those who watch an attempt of its stored moves, in coalesced snapshots."""

import asyncio
from collections import defaultdict
from typing import NamedTuple

from hub.attempts.appends import Append
from hub.live.background import CoalescedTask
from hub.live.pubsub import pubsub
from hub.protocol import Json

COALESCE_SECONDS = 0.25
TOPICS_PER_TURN = 16


class ProgressUpdate(NamedTuple):
    """One attempt as it stands. `glimpse` holds marks, so listeners must take care who sees it."""

    attempt_id: int
    log_length: int
    progress: int
    score: int
    glimpse: Json


class ProgressPublisher:
    """Publishes `{"updates": [...]}` on a topic at most once per interval and process."""

    def __init__(self) -> None:
        self._unsent: defaultdict[str, dict[int, ProgressUpdate]] = defaultdict(dict)
        self._publishing = CoalescedTask(self._publish, COALESCE_SECONDS)

    def note(self, topic: str, append: Append, glimpse: Json) -> None:
        standing, length = append.standing, append.position + len(append.entries)
        update = ProgressUpdate(
            append.attempt_id, length, standing.progress, standing.score, glimpse
        )
        self._unsent[topic][append.attempt_id] = update
        self._publishing.schedule()

    async def _publish(self) -> None:
        unsent, self._unsent = self._unsent, defaultdict(dict)
        for count, (topic, updates) in enumerate(unsent.items(), 1):
            await pubsub.publish(topic, {"updates": list(updates.values())})
            if count % TOPICS_PER_TURN == 0:
                await asyncio.sleep(0)  # Or hundreds of rooms' news would go ahead of any move.


progress_publisher = ProgressPublisher()
