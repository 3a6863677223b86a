import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

NOON = datetime(2031, 3, 14, 12, tzinfo=UTC)
TODAY = NOON.date()
SHIFT_FILE = "clock-shift"


class FrozenClock:
    """Time in this process, which passes only when a test says so."""

    now = NOON

    def advance(self, **span):
        self.now += timedelta(**span)


frozen = FrozenClock()


def frozen_now():
    return frozen.now


def shifted_now():
    shift = Path(os.environ["FIRESIDE_DATA_DIR"], SHIFT_FILE).read_text()
    return datetime.now(UTC) + timedelta(seconds=float(shift))
