import os
import time
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path

NOON = datetime(2031, 3, 14, 12, tzinfo=UTC)
TODAY = NOON.date()
SHIFT_FILE = "clock-shift"
HELD_AT = "held at "
REREAD_SECONDS = 0.05


class FrozenClock:
    """Time in this process, which passes only when a test says so."""

    now = NOON

    def advance(self, **span):
        self.now += timedelta(**span)


frozen = FrozenClock()


def frozen_now():
    return frozen.now


def set_time(folder, moment, hold=False):
    """For the processes that have this data folder. Unless held, the clock runs on from there."""
    shift = (moment - datetime.now(UTC)).total_seconds()
    draft = folder / "draft"
    draft.write_text(f"{HELD_AT}{moment}" if hold else str(shift))
    draft.replace(folder / SHIFT_FILE)
    time.sleep(REREAD_SECONDS)


@lru_cache(maxsize=1)
def _shift_during(_interval):
    """Reading the file for every message would be a large part of what a benchmark measures."""
    return Path(os.environ["FIRESIDE_DATA_DIR"], SHIFT_FILE).read_text()


def shifted_now():
    return _shifted_by(_shift_during(time.monotonic() // REREAD_SECONDS))


def time_in(folder):
    """What the clock reads for the processes that have this data folder."""
    return _shifted_by((folder / SHIFT_FILE).read_text())


def _shifted_by(shift):
    if shift.startswith(HELD_AT):
        return datetime.fromisoformat(shift.removeprefix(HELD_AT))
    return datetime.now(UTC) + timedelta(seconds=float(shift))
