"""What a racer is told about their rating after a quick match."""

from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from hub.attempts.models import Outcome
from hub.races.contests import contests_in, quick_lanes_of
from hub.races.models import Exemption, Lane
from hub.ratings.queries import ratings_on
from hub.ratings.scale import CEILING, NEW


class RatingReport(NamedTuple):
    before: int
    after: int | None
    change: int | None
    """None, like `after`, unless the lane has been rated."""
    is_provisional: bool
    races_to_settle: int
    """As of now. A guest's races do not lower it."""
    note: str
    """Why the rating did not move as the place suggests, if it did not."""


def rating_report(lane: Lane) -> RatingReport | None:
    """None if the race is not rated."""
    player_id, track = lane.seat.player_id, lane.race.track
    if not lane.race.is_rated or player_id is None:
        return None
    rating, change = ratings_on(track, [player_id])[player_id], lane.rating_change
    earlier = quick_lanes_of(player_id).filter(race__track=track, pk__lt=lane.pk)
    before = NEW.shown + earlier.aggregate(sum=Sum("rating_change", default=0))["sum"]
    after = None if change is None else before + change
    note = "" if lane.is_open else _exception(lane) or _usual_note(lane, before)
    return RatingReport(before, after, change, rating.is_provisional, rating.races_to_settle, note)


def _exception(lane: Lane) -> str:
    if lane.exemption == Exemption.UNSEEN:
        return _("Not rated, as you never opened the board.")
    if lane.exemption == Exemption.CLAIMED:
        return _("Not rated, as you raced it as a guest and your account had a rating.")
    if lane.is_disqualified and lane.attempt and lane.attempt.held_at:
        return _("This run was too fast for a person. It is a loss until a moderator restores it.")
    if lane.is_disqualified:
        return _("A moderator has removed this run, so it is a loss.")
    if lane.exemption == Exemption.OUTAGE:
        return _("The site interrupted this race, so it cannot lower your rating.")
    return ""


def _usual_note(lane: Lane, before: int) -> str:
    contest, ceiling = contests_in([lane.race])[lane], {"ceiling": CEILING}
    if contest is None:
        if lane.race.lanes.filter(outcome=Outcome.OPEN, exemption="").exists():
            return _("Your rating changes when the others have finished.")
        return _("Not rated, as nobody else raced.")
    if not contest.has_finished:
        return _("A race that you do not finish is a loss.")
    after = before + (lane.rating_change or 0)
    if after == CEILING and lane.is_provisional:
        return _("A provisional rating goes no higher than %(ceiling)d.") % ceiling
    # At the ceiling itself, pacers can still lower a rating.
    is_above = before > CEILING or after >= CEILING
    if is_above and any(rival.is_pacer for rival in contest.rivals):
        return _("Above %(ceiling)d, only people and their recordings count.") % ceiling
    return ""
