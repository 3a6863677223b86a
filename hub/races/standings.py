"""Places in a race, and the tally over a room's races."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hub.attempts.models import Outcome
from hub.protocol import Ranking
from hub.races.models import Lane, Race, Room, Seat


def placed(race: Race, lanes: Iterable[Lane]) -> list[tuple[int | None, Lane]]:
    """Order the lanes, best first. Equal results share a place; those without one have None."""
    ranking, lanes = race.game_track.track.ranking, list(lanes)
    # A later finisher can outscore an earlier one, so a scored race has no places until its end.
    decided = ranking is Ranking.TIME or not any(lane.is_open for lane in lanes)
    merits = {lane: merit for lane in lanes if decided and (merit := _merit(lane, ranking))}
    order = sorted(merits.values())
    ranked = sorted(merits, key=merits.__getitem__)
    rest = sorted((lane for lane in lanes if lane not in merits), key=lambda lane: -lane.progress)
    return [*((order.index(merits[lane]) + 1, lane) for lane in ranked), *((None, x) for x in rest)]


def _merit(lane: Lane, ranking: Ranking) -> tuple[int, int] | None:
    tenths = lane.finished_ms // 100
    if ranking is Ranking.TIME:
        return (0, tenths) if lane.outcome == Outcome.WON else None
    return (-lane.score, tenths) if lane.score and lane.outcome != Outcome.ABANDONED else None


@dataclass(slots=True)
class Tally:
    seat: Seat
    races: int = 0
    wins: int = 0
    points: int = 0


def tally(room: Room, up_to: int) -> list[Tally]:
    """A point for finishing, and one more for each racer who did not finish ahead."""
    by_race: defaultdict[Race, list[Lane]] = defaultdict(list)
    lanes = Lane.objects.filter(race__room=room, race__number__lte=up_to)
    for lane in lanes.select_related("race", "seat"):
        by_race[lane.race].append(lane)
    totals: dict[int, Tally] = {}
    for race, field in by_race.items():
        for place, lane in placed(race, field):
            total = totals.setdefault(lane.seat_id, Tally(lane.seat))
            total.races += 1
            total.wins += place == 1
            total.points += len(field) - place + 1 if place else 0
    return sorted(totals.values(), key=lambda total: (-total.points, -total.wins))
