"""Frees what closed sockets leave behind.

Twisted's objects refer to one another, so only the cycle collector frees them, and by the time a
socket closes they are in its oldest generation. Left alone, it would look there once in hours.
"""

import gc

FEWEST_WORTH_A_SWEEP = 50
SECONDS_BETWEEN_LOOKS = 5


class Sweeper:
    def __init__(self) -> None:
        self._closed = 0

    def note_closed(self) -> None:
        self._closed += 1

    def look(self, still_open: int) -> None:
        """A sweep pauses the process for longer the more sockets are open, so it is then rarer."""
        if self._closed >= max(FEWEST_WORTH_A_SWEEP, still_open // 2):
            self._closed = 0
            gc.collect()
