"""Who may replay an attempt, and so read its review. docs/fairness.md gives the rules."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from hub.accounts.models import Player
from hub.attempts.models import Attempt
from hub.attempts.queries import answer_opens_at, may_see_answer
from hub.dailies.models import Daily
from hub.puzzles.models import Puzzle
from hub.races.models import Ghost, Lane, RaceKind
from leaderboards.circles.queries import friends_of
from leaderboards.models import BestRun, Score

MOST_OFFERED = 12
"""Of the runs that could be played alongside one."""
OF_EACH_KIND = 4


def may_replay(attempt: Attempt, viewer: Player | None, now: datetime) -> bool:
    if viewer and attempt.player_id == viewer.pk:
        return attempt.log_length > 0 and may_see_answer(attempt, now)
    return Replays(attempt.puzzle, viewer, now).all().filter(pk=attempt.pk).exists()


def replay_opens_at(attempt: Attempt, viewer: Player | None, now: datetime) -> datetime | None:
    """When a replay that is refused now will be open at the latest, if it ever will."""
    concerned = [attempt, *_attempts_of(viewer, attempt.puzzle)]
    later = sorted({at for each in concerned if (at := answer_opens_at(each)) and at > now})
    return next((at for at in later if may_replay(attempt, viewer, at)), None)


class Replays:
    """The runs on one puzzle that one viewer may replay."""

    def __init__(self, puzzle: Puzzle, viewer: Player | None, now: datetime) -> None:
        self._puzzle, self._viewer, self._now = puzzle, viewer, now
        self._daily: Daily | None = getattr(puzzle, "daily", None)
        self._own = [x.pk for x in _attempts_of(viewer, puzzle) if may_see_answer(x, now)]
        self._rivals = _raced_with(self._own) if self._own else []

    def all(self) -> QuerySet[Attempt]:
        in_good_standing = Q(player__is_active=True, removed_at=None)
        others = (Q(pk__in=self._rivals) | self._public()) & in_good_standing
        ended = self._puzzle.attempts.filter(ended_at__isnull=False, log_length__gt=0)
        return ended.filter(Q(pk__in=self._own) | others)

    def beside(self, attempt: Attempt, chosen: int | None = None) -> list[Attempt]:
        """Other runs worth comparing: the viewer's own, then their rivals', then the best."""
        runs = self.all().exclude(pk=attempt.pk).select_related("player", "lane__seat")
        own = self._own[:OF_EACH_KIND]
        if self._daily:  # It may have tens of thousands, so they are picked from its leaderboard.
            runs = runs.filter(pk__in=[chosen, *own, *self._rivals, *self._leaders(self._daily)])
        best_first = runs.order_by("-score", "-progress", "elapsed_ms", "pk")
        near = best_first.filter(pk__in=[chosen, *own, *self._rivals])
        offered = dict.fromkeys([*near, *best_first[:MOST_OFFERED]])
        in_order = sorted(offered, key=lambda run: (run.pk != chosen, run.pk not in own))
        return in_order[:MOST_OFFERED]

    def name_of(self, run: Attempt) -> str:
        """Whoever met a guest in a race knows them by the name on their seat."""
        lane = getattr(run, "lane", None) if run.player.is_guest else None
        return lane.seat.name if lane and run.pk in self._rivals else str(run.player)

    def _public(self) -> Q:
        if daily := self._daily:
            if daily.voided_at or not (self._own or self._now >= daily.closes_at):
                return Q(pk__in=[])
            return Q(Exists(Score.objects.filter(attempt=OuterRef("pk"), listed=True)))
        if self._puzzle.is_secret(self._now):
            return Q(pk__in=[])
        is_best_run = Exists(BestRun.objects.filter(attempt=OuterRef("pk"), listed=True))
        return Q(is_best_run) | Q(lane__race__kind=RaceKind.QUICK, held_at=None)

    def _leaders(self, daily: Daily) -> list[int]:
        """The first on its leaderboard, and in the viewer's circles."""
        scores = daily.scores.filter(listed=True).order_by("sort_key").values_list("pk", flat=True)
        friends = scores.filter(player__in=friends_of(self._viewer))
        return [*scores[:OF_EACH_KIND], *friends[:OF_EACH_KIND]]


def _attempts_of(viewer: Player | None, puzzle: Puzzle) -> list[Attempt]:
    return list(puzzle.attempts.filter(player=viewer).order_by("-pk")) if viewer else []


def _raced_with(attempts: list[int]) -> list[int]:
    """The runs in the races that these were run in, and in the challenges that they set."""
    lanes, ghosts = Lane.objects.order_by(), Ghost.objects.order_by()
    challenges = ghosts.filter(attempt__in=attempts, race__kind=RaceKind.CHALLENGE)
    races = lanes.filter(attempt__in=attempts).values_list("race", flat=True)
    in_them = Q(race__in=list(races.union(challenges.values_list("race"))), attempt__isnull=False)
    runs = lanes.filter(in_them).values_list("attempt", flat=True)
    return list(runs.union(ghosts.filter(in_them).values_list("attempt")))
