"""How a member's circles stand on today's Dailies, for the hub page."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, F, QuerySet
from django.db.models.functions import Coalesce

from hub.accounts.models import Player
from hub.catalog import GameTrack
from hub.dailies.models import Daily
from hub.prepared import prepared
from leaderboards.circles.models import Membership
from leaderboards.models import Score

MOST_SHOWN = 3


class TrackToday(NamedTuple):
    track: GameTrack
    leader: str
    best: int
    """In milliseconds or points."""
    results: int
    own_rank: int | None


class CircleToday(NamedTuple):
    name: str
    token: str
    tracks: tuple[TrackToday, ...]
    """Those on which any member has a place."""


def circles_today(member: Player, dailies: Sequence[Daily]) -> list[CircleToday]:
    """The circles that they joined last, by name, in three queries at most."""
    circles: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for name, token, player in _fellow_members(member.pk):
        circles[name, token].add(player)
    if not circles:
        return []
    ranked = [daily.pk for daily in dailies if not daily.voided_at]
    scores = sorted(_fellows_scores(member.pk, *ranked)) if ranked else []
    boards: defaultdict[tuple[str, int], list[tuple[int, int, int]]] = defaultdict(list)
    for (_, token), members in circles.items():
        for sort_key, attempt, player, daily_id, listed in scores:
            if listed and player in members:
                boards[token, daily_id].append((sort_key, attempt, player))
    leaders = {row[0]: row[1:] for row in _leaders(*{board[0][1] for board in boards.values()})}

    def standings(token: str) -> Iterator[TrackToday]:
        for daily in dailies:
            track, board = daily.game_track, boards[token, daily.pk]
            if board and (leader := leaders.get(board[0][1])):  # A ruling may have just removed it.
                name, ranking_ms, points = leader
                own = (bisect_left(board, (key,)) + 1 for key, _, who in board if who == member.pk)
                best = ranking_ms if track.by_time else points
                yield TrackToday(track, name, best, len(board), next(own, None))

    return [CircleToday(name, token, tuple(standings(token))) for name, token in sorted(circles)]


def _memberships(member_id: int) -> QuerySet[Membership]:
    latest = Membership.objects.filter(player=member_id).order_by("-pk")[:MOST_SHOWN]
    return Membership.objects.filter(circle__in=latest.values("circle")).order_by()


@prepared
def _fellow_members(member_id: int) -> QuerySet[Membership, tuple[str, str, int]]:
    return _memberships(member_id).values_list("circle__name", "circle__token", "player")


@prepared
def _fellows_scores(member_id: int, *daily_ids: int) -> QuerySet[Score, tuple[Any, ...]]:
    # A part for each Daily, with no join and no `listed`, looks each score up by its unique key.
    # Otherwise SQLite walks the day's whole board, and PostgreSQL each member's whole history.
    scores = Score.objects.filter(player__in=_memberships(member_id).values("player"))
    rows = scores.values_list("sort_key", "attempt", "player", "daily", "listed")
    first, *rest = (rows.filter(daily=pk) for pk in daily_ids)
    return first.union(*rest)


@prepared
def _leaders(*attempt_ids: int) -> QuerySet[Score, tuple[int, str, int, int]]:
    with_away = F("elapsed_ms") + F("away_ms")
    ranking_ms = Coalesce("capped_ms", with_away, output_field=BigIntegerField())
    scores = Score.objects.filter(attempt__pk__in=attempt_ids)
    return scores.values_list("attempt", "player__username", ranking_ms, "points")
