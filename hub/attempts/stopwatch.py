"""An attempt's clock. It counts only time in which the server could hear the player.

Time accrues when a message arrives, never on a timer, so a crash or a tunnel costs nothing after
the last message that was stored. docs/fairness.md gives the policy.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from hub.attempts.models import Attempt, ClockState, Mode
from hub.clock import MILLISECOND
from hub.protocol import Track

SILENCE_MS = 10_000
"""A longer gap between messages stops the clock. Also the most that queued moves can cost."""

LATE_MS = 4_000
"""Clients beat every two seconds. A message later than this was held up on the way."""


@dataclass(slots=True)
class Stopwatch:
    state: ClockState
    elapsed_ms: int
    limit_ms: int | None
    heard_at: datetime | None
    pauses: int

    can_stop: ClassVar[bool] = True

    @property
    def is_running(self) -> bool:
        return self.state is ClockState.RUNNING

    @property
    def has_run_out(self) -> bool:
        return self.limit_ms is not None and self.elapsed_ms >= self.limit_ms

    def hear(self, now: datetime) -> None:
        """Count the time since the player was last heard, unless they were out of reach."""
        if not self.is_running or self.heard_at is None:
            return
        gap = max(0, (now - self.heard_at) // MILLISECOND)
        left = None if self.limit_ms is None else self.limit_ms - self.elapsed_ms
        if gap > SILENCE_MS or (left is not None and gap >= left and gap > LATE_MS):
            self.interrupt()
        else:
            self.elapsed_ms += gap if left is None else min(gap, left)
            self.heard_at += gap * MILLISECOND  # Not `now`: the fractions must not leak away.

    def resume(self, now: datetime) -> None:
        if not self.is_running:
            self.state, self.heard_at = ClockState.RUNNING, now

    def pause(self) -> None:
        if self.is_running:
            self.state, self.heard_at = ClockState.PAUSED, None
            self.pauses += 1

    def interrupt(self) -> None:
        if self.is_running:
            self.state = ClockState.INTERRUPTED
            self.pauses += 1

    def charge_for_queued_moves(self, now: datetime) -> None:
        """Charge, once per interruption, for moves made while the server could not hear."""
        if self.state is not ClockState.INTERRUPTED or self.heard_at is None:
            return
        cost = min(max(0, (now - self.heard_at) // MILLISECOND), SILENCE_MS)
        if self.limit_ms is not None:
            cost = min(cost, (self.limit_ms - self.elapsed_ms) // 2)  # Never the cause of a miss.
        self.elapsed_ms += cost
        self.heard_at = None


@dataclass(slots=True)
class RaceClock(Stopwatch):
    """Wall time since the start of a race. Nothing that the player does can stop it."""

    opens_at: datetime

    can_stop: ClassVar[bool] = False

    def hear(self, now: datetime) -> None:
        elapsed_ms = max(self.elapsed_ms, (now - self.opens_at) // MILLISECOND)
        self.elapsed_ms = min(elapsed_ms, self.limit_ms or elapsed_ms)

    def resume(self, now: datetime) -> None:
        self.state = ClockState.RUNNING
        self.hear(now)

    def interrupt(self) -> None:
        pass


def stopwatch_of(attempt: Attempt) -> Stopwatch:
    state = ClockState(attempt.clock_state)
    reading = (state, attempt.elapsed_ms, attempt.limit_ms, attempt.heard_at, attempt.pauses)
    if attempt.mode == Mode.RACE and attempt.opens_at:
        return RaceClock(*reading, attempt.opens_at)
    return Stopwatch(*reading)


def limit_ms(track: Track) -> int | None:
    return None if track.time_limit is None else track.time_limit // MILLISECOND
