"""What a site's data comes to. A saved site's findings never change, though more may be added."""

import hashlib
import json

from hub import clock
from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.queries import states
from hub.dailies.models import Daily
from hub.desk import queries
from hub.moderation.models import Flag
from hub.puzzles.models import Puzzle
from hub.races.models import Lane
from hub.review.models import Report
from leaderboards.circles.models import Circle
from leaderboards.models import BestRun, PeriodTotal, Score
from leaderboards.queries.players import history_of


def gather():
    attempts = Attempt.objects.select_related("puzzle")
    return {
        "at": clock.now().isoformat(),
        "results": lines(attempts, "pk", "mode", "outcome", "elapsed_ms", "score", "hints_used"),
        "replays": [replayed(attempt) for attempt in attempts.order_by("pk")],
        "dailies": lines(Daily.objects, "date", "track", "puzzle__fingerprint", "voided_at"),
        "scores": lines(Score.objects, "daily", "sort_key", "player__username", "listed"),
        "best runs": [  # Whether or not its track has been remade since.
            line.replace("@earlier", "")
            for line in lines(BestRun.objects, "track", "player__username", "points")
        ],
        "standings": lines(PeriodTotal.objects, "track", "period", "sort_key", "player__username"),
        "lanes": lines(Lane.objects, "race", "place", "seat__name", "finished_ms", "score"),
        "circles": lines(Circle.objects, "name", "members__username"),
        "reviews": lines(
            Puzzle.objects.exclude(status="proved"), "pk", "status", "rejection_reason"
        ),
        "credits": lines(Puzzle.objects.exclude(credit=""), "pk", "credit"),
        "reports": lines(Report.objects, "player__username", "puzzle", "text"),
        "history": [f"{x.who}: {x.what}: {x.why}" for x in queries.history()],
        "flags": lines(Flag.objects, "attempt", "settled_at"),
        "banned": lines(Player.objects.filter(is_active=False), "username"),
        "staff": lines(Player.objects.filter(is_staff=True), "username", "groups__name"),
        "streaks": sorted(
            f"{player.username} {track} {streak.current} {streak.best}"
            for player in Player.objects.all()
            for track, streak in history_of(player, clock.now()).streaks.items()
        ),
    }


def lines(rows, *columns):
    return sorted(" ".join(map(str, row)) for row in rows.values_list(*columns))


def replayed(attempt):
    """Where the log ends, and a digest of the standing after each entry."""
    standings = [attempt.puzzle.rules.standing(state) for _, state in states(attempt)]
    steps = [(x.status.value, x.progress, x.goal, x.score, x.hints_used) for x in standings]
    digest = hashlib.sha256(json.dumps(steps).encode()).hexdigest()[:16]
    return " ".join(map(str, [attempt.pk, attempt.puzzle.game, *steps[-1], digest]))
