"""Fills a site and prints what to ask of it. Either version runs this, with its own `history`."""

import json
import sys
from typing import Any

import django
from django.core.management import call_command

CIRCLE_SIZES = [30, 200]


def arrange(is_release: bool) -> dict[str, Any]:
    # These need the apps.
    from django.test import Client
    from django.utils.crypto import get_random_string

    from bench.pages import history
    from hub import clock
    from hub.accounts.models import Player
    from leaderboards.circles.models import Circle
    from leaderboards.models import Score

    call_command("migrate", verbosity=0)
    veteran = Player.objects.filter(username=history.VETERAN).first() or history.fill(clock.now())
    racer = Player.objects.get(username="player0")
    if not is_release and not racer.seats.exists():  # The release has no rated races.
        from bench.pages import races

        races.fill(racer, clock.now())
        history.analyse()
    today, client, circles = clock.today(), Client(), {}
    client.force_login(veteran)
    for size in CIRCLE_SIZES:
        circles[size], _ = Circle.objects.get_or_create(owner=veteran, name=f"Our {size}")
        circles[size].members.add(*Player.objects.order_by("pk")[:size])
    score = veteran.scores.get(daily__date=today, daily__track=history.BUSY_TRACK)
    board = f"GET /leaderboards/{history.BUSY_TRACK}"
    pages = {
        "Baseline: `/healthz`": ["GET /healthz"],
        "The hub": ["GET /"],
        "Today's leaderboards, all tracks": ["GET /leaderboards/"],
        "A day's first page, with a rank near the bottom": [f"{board}/{today}/"],
        "The same, a different deep page each time": [
            f"{board}/{today}/?page={page}" for page in range(1900, 2100)
        ],
        "The same, without pauses": [f"{board}/{today}/?unpaused=1"],
        "Weekly standings": [f"{board}/{today:%G-W%V}/"],
        "All-time standings": [f"{board}/all-time/"],
        **{f"A circle of {n}": [f"GET {x.get_absolute_url()}"] for n, x in circles.items()},
        # The release has only the one page, with every place on every track.
        "The same, every place on one track": [
            f"GET {circles[max(circles)].get_absolute_url()}?track={history.BUSY_TRACK}"
        ],
        # The release's card leaves its badges to a second request, which is not timed.
        "The result card": [f"{'GET' if is_release else 'POST'} /results/{score.attempt.token}/"],
        "Ghosts": [f"GET /leaderboards/ghosts/{score.daily_id}/"],
        "A profile of three years": ["GET /profile/"],
        "A profile of 1,000 quick matches": [f"GET /players/{racer.username}/"],
    }
    cookies = {name: each.value for name, each in client.cookies.items()}
    cookies["csrftoken"] = get_random_string(32)
    return {"scores": Score.objects.count(), "cookies": cookies, "pages": pages}


if __name__ == "__main__":
    django.setup()
    print(json.dumps(arrange(is_release=sys.argv[1] != "now")))
