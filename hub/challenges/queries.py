"""A challenge is a finished run, named by a link. Each answer is a race against its recording.

So nothing is stored for a challenge itself, and it follows its run through a merge or a deletion.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from hashlib import blake2b
from hmac import compare_digest

from django.db.models import Prefetch, QuerySet
from django.urls import reverse

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Attempt, ClockState, Outcome
from hub.attempts.modes import Mode
from hub.attempts.queries import was_previewed
from hub.catalog import GameTrack
from hub.freeplay.queries import can_be_shared, track_of
from hub.races.models import Ghost, Lane, Race, RaceKind
from hub.races.queries import placed, usual_name

MOST_ANSWERS = 50
MOST_RECENT = 6


@dataclass(frozen=True, slots=True)
class Challenge:
    run: Attempt
    track: GameTrack

    @property
    def url(self) -> str:
        return address_of(self.run)

    @property
    def name(self) -> str:
        """Empty for a guest who has never given one."""
        player = self.run.player
        return usual_name(player) if player.is_guest else player.username

    @property
    def is_late(self) -> bool:
        """A free board has no time limit, so its run may be too slow to finish the race."""
        return self.run.elapsed_ms >= (self.track.limit_ms or 0)


def address_of(run: Attempt) -> str:
    return reverse("challenge", args=[run.pk, _key_of(run)])


def _key_of(run: Attempt) -> str:
    """Made from the run's own token, so that a link outlives a change of the site's secret."""
    return blake2b(run.token.encode(), digest_size=8, person=b"challenge").hexdigest()


def find(run_id: int, key: str, now: datetime) -> Challenge | None:
    run = Attempt.objects.select_related("puzzle", "player").filter(pk=run_id).first()
    return challenge_of(run, now) if run and compare_digest(key, _key_of(run)) else None


def challenge_of(run: Attempt, now: datetime) -> Challenge | None:
    """None unless the run was played out, still stands, and is on a board that is no secret."""
    is_played_out = run.is_won or (run.outcome == Outcome.LOST and run.score > 0)
    stands = run.log_length and run.player.is_active and not run.removed_at
    if not is_played_out or not stands or run.puzzle.is_rejected:
        return None
    track = catalog.race_tracks().get(_race_track_key(run, now))
    return Challenge(run, track) if track else None


def _race_track_key(run: Attempt, now: datetime) -> str:
    if run.mode == Mode.RACE:
        races = Race.objects.filter(lanes__attempt=run, ends_at__lte=now)
        return races.exclude(kind=RaceKind.QUICK).values_list("track", flat=True).first() or ""
    free = track_of(run.puzzle) if run.mode == Mode.FREE else None
    if free is None or not can_be_shared(free):
        return ""
    alike = (x for x in catalog.race_tracks().values() if x.game is free.game)
    return next((x.key for x in alike if x.level == free.level), "")


def knows_board(player: Player, challenge: Challenge, now: datetime) -> bool:
    puzzle = challenge.run.puzzle
    shown = player.attempts.filter(puzzle=puzzle).exclude(clock_state=ClockState.WAITING)
    return shown.exists() or was_previewed(player.pk, puzzle, now)


def race_going(player: Player, challenge: Challenge, now: datetime) -> Race | None:
    """One on its board that they have yet to finish."""
    return Race.objects.filter(
        puzzle=challenge.run.puzzle_id,
        ends_at__gt=now,
        lanes__attempt__player=player,
        lanes__outcome=Outcome.OPEN,
    ).first()


class Verdict(StrEnum):
    """For the one who answered."""

    RACING = "racing"
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


@dataclass(frozen=True, slots=True)
class Answer:
    lane: Lane
    ghost: Ghost

    @property
    def url(self) -> str:
        assert self.ghost.attempt
        return address_of(self.ghost.attempt)

    @property
    def verdict(self) -> Verdict:
        if self.lane.is_open:
            return Verdict.RACING
        runners: list[Lane | Ghost] = [self.lane, self.ghost]
        winners = [each for place, each in placed(self.ghost.race, runners) if place == 1]
        if len(winners) != 1:
            return Verdict.DRAWN
        return Verdict.WON if winners[0] is self.lane else Verdict.LOST

    @property
    def winner_id(self) -> int | None:
        """The player's."""
        assert self.ghost.attempt
        sides = {Verdict.WON: self.lane.seat.player_id, Verdict.LOST: self.ghost.attempt.player_id}
        return sides.get(self.verdict)


def answers_to(challenge: Challenge) -> list[Answer]:
    """The latest, best first."""
    answers = _answers(_recordings().filter(attempt=challenge.run)[:MOST_ANSWERS])
    by_lane = {each.lane: each for each in answers}
    return [by_lane[lane] for _, lane in placed(answers[0].ghost.race, by_lane)] if answers else []


def recent_answers(player: Player) -> list[Answer]:
    """To the player's challenges, and by the player, newest first."""
    sent = _recordings().filter(attempt__player=player)[:MOST_RECENT]
    taken = _recordings().filter(race__lanes__seat__player=player)[:MOST_RECENT]
    answers = [*_answers(sent), *_answers(taken)]
    return sorted(answers, key=lambda each: -each.ghost.pk)[:MOST_RECENT]


def _recordings() -> QuerySet[Ghost]:
    ghosts = Ghost.objects.filter(
        race__kind=RaceKind.CHALLENGE,
        race__track__in=catalog.race_tracks(),
        attempt__player__is_active=True,
    )
    standing = Lane.objects.filter(attempt__player__is_active=True).select_related("seat")
    return (
        ghosts.select_related("race", "attempt__player", "attempt__lane__seat")
        .prefetch_related(Prefetch("race__lanes", standing))
        .order_by("-pk")
    )


def _answers(recordings: QuerySet[Ghost]) -> list[Answer]:
    return [Answer(lane, ghost) for ghost in recordings for lane in ghost.race.lanes.all()]
