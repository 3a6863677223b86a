"""What the players were told. The audit holds the database to it."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple


class Result(NamedTuple):
    outcome: str
    elapsed_ms: int
    score: int


@dataclass
class Told:
    """Of one attempt."""

    moves: list[str]
    """All that its player means to play."""
    acked: int = 0
    forgotten: int = 0
    """Acknowledged moves that a later snapshot lacked. Sending them again would hide the loss."""
    result: Result | None = None


@dataclass
class Notes:
    days: list[date] = field(default_factory=list)
    """Those that must have boards."""
    tracks: tuple[str, ...] = ()
    attempts: dict[int, Told] = field(default_factory=dict)
    places: dict[tuple[str, int, int], int | None] = field(default_factory=dict)
    """In finished races, by room code, race number and seat."""
    skipped: list[tuple[datetime, datetime]] = field(default_factory=list)
    """The spans over which the site's clock was put forward."""
    not_ready: set[str] = field(default_factory=set)
    """The addresses of Dailies that had no board when asked for."""
    surprises: list[str] = field(default_factory=list)
    """Answers that would have stopped a person playing."""
    pages: int = 0
    """Requests that were answered."""
    events: Counter[str] = field(default_factory=Counter)
