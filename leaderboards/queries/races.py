"""A player's races, as their profile shows them. Only they see those that were private."""

from collections import defaultdict
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.models import Outcome
from hub.prepared import prepared
from hub.races.contests import Runner, quick_lanes_of
from hub.races.models import Exemption, Ghost, Lane, RaceKind
from hub.races.queries import placed
from hub.ratings.models import Rating
from leaderboards.queries.players import PLOT_HEIGHT, PLOT_WIDTH

RACES_CHARTED = 100
RACES_A_PAGE = 10
RIVALS_NAMED = 7


class RatingChart(NamedTuple):
    line: str
    """An SVG path."""
    ratings: list[int]
    """Before the first race, and after each."""
    bottom: int
    top: int

    @property
    def lowest(self) -> int:
        return min(self.ratings)

    @property
    def highest(self) -> int:
        return max(self.ratings)


def rating_chart(rating: Rating) -> RatingChart:
    rated = quick_lanes_of(rating.player_id).filter(
        race__track=rating.track, rating_change__isnull=False
    )
    changes = rated.order_by("-pk").values_list("rating_change", flat=True)[:RACES_CHARTED]
    ratings = [*accumulate((-(each or 0) for each in changes), initial=rating.shown)][::-1]
    bottom, top = min(ratings) // 100 * 100, max(ratings) // 100 * 100 + 100
    points = (
        f"{PLOT_WIDTH * race // max(1, len(changes))} {PLOT_HEIGHT * (top - y) // (top - bottom)}"
        for race, y in enumerate(ratings)
    )
    return RatingChart("M" + "L".join(points), ratings, bottom, top)


class Rival(NamedTuple):
    name: str
    label: str
    """Says that it was a recording or a pacer, if it was."""
    username: str = ""
    """If they have a profile."""


class PastRace(NamedTuple):
    lane: Lane
    place: int | None
    rivals: list[Rival]
    """The first few, best first."""
    has_replay: bool


def past_races(player: Player, page: int, now: datetime, *, is_own: bool) -> list[PastRace]:
    """Latest first, with one more than a page holds if there is an older page."""
    theirs = Lane.objects.filter(seat__player=player, race__track__in=catalog.race_tracks())
    theirs = theirs.exclude(Q(outcome=Outcome.OPEN) | Q(exemption=Exemption.UNSEEN))
    if not is_own:
        theirs = theirs.filter(race__kind=RaceKind.QUICK)
    latest = theirs.order_by("-pk").values_list("pk", flat=True)
    lanes = _lanes_by_id(*latest[(page - 1) * RACES_A_PAGE :][: RACES_A_PAGE + 1])
    races = [lane.race_id for lane in lanes]
    everyone: list[Runner] = [*_lanes_in(*races), *_ghosts_in(*races)]
    runners: defaultdict[int, list[Runner]] = defaultdict(list)
    for runner in everyone:
        runners[runner.race_id].append(runner)
    return [_past_race(lane, runners[lane.race_id], now, is_own) for lane in lanes]


@prepared
def _lanes_by_id(*ids: int) -> QuerySet[Lane]:
    lanes = Lane.objects.filter(pk__in=ids).select_related("race__puzzle", "attempt")
    return lanes.order_by("-pk").defer(
        "race__puzzle__spec", "race__puzzle__line", "race__puzzle__facts"
    )


@prepared
def _lanes_in(*race_ids: int) -> QuerySet[Lane]:
    return Lane.objects.filter(race__pk__in=race_ids).select_related("seat__player")


@prepared
def _ghosts_in(*race_ids: int) -> QuerySet[Ghost]:
    ghosts = Ghost.objects.filter(race__pk__in=race_ids)
    return ghosts.select_related("attempt__player", "attempt__lane__seat").only(
        *(field.name for field in Ghost._meta.fields if field.name != "trail"),
        *(f"attempt__player__{name}" for name in ("username", "is_guest", "is_active")),
        "attempt__lane__seat__name",
    )


def _past_race(lane: Lane, runners: list[Runner], now: datetime, is_own: bool) -> PastRace:
    places = {runner: place for place, runner in placed(lane.race, runners)}
    rivals = [_rival(each) for each in places if each != lane][:RIVALS_NAMED]
    # The replay's page checks again, and tells its own player if it is too early.
    is_public = not (lane.race.puzzle.is_secret(now) or lane.is_disqualified)
    has_moves = lane.attempt is not None and lane.attempt.log_length > 0
    return PastRace(lane, places[lane], rivals, has_moves and (is_own or is_public))


def _rival(runner: Runner) -> Rival:
    if isinstance(runner, Ghost):
        player = runner.attempt.player if runner.attempt else None
        name, label = runner.name, runner.get_kind_display()
    else:
        player, name, label = runner.seat.player, runner.seat.name, ""
    if player and player.may_be_listed:
        return Rival(player.username, label, player.username)
    return Rival(_("Former player") if player and player.is_banned else name, label)
