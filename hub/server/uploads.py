"""Bounds on a request's body: its length, the time it takes, and all the bodies held at once."""

from time import monotonic
from typing import ClassVar

from hub.server.requests import MOST_BYTES, TOO_LONG, Unreadable, refusal

PATIENCE_SECONDS = 20
SLOWEST_BYTES_PER_SECOND = 4 * 1024
"""32 kbit/s, at which a 5 MB import takes 21 minutes."""
MOST_HELD_BYTES = 64 * 1024 * 1024
SMALL_BYTES = 16 * 1024
"""A body of this size is always let in, so that uploads cannot keep anyone from playing."""

TOO_SLOW = (
    f"A request must arrive at {SLOWEST_BYTES_PER_SECOND // 1024} KB a second or more, "
    f"and may fall at most {PATIENCE_SECONDS} seconds behind."
)
TOO_MANY = (
    f"This site is receiving its limit of {MOST_HELD_BYTES // 1024**2} MB of uploads at once. "
    "Try again in a minute."
)


class Upload:
    """Keeps count of one body. Only for the event loop's thread."""

    held_by_all: ClassVar[int] = 0

    def __init__(self) -> None:
        self._held = 0
        self._deadline = monotonic() + PATIENCE_SECONDS

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def add(self, length: int) -> None:
        """Raises `Unreadable` if this much more is too much."""
        if self._held + length > MOST_BYTES:
            raise Unreadable(refusal(413, TOO_LONG))
        if self._held + length > SMALL_BYTES and Upload.held_by_all + length > MOST_HELD_BYTES:
            raise Unreadable(refusal(503, TOO_MANY, retry_after=60))
        self._held += length
        Upload.held_by_all += length
        # Time cannot be saved up, or a fast start would pay for a long stall.
        earned = length / SLOWEST_BYTES_PER_SECOND
        self._deadline = min(self._deadline + earned, monotonic() + PATIENCE_SECONDS)

    def close(self) -> None:
        Upload.held_by_all -= self._held
        self._held = 0
