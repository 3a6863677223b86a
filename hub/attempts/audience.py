"""Tells those who watch an attempt of its stored moves, in coalesced snapshots."""

from collections import defaultdict
from typing import NamedTuple

from hub.attempts.appends import Append
from hub.live.spawn import Chore
from hub.live.switchboard import switchboard
from hub.protocol import Json

COALESCE_SECONDS = 0.25


class Bulletin(NamedTuple):
    """One attempt as it stands. `glimpse` holds marks, so listeners must take care who sees it."""

    attempt_id: int
    log_length: int
    progress: int
    score: int
    glimpse: Json


class Crier:
    """Publishes `{"bulletins": [...]}` on a topic at most once per interval and process."""

    def __init__(self) -> None:
        self._unsent: defaultdict[str, dict[int, Bulletin]] = defaultdict(dict)
        self._crying = Chore(self._cry, COALESCE_SECONDS)

    def note(self, topic: str, append: Append, glimpse: Json) -> None:
        standing, length = append.standing, append.position + len(append.entries)
        bulletin = Bulletin(append.attempt_id, length, standing.progress, standing.score, glimpse)
        self._unsent[topic][append.attempt_id] = bulletin
        self._crying.ask()

    async def _cry(self) -> None:
        unsent, self._unsent = self._unsent, defaultdict(dict)
        for topic, bulletins in unsent.items():
            await switchboard.publish(topic, {"bulletins": list(bulletins.values())})


crier = Crier()
