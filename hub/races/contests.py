"""What each lane of a rated race says about its racer.

It follows from the stored lanes and ghosts alone, each with the skill that it started with. So a
rating can be worked out again one player at a time, whoever has since left the site.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from hub.races.models import Exemption, Ghost, GhostKind, Lane, Race, RaceKind
from hub.races.queries import sort_key
from hub.ratings.scale import Contest, Finish, Rival, Skill

Runner = Lane | Ghost


def quick_lanes_of(player_id: int) -> QuerySet[Lane]:
    return Lane.objects.filter(seat__player=player_id, race__kind=RaceKind.QUICK)


def contests_in(races: Collection[Race] | QuerySet[Race]) -> dict[Lane, Contest | None]:
    """For every lane, in order. None if it is not to be rated, or not yet."""
    lanes = list(Lane.objects.filter(race__in=races).select_related("race", "seat"))
    runners: defaultdict[int, list[Runner]] = defaultdict(list)
    for lane in lanes:
        runners[lane.race_id].append(lane)
    for ghost in Ghost.objects.filter(race__in=races).defer("trail"):
        runners[ghost.race_id].append(ghost)
    return {x: _contest(x, [each for each in runners[x.race_id] if each != x]) for x in lanes}


def _contest(lane: Lane, others: Sequence[Runner]) -> Contest | None:
    if lane.is_open or lane.exemption in (Exemption.UNSEEN, Exemption.CLAIMED):
        return None
    by_time = lane.race.game_track.by_time
    key = sort_key(lane, by_time)
    if key is None:
        rivals = [_rival(each, Finish.AHEAD) for each in others]
    else:
        # Or an idle second account would be a rival to beat at no cost to itself.
        others = [x for x in others if isinstance(x, Ghost) or x.exemption != Exemption.UNSEEN]
        if not by_time and any(each.is_open for each in others):
            return None
        rivals = [_rival(each, _finish(sort_key(each, by_time), key)) for each in others]
    may_lose = lane.exemption != Exemption.OUTAGE
    return Contest(tuple(rivals), key is not None, lane.as_guest, may_lose) if rivals else None


def _finish(theirs: tuple[int, int] | None, ours: tuple[int, int]) -> Finish:
    if theirs is None or theirs > ours:
        return Finish.BEHIND
    return Finish.LEVEL if theirs == ours else Finish.AHEAD


def _rival(runner: Runner, finish: Finish) -> Rival:
    assert runner.mu is not None
    assert runner.sigma is not None
    is_pacer = isinstance(runner, Ghost) and runner.kind == GhostKind.PACER
    return Rival(Skill(runner.mu, runner.sigma), finish, is_pacer)
