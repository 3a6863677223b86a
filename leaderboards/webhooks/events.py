"""Finds what has happened from what is stored, so that nothing else need know of webhooks."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from hub.dailies.calendar import DAY, closing_of
from hub.pacing import then_rest
from leaderboards.circles.models import CircleNight
from leaderboards.circles.periods import Period
from leaderboards.seasons.models import Season
from leaderboards.seasons.queries import SETTLING, latest_settled_day
from leaderboards.webhooks.models import Delivery, Event, Webhook

NEWS_LASTS = DAY
NOTICE = timedelta(minutes=5)
"""How long before a race night's announced time its start is posted."""
CALL_LASTS = timedelta(minutes=30)
BATCH = 200


class Happening(NamedTuple):
    event: Event
    subject: str
    at: datetime
    circle_id: int | None = None
    """None if it is every circle's."""
    lasts: timedelta = NEWS_LASTS


def queue_news(now: datetime) -> None:
    """Make sure that each webhook has a delivery for each recent event that it wants."""
    if not Webhook.objects.exists():
        return
    happenings = [*_periods(now), *_seasons(now), *_nights(now)]
    wanted = (x for each in happenings if now < each.at + each.lasts for x in _deliveries(each))
    while batch := list(islice(wanted, BATCH)):
        with then_rest():
            Delivery.objects.bulk_create(batch, ignore_conflicts=True)


def _deliveries(happening: Happening) -> list[Delivery]:
    event, subject, at, circle_id, lasts = happening
    queued = Delivery.objects.filter(webhook=OuterRef("pk"), event=event, subject=subject)
    webhooks = Webhook.objects.filter(~Exists(queued), created_at__lte=at, is_gone=False)
    return [
        Delivery(webhook_id=pk, event=event, subject=subject, expires_at=at + lasts)
        for pk, events in webhooks.filter(Q(circle=circle_id) if circle_id else Q()).values_list(
            "pk", "events"
        )
        if event in events
    ]


def _periods(now: datetime) -> Iterator[Happening]:
    day = latest_settled_day(now)
    yield Happening(Event.DAY, Period(day).key, closing_of(day) + SETTLING)
    if (week := Period.week_around(day)).last == day:
        yield Happening(Event.WEEK, week.key, closing_of(day) + SETTLING)


def _seasons(now: datetime) -> Iterator[Happening]:
    day = latest_settled_day(now)
    ended = Season.objects.filter(last_day=day, tally__through=F("last_day"))
    for pk, circle_id in ended.values_list("pk", "circle"):
        yield Happening(Event.SEASON, str(pk), closing_of(day) + SETTLING, circle_id)


def _nights(now: datetime) -> Iterator[Happening]:
    recent = Q(night__began_at__gt=now - 2 * NEWS_LASTS)
    soon = Q(night__starts_at__range=(now - CALL_LASTS, now + NOTICE))
    planned = CircleNight.objects.filter(recent | soon, night__cancelled_at=None)
    for each in planned.select_related("night"):
        night = each.night
        if night.ended_at:
            yield Happening(Event.PODIUM, str(night.pk), night.ended_at, each.circle_id)
            continue
        at = min(filter(None, [night.began_at, night.starts_at and night.starts_at - NOTICE]))
        # A night that is put off is called again.
        subject = f"{night.pk} {night.starts_at:%FT%R}" if night.starts_at else str(night.pk)
        yield Happening(Event.NIGHT_START, subject, at, each.circle_id, CALL_LASTS)
