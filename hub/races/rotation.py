"""Chooses a quick match's board and ghosts. docs/races.md gives the rules and their reasons."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from hub.attempts.models import Attempt, Outcome
from hub.catalog import GameTrack
from hub.puzzles import pool
from hub.puzzles.models import Puzzle, ReviewStatus, StaffPreview
from hub.races.ghosts import pacers, recording_of
from hub.races.models import Ghost, Lane, QuickBoard, RaceKind, Room, Trust
from hub.races.queries import fresh_boards, guests_among
from hub.ratings.models import Rating
from hub.ratings.scale import Skill

LANES = 4
MOST_RUNS = 16
LONGEST_LIFE = timedelta(days=30)
BOARDS_COMPARED = 12
LONGEST_RECORDING = 1000
"""Moves. Each is replayed while the room waits."""

# What makes one board a worse choice than another, in rating points.
PACER_COST = 400
TRUST_COST = 200


class Recording(NamedTuple):
    attempt_id: int
    skill: Skill
    """Its player's, as it is now."""


class Lineup(NamedTuple):
    puzzle: Puzzle
    ghosts: list[Ghost]


@dataclass(frozen=True, slots=True)
class Entrants:
    """The people in a quick match, taken together."""

    ids: Collection[int]
    skill: Skill
    least_trust: Trust
    most_trust: Trust

    @classmethod
    def of(cls, ratings: Collection[Rating]) -> "Entrants":
        ids = [each.player_id for each in ratings]
        guests = guests_among(ids)
        trust = [Trust.GUEST if x.player_id in guests else _trust_in_account(x) for x in ratings]
        skill = Skill(fmean(x.mu for x in ratings), fmean(x.sigma for x in ratings))
        return cls(ids, skill, min(trust), max(trust))

    @property
    def empty_lanes(self) -> int:
        return max(0, LANES - len(self.ids))

    def distance(self, recording: Recording) -> float:
        return abs(recording.skill.mu - self.skill.mu)

    def nearest(self, recordings: Collection[Recording]) -> list[Recording]:
        """The less sure the racers' own rating, the further off a fair rival may be."""
        within = (x for x in recordings if self.distance(x) < PACER_COST + self.skill.sigma)
        return sorted(within, key=self.distance)[: self.empty_lanes]

    def saving(self, recordings: Collection[Recording]) -> float:
        """How much better a race these make than pacers would."""
        return sum(PACER_COST + self.skill.sigma - self.distance(x) for x in recordings)


def _trust_in_account(rating: Rating) -> Trust:
    return Trust.PROVISIONAL if rating.is_provisional else Trust.SETTLED


def draw(room: Room, entrants: Entrants, now: datetime, ends_at: datetime) -> Lineup | None:
    """Take a board for a race that is over by `ends_at`. None if there is no board to be had."""
    track = room.game_track
    unmet = _unmet(track, entrants, ends_at)
    best, recordings = _best_board(unmet, entrants)
    board = _lock(unmet, best) if recordings else None
    if board is None:
        board, recordings = _fresh_board(room, now) or _lock(unmet, best), []
    if board is None:
        return None
    _count_runs(board, entrants, ends_at)
    runs = Attempt.objects.select_related("puzzle").in_bulk(x.attempt_id for x in recordings)
    ghosts = [recording_of(runs[x.attempt_id], x.skill) for x in recordings if x.attempt_id in runs]
    ghosts += pacers(track, board.puzzle, entrants.skill.mu, entrants.empty_lanes - len(ghosts))
    return Lineup(board.puzzle, ghosts)


