"""One socket's hold on one attempt: the rules and the clock, with no input or output.

Requests change the state held here and queue their replies. `take_append` hands over both what to
store and what to say, so that nothing can be said before it is stored.
"""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from hub.attempts.appends import Append, Entry
from hub.attempts.messages import Ack, ClockReading, Move, Snapshot
from hub.attempts.models import MOST_MOVES, Attempt, ClockState, EntryKind, Outcome
from hub.attempts.stopwatch import Stopwatch
from hub.live.messages import Message, Refusal
from hub.protocol import IllegalMove, Status


class Play:
    def __init__(self, attempt: Attempt, state: Any) -> None:
        self.attempt = attempt
        self.game = attempt.puzzle.rules
        self.state = state
        self.standing = self.game.standing(state)
        self.stopwatch = Stopwatch.of(attempt)
        self.is_over = not attempt.is_open
        self.has_news = False
        self._ended_at: datetime | None = None
        self._played_epoch = attempt.played_epoch
        self._last_move = attempt.last_move
        self._log_length = attempt.log_length
        self._entries: list[Entry] = []
        self._replies: list[Message] = []
        self._changed = False

    def hear(self, now: datetime) -> None:
        """Bring the clock up to `now`. Every request starts with this, and it may end the play."""
        if self.is_over:
            return
        closes_at = self.attempt.closes_at
        if closes_at and now >= closes_at:
            self._end(closes_at)
        elif self.stopwatch.is_running:
            self.stopwatch.hear(now)
            self._change()
            if self.stopwatch.has_run_out:
                self._end(now)
            elif not self.stopwatch.is_running:
                self.reply(self.snapshot())

    def resume(self, now: datetime) -> None:
        self.stopwatch.resume(now)
        self._change()
        self.reply(self.snapshot())

    def pause(self) -> None:
        self.stopwatch.pause()
        self._change()
        self.reply(self.snapshot())

    def interrupt(self) -> None:
        if self.stopwatch.is_running and not self.is_over:
            self.stopwatch.interrupt()
            self._change()

    def move(self, request: Move, now: datetime) -> None:
        if request.n <= self._last_move:
            self.reply(Ack(request.n))
            return
        self._check_turn(request.n)
        try:
            step = self.game.apply(self.state, request.move)
        except IllegalMove as error:
            raise Refusal("illegal_move", str(error)) from error
        self.stopwatch.charge_for_queued_moves(now)
        self._last_move = request.n
        self._record(EntryKind.MOVE, request.move, step.state)
        if step.events and self.stopwatch.is_running:
            self.reply(Ack(request.n, step.events, self.game.view(self.state)))
        else:
            self.reply(Ack(request.n))
        if self.standing.status is not Status.PLAYING:
            self._end(now)

    def reply(self, message: Message) -> None:
        """Queue a message to be sent once everything before it has been stored."""
        self._replies.append(message)
        self.has_news = True

    def snapshot(self) -> Snapshot:
        watch = self.stopwatch
        has_begun = watch.state is not ClockState.WAITING
        may_see = watch.is_running or (has_begun and not self.attempt.is_open)
        return Snapshot(
            epoch=self.attempt.epoch,
            played_epoch=self._played_epoch,
            acked=self._last_move,
            outcome=Outcome(self.attempt.outcome),
            score=self.standing.score,
            clock=ClockReading(watch.state, watch.elapsed_ms, watch.limit_ms, watch.pauses),
            view=self.game.view(self.state) if may_see else None,
        )

    def take_append(self) -> tuple[Append | None, list[Message]]:
        """Return what must be stored, if anything, and what to send once it has been."""
        entries, replies, changed = self._entries, self._replies, self._changed
        self._entries, self._replies, self._changed, self.has_news = [], [], False, False
        if not changed:
            return None, replies
        watch = self.stopwatch
        append = Append(
            attempt_id=self.attempt.pk,
            epoch=self.attempt.epoch,
            position=self._log_length - len(entries),
            entries=entries,
            last_move=self._last_move,
            clock_state=watch.state,
            elapsed_ms=watch.elapsed_ms,
            heard_at=watch.heard_at,
            pauses=watch.pauses,
            standing=self.standing,
            ended_at=self._ended_at,
        )
        return append, replies

    def _check_turn(self, number: int) -> None:
        if number != self._last_move + 1:
            raise Refusal("out_of_order", _("The next move is number %d.") % (self._last_move + 1))
        if self.stopwatch.state is ClockState.WAITING:
            raise Refusal("not_started", _("Play has not started yet."))
        if self.stopwatch.state is ClockState.PAUSED:
            raise Refusal("paused", _("Resume before you move."))
        if number > MOST_MOVES:
            raise Refusal("move_limit", _("An attempt may have at most %d moves.") % MOST_MOVES)

    def _record(self, kind: EntryKind, body: str, state: Any) -> None:
        self.state = state
        self.standing = self.game.standing(state)
        self._entries.append(Entry(kind, body, self.stopwatch.elapsed_ms, self.standing.progress))
        self._log_length += 1
        self._change()

    def _end(self, at: datetime) -> None:
        self.is_over = True
        self._ended_at = at
        self._change()

    def _change(self) -> None:
        self._played_epoch = self.attempt.epoch
        self._changed = self.has_news = True
