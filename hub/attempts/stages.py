"""Keeps a socket's run supplied with stages, for games that have them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseFailure

from hub.attempts.actions import next_stage
from hub.attempts.play import Play
from hub.live.background import spawn
from hub.live.database import with_database
from hub.protocol import Staged
from hub.puzzles import pool

RETRY_SECONDS = 1


class StageDealer:
    def __init__(self, play: Play, game: Staged[Any], on_dealt: Callable[[], None]) -> None:
        self._play = play
        self._game = game
        self._on_dealt = on_dealt
        self._ordered: str | None = None
        self._task: asyncio.Task[None] | None = None

    def look(self) -> None:
        """Order the coming stage and deal the awaited one, if either is due."""
        if (self._task is None or self._task.done()) and self._has_work():
            self._task = spawn(self._work())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _has_work(self) -> bool:
        game, state = self._game, self._play.state
        to_order = game.upcoming_level(state) not in (None, self._ordered)
        return not self._play.is_over and (to_order or game.next_level(state) is not None)

    async def _work(self) -> None:
        while self._has_work():
            with suppress(DatabaseFailure):
                if await self._step():
                    continue
            await asyncio.sleep(RETRY_SECONDS)

    async def _step(self) -> bool:
        play, game = self._play, self._game
        if level := game.next_level(play.state):
            stage = await with_database(next_stage, play.attempt.pk, level)
            if stage and not play.is_over and game.next_level(play.state) == level:
                play.deal(game, stage)
                self._on_dealt()
            return stage is not None
        if level := game.upcoming_level(play.state):
            await with_database(pool.keep_in_stock, play.game.slug, level)
            self._ordered = level
        return True
