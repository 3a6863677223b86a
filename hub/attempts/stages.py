"""Keeps a socket's run supplied with stages, for games that have them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseFailure
from django.db import transaction

from hub.attempts.models import Attempt
from hub.attempts.play import Play
from hub.durability import without_fsync
from hub.live.background import spawn
from hub.live.database import with_database
from hub.live.messages import Message
from hub.protocol import Staged
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, Use

RETRY_SECONDS = 1


class Queued(Message, frozen=True):
    """The run is waiting for its next stage."""

    place: int
    message: str


@without_fsync()  # A stage is not shown until the log has it, and that commit syncs this one.
@transaction.atomic
def next_stage(attempt_id: int, level: str) -> Puzzle | pool.Place | None:
    """Return one that nobody has seen, since runs are ranked, or else the run's place in the queue.

    None means that the attempt has been deleted.
    """
    attempt = Attempt.objects.select_related("puzzle").filter(pk=attempt_id).first()
    if attempt is None:
        return None
    # A stage that was set aside but never reached the log is still this run's.
    if stage := attempt.stages.playable().filter(level=level).first():
        return stage
    kind = pool.Kind(attempt.puzzle.game, level, Use.FREE)
    pool.keep_in_stock(kind.game, level)
    if stage := pool.take(kind, attempt.topic):
        attempt.stages.add(stage)
    return stage or pool.wait(kind, attempt.topic)


@without_fsync()
@transaction.atomic
def order_stage(attempt: Attempt, game: str, level: str) -> None:
    pool.keep_in_stock(game, level)
    pool.order_ahead(pool.Kind(game, level, Use.FREE), attempt.topic)


class StageDealer:
    def __init__(self, play: Play, game: Staged[Any], on_news: Callable[[], None]) -> None:
        self._play = play
        self._game = game
        self._on_news = on_news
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
            answer = await with_database(next_stage, play.attempt.pk, level)
            if answer and not play.is_over and game.next_level(play.state) == level:
                if isinstance(answer, Puzzle):
                    play.deal(game, answer)
                else:
                    play.reply(Queued(answer, pool.describe_place(answer)))
                self._on_news()
            return isinstance(answer, Puzzle)
        if level := game.upcoming_level(play.state):
            await with_database(order_stage, play.attempt, play.game.slug, level)
            self._ordered = level
        return True
