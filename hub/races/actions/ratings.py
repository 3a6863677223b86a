"""Keeps ratings in step with lanes. A rating is a fold over its player's lanes, in order of id."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from hub import catalog
from hub.accounts.models import Player
from hub.attempts.actions import lock_attempts_of
from hub.attempts.models import ClockState, Outcome
from hub.attempts.outages import has_had_outage
from hub.prepared import save_fields
from hub.races.actions.lanes import save_lanes
from hub.races.contests import contests_in, quick_lanes_of
from hub.races.models import Exemption, Lane, Race, StopReason
from hub.races.queries import sort_key
from hub.ratings.actions import lock_ratings
from hub.ratings.models import Rating
from hub.ratings.scale import NEW, Contest, after

FOLDED = ("mu", "sigma", "races", "last_lane")


def save_closed_lanes(lanes: Sequence[Lane]) -> None:
    """Store lanes that have just closed, and rate whoever's race that decides."""
    rated = [lane for lane in lanes if lane.race.is_rated]
    with changing_results({lane.race for lane in rated}):
        for lane in rated:
            _judge(lane)
        save_lanes(lanes)


@contextmanager
def changing_results(races: Collection[Race]) -> Iterator[None]:
    """Bring ratings up to date with whatever the block does to these races, in locked rooms."""
    before = contests_in(races) if races else {}
    racers = {x: (x.seat.player_id, x.race.track) for x in before if x.seat.player_id}
    ratings = lock_ratings(set(racers.values()))
    yield
    for lane, contest in (contests_in(races) if racers else {}).items():
        if lane not in racers or contest == before[lane]:
            continue
        rating = ratings[racers[lane]]
        if contest and lane.pk > rating.last_lane:
            lane.rating_change = _advance(rating, lane, contest)
            save_fields(lane, "rating_change")
            save_fields(rating, *FOLDED)
        else:
            _refold(rating)


def _judge(lane: Lane) -> None:
    """Note what only this moment can tell, so that the lane rates the same for ever."""
    if (attempt := lane.attempt) is None:
        return
    was_cut_off = has_had_outage(attempt) or lane.stop_reason == StopReason.ROOM_CLOSED
    if not attempt.has_begun:
        lane.exemption = Exemption.UNSEEN
    elif lane.exemption in ("", Exemption.UNSEEN):
        lane.exemption = Exemption.OUTAGE if was_cut_off else ""
    if lane.score and not was_cut_off and _has_walked_away(lane):
        # Or closing the tab would keep a score that Give up forfeits.
        lane.outcome, lane.stop_reason = Outcome.ABANDONED, StopReason.LEFT
    lane.is_disqualified = attempt.held_at is not None
    save_fields(lane, "exemption", "is_disqualified")
    if sort_key(lane, lane.race.game_track.by_time):
        # This finish is rated without them. If they do turn up, it is rated again.
        absent = Lane.objects.filter(race=lane.race, attempt__clock_state=ClockState.WAITING)
        absent.update(exemption=Exemption.UNSEEN)


def _has_walked_away(lane: Lane) -> bool:
    if lane.outcome != Outcome.EXPIRED:
        return lane.stop_reason == StopReason.DISCONNECTED
    had_socket = lane.attempt is not None and lane.attempt.lease_id != 0
    return not had_socket and lane.seat.is_gone(lane.race.ends_at)


def _advance(rating: Rating, lane: Lane, contest: Contest) -> int:
    """Fold one more lane in, and return the change that its racer sees."""
    shown = rating.shown
    (rating.mu, rating.sigma), rating.races = after(contest, rating.skill, rating.races)
    rating.last_lane = lane.pk
    return rating.shown - shown


def _refold(rating: Rating) -> None:
    (rating.mu, rating.sigma), rating.races, rating.last_lane = NEW, 0, 0
    theirs = quick_lanes_of(rating.player_id).filter(race__track=rating.track)
    for lane, contest in contests_in(Race.objects.filter(pk__in=theirs.values("race"))).items():
        if lane.seat.player_id == rating.player_id:
            change = _advance(rating, lane, contest) if contest else None
            if change != lane.rating_change:
                lane.rating_change = change
                save_fields(lane, "rating_change")
    save_fields(rating, *FOLDED)


@transaction.atomic
def rebuild_ratings(player: Player) -> None:
    lock_attempts_of(player)  # So that they are not deleted meanwhile.
    closed = quick_lanes_of(player.pk).exclude(outcome=Outcome.OPEN).order_by()
    tracks = {*closed.values_list("race__track", flat=True).distinct()}
    tracks.update(Rating.objects.filter(player=player).values_list("track", flat=True))
    for rating in lock_ratings([(player.pk, track) for track in tracks]).values():
        if rating.track in catalog.race_tracks():
            _refold(rating)
