"""What a page needs in order to extend attempts/play.html. It never includes the board."""

from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from hub.accounts.preferences import preferences_of
from hub.attempts.models import Attempt, ClockState
from hub.catalog import GameTrack
from hub.clock import MILLISECOND
from hub.protocol import Ranking


def ticket(attempt: Attempt) -> dict[str, Any]:
    """All that a client needs to play an attempt."""
    return {
        "token": attempt.token,
        "socket": attempt.socket_path,
        "result": reverse("result", args=[attempt.token]),
        "begun": attempt.clock_state != ClockState.WAITING,
    }


def play_context(request: HttpRequest, track: GameTrack, attempt: Attempt | None) -> dict[str, Any]:
    slug, limit = track.game.slug, track.track.time_limit
    return {
        "game": track.game,
        "track": track.track,
        "attempt": attempt,
        "game_files": {
            "board": f"{slug}/board.html",
            "rules": f"{slug}/rules.html",
            "art": f"{slug}/art.html",
            "styles": static(f"{slug}/board.css"),
            "script": static(f"{slug}/board.js"),
        },
        "play_setup": {
            "script": static(f"{slug}/board.js"),
            "level": track.track.level,
            "timed": bool(limit) or track.track.ranking is Ranking.TIME,
            "limit_ms": limit and limit // MILLISECOND,
            "ticket": attempt and ticket(attempt),
            "preferences": preferences_of(request),
            "preferences_url": reverse("preferences"),
        },
    }
