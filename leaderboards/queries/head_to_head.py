"""How a player has fared against each account that they have raced, live or as a recording."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Value

from hub.accounts.models import Player
from hub.attempts.models import Outcome
from hub.prepared import prepared
from hub.races.models import Exemption, Ghost, GhostKind, Lane, RaceKind

MOST_RIVALS = 8

# Each query pairs a row, which is a lane or a recording, with the lanes of its race.
LANES_PLAYER = "race__lanes__seat__player"
FAIR = ["", Exemption.CLAIMED]
IS_PLACED = Q(race__lanes__place__isnull=False)
BEATS_LANE = IS_PLACED & (Q(place=None) | Q(place__gt=F("race__lanes__place")))
LOSES_TO_LANE = Q(place__isnull=False) & (
    Q(race__lanes__place=None) | Q(place__lt=F("race__lanes__place"))
)
# A recording has no stored place. Results rank by score, and then by tenths of a second.
_SCORE, _TENTHS = F("race__lanes__score"), F("race__lanes__finished_ms") / 100
BEATS_RECORDING = IS_PLACED & (
    Q(score__lt=_SCORE) | Q(score=_SCORE, finished_ms__gte=(_TENTHS + 1) * 100)
)
LOSES_TO_RECORDING = (
    Q(race__lanes__place=None)
    | Q(score__gt=_SCORE)
    | Q(score=_SCORE, finished_ms__lt=_TENTHS * 100)
)


@dataclass(slots=True)
class Record:
    won: int = 0
    lost: int = 0
    met: int = 0
    live: int = 0
    """In the rest, one of the two raced the other's recording."""

    def add(self, met: int, won: int, lost: int, *, is_live: bool) -> None:
        self.met, self.won, self.lost = self.met + met, self.won + won, self.lost + lost
        self.live += met * is_live


def head_to_head(player: Player, viewer: Player | None) -> list[tuple[Player, Record]]:
    """Against the viewer, and then those met most. Private races count only for those in them."""
    viewer_id = viewer.pk if viewer else 0
    records: defaultdict[int, Record] = defaultdict(Record)
    for pk, met, won, lost, is_live in _meetings(player.pk, viewer_id):
        records[pk].add(met, won, lost, is_live=is_live)
    records.pop(player.pk, None)
    chosen = sorted(records, key=lambda pk: (pk != viewer_id, -records[pk].met, pk))[:MOST_RIVALS]
    rivals = Player.objects.in_bulk(chosen)
    return [(rivals[pk], records[pk]) for pk in chosen if pk in rivals]


@prepared
def _meetings(player_id: int, viewer_id: int) -> QuerySet[Lane, tuple[Any, ...]]:
    """For each rival and way of meeting: how many races, won and lost, and whether live."""
    lanes = Lane.objects.filter(exemption__in=FAIR)
    recordings = Ghost.objects.filter(kind=GhostKind.RECORDING, is_disqualified=False)
    ways_to_meet: list[tuple[QuerySet[Any], str, str, Q, Q]] = [
        (lanes, LANES_PLAYER, "seat__player", BEATS_LANE, LOSES_TO_LANE),
        (recordings, LANES_PLAYER, "attempt__player", BEATS_RECORDING, LOSES_TO_RECORDING),
        (recordings, "attempt__player", LANES_PLAYER, LOSES_TO_RECORDING, BEATS_RECORDING),
    ]
    parts: list[QuerySet[Any, tuple[Any, ...]]] = []
    for rows, own, rival, won, lost in ways_to_meet:
        pairs = rows.filter(
            Q(race__kind=RaceKind.QUICK) | Q(**{rival: viewer_id}) | Q(**{own: viewer_id}),
            Q(**{own: player_id, f"{rival}__is_guest": False, f"{rival}__is_active": True}),
            ~Exists(Lane.objects.filter(race=OuterRef("race"), outcome=Outcome.OPEN)),
            race__lanes__exemption__in=FAIR,
        )
        counts = pairs.values_list(rival).annotate(
            met=Count("pk"),
            won=Count("pk", filter=won),
            lost=Count("pk", filter=lost),
            is_live=Value(rows is lanes),
        )
        parts.append(counts.order_by())
    return parts[0].union(*parts[1:], all=True)
