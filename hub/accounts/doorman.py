"""Closes the sockets of banned players, of every kind and in every process.

A ban is announced, so that they close at once. Each process also looks by itself now and then,
which catches an announcement that Redis lost and a socket that was still opening.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import Error as DatabaseFailure
from django.db import transaction

from hub.accounts.bans import ban_notice
from hub.accounts.models import Player
from hub.live.database import feeds_thread
from hub.live.messages import Close
from hub.live.socket import open_sockets
from hub.live.spawn import Chore
from hub.live.switchboard import switchboard

logger = logging.getLogger(__name__)

TOPIC = "bans"
ROUND_SECONDS = 5.0


def announce_ban() -> None:
    transaction.on_commit(lambda: switchboard.publish_from_thread(TOPIC, None))


class Doorman:
    def __init__(self) -> None:
        self._inside = 0
        self._next_round: asyncio.TimerHandle | None = None
        self._round = Chore(self._show_out_the_banned)

    @contextmanager
    def on_duty(self) -> Iterator[None]:
        """Lasts as long as a socket. A process without any does no rounds."""
        if not self._inside:
            switchboard.subscribe(TOPIC, self._on_ban)
            self._plan_round()
        self._inside += 1
        try:
            yield
        finally:
            self._inside -= 1
            if not self._inside and self._next_round:
                switchboard.unsubscribe(TOPIC, self._on_ban)
                self._next_round.cancel()

    def _plan_round(self) -> None:
        self._next_round = asyncio.get_running_loop().call_later(ROUND_SECONDS, self._do_round)

    def _do_round(self) -> None:
        self._round.ask()
        self._plan_round()

    async def _on_ban(self, _: Any) -> None:
        self._round.ask()

    async def _show_out_the_banned(self) -> None:
        try:
            banned = await feeds_thread.run(_banned_ids)
        except DatabaseFailure as error:
            logger.debug("Bans could not be read: %s", error)
            return
        for socket in tuple(open_sockets) if banned else ():
            if (player := socket.scope["player"]) and player.pk in banned:
                await socket.dismiss(Close.FORBIDDEN, ban_notice())


def _banned_ids() -> set[int]:
    return set(Player.objects.filter(is_active=False).values_list("pk", flat=True))


doorman = Doorman()
