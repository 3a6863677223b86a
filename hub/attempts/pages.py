"""What a page needs in order to show attempts/table.html. It never includes the board."""

import re
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from hub.accounts.guests import current_player
from hub.attempts.models import Attempt, Mode
from hub.attempts.stopwatch import limit_ms
from hub.catalog import GameTrack
from hub.protocol import Ranking


def ticket(attempt: Attempt) -> dict[str, Any]:
    """All that a client needs to play an attempt."""
    has_card = attempt.mode != Mode.RACE  # A room shows its own results.
    is_playtest = attempt.mode == Mode.PLAYTEST
    return {
        "id": attempt.pk,
        "token": attempt.token,
        "socket": attempt.socket_path,
        "result": reverse(f"{attempt.mode}_result", args=[attempt.token]) if has_card else "",
        "report": "" if is_playtest else reverse("send_report", args=[attempt.token]),
    }


def named_attempt(attempts: QuerySet[Attempt], text: str) -> QuerySet[Attempt]:
    """A page puts its attempt's id in the address, so that a reload finds a finished one too."""
    return attempts.filter(pk=text) if re.fullmatch("[0-9]{1,18}", text) else attempts.none()


def play_context(
    request: HttpRequest, track: GameTrack, mode: Mode, attempt: Attempt | None
) -> dict[str, Any]:
    slug, player = track.game.slug, current_player(request)
    has_played = attempt or (player and player.attempts.filter(puzzle__game=slug).exists())
    return {
        "game": track.game,
        "track": track.track,
        "attempt": attempt,
        "is_newcomer": not has_played,
        "game_styles": static(f"{slug}/board.css"),
        "play_setup": {
            "script": static(f"{slug}/board.js"),
            "level": track.track.level,
            "mode": mode,
            "timed": bool(track.track.time_limit) or track.track.ranking is Ranking.TIME,
            "limit_ms": attempt.limit_ms if attempt else limit_ms(track.track),
            "sign_in_url": reverse("account_login"),
            "ticket": attempt and ticket(attempt),
        },
    }