def _unmet(track: GameTrack, entrants: Entrants, ends_at: datetime) -> QuerySet[QuickBoard]:
    """Boards that none of them has seen, nor anyone who could be their scout."""
    played = Attempt.objects.filter(player__in=entrants.ids, puzzle=OuterRef("pk"))
    previewed = StaffPreview.objects.filter(
        player__in=entrants.ids, game=track.game.slug, fingerprint=OuterRef("puzzle__fingerprint")
    )
    return QuickBoard.objects.filter(
        ~Exists(played),
        ~Exists(previewed),
        ~Q(puzzle__status=ReviewStatus.REJECTED),
        track=track.key,
        trust__gte=entrants.most_trust,
        puzzle__secret_until__gte=ends_at,
        puzzle__rules_version__lte=track.game.rules_version,
    )


def _best_board(
    unmet: QuerySet[QuickBoard], entrants: Entrants
) -> tuple[int | None, list[Recording]]:
    trust = dict(unmet.order_by("trust", "?").values_list("pk", "trust")[:BOARDS_COMPARED])
    recordings = _recordings_on(trust)
    rivals = {pk: entrants.nearest(recordings[pk]) for pk in trust}

    def worth(pk: int) -> tuple[bool, float]:
        # Lowering a board's trust takes it away from everyone above.
        lowered = max(0, trust[pk] - entrants.least_trust)
        return bool(rivals[pk]), entrants.saving(rivals[pk]) - TRUST_COST * lowered

    best = max(trust, key=worth, default=None)
    return best, rivals[best] if best else []


def recorded_lanes() -> QuerySet[Lane]:
    """The runs that may be played back to others."""
    played_out = Q(outcome__in=[Outcome.WON, Outcome.LOST])
    return Lane.objects.filter(
        played_out | Q(outcome=Outcome.EXPIRED, score__gt=0, attempt__outcome=Outcome.EXPIRED),
        Q(attempt__flag=None) | Q(attempt__flag__settled_at__isnull=False),
        race__kind=RaceKind.QUICK,
        attempt__had_outage=False,
        attempt__player__is_active=True,
        attempt__held_at=None,
        attempt__removed_at=None,
        attempt__log_length__lte=LONGEST_RECORDING,
    )


def _recordings_on(puzzle_ids: Collection[int]) -> dict[int, list[Recording]]:
    rating = Rating.objects.filter(
        player=OuterRef("attempt__player"), track=OuterRef("race__track")
    )
    rows = recorded_lanes().filter(race__puzzle__in=list(puzzle_ids)).order_by()
    skill = [Coalesce(Subquery(rating.values(name)), name) for name in Skill._fields]
    found = defaultdict(list)
    for puzzle_id, attempt_id, mu, sigma in rows.values_list("race__puzzle", "attempt", *skill):
        found[puzzle_id].append(Recording(attempt_id, Skill(mu, sigma)))
    return found


def _lock(unmet: QuerySet[QuickBoard], pk: int | None) -> QuickBoard | None:
    """Another room may have had the board meanwhile, so it is judged again under its lock."""
    if pk is None or not QuickBoard.objects.select_for_update().filter(pk=pk).exists():
        return None
    return unmet.select_related("puzzle").filter(pk=pk).first()


def _fresh_board(room: Room, now: datetime) -> QuickBoard | None:
    puzzle = pool.take(fresh_boards(room), room.topic)
    if puzzle is None:
        return None
    _keep_secret(puzzle, now + LONGEST_LIFE)
    return QuickBoard(puzzle=puzzle, track=room.track)


def _count_runs(board: QuickBoard, entrants: Entrants, ends_at: datetime) -> None:
    board.runs += len(entrants.ids)
    board.trust = min(board.trust, entrants.least_trust)
    if board.runs < MOST_RUNS:
        board.save()
    else:
        QuickBoard.objects.filter(pk=board.pk).delete()
        _keep_secret(board.puzzle, ends_at)


def _keep_secret(puzzle: Puzzle, until: datetime) -> None:
    puzzle.secret_until = until
    puzzle.save(update_fields=["secret_until"])


def retire_old_boards(now: datetime) -> None:
    QuickBoard.objects.filter(puzzle__secret_until__lte=now).delete()
