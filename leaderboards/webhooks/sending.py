"""Sends each due delivery once, in a worker, and tries again when that is safe."""

import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils.http import parse_http_date

from hub import clock
from hub.live.background import wake_worker
from hub.pacing import delete_in_batches
from leaderboards.announcements import announce_change
from leaderboards.webhooks import transport
from leaderboards.webhooks.formats import request_for
from leaderboards.webhooks.models import Delivery, Fault, Service, State, Webhook
from leaderboards.webhooks.news import news_of

TASK = "leaderboards.webhooks.tasks.deliver"
RUN_SECONDS = 20
CLAIM = timedelta(minutes=2)
"""Far longer than a try can take. After it, the worker that had the delivery is taken for dead."""
GAP = timedelta(seconds=1)
"""Between two messages to one webhook, which is Slack's limit."""
BACKOFF = [timedelta(minutes=each) for each in (0.5, 2, 10, 30, 120, 360)]
LONGEST_WAIT = timedelta(days=1)
LOG_KEPT = timedelta(days=30)
WORTH_REPEATING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)

_sending = threading.Lock()


class Outcome(NamedTuple):
    state: State
    """`WAITING` if it is to be tried again."""
    fault: str = ""
    status: int | None = None
    wait: timedelta | None = None
    """As long as the service asked for."""


def send_due() -> None:
    """Takes one of a worker's threads at most, however slow the hosts are."""
    until = time.monotonic() + RUN_SECONDS
    while _next_due() and _sending.acquire(blocking=False):
        try:
            if (delivery := _next_due()) and _claim(delivery):
                _record(delivery, _try(delivery))
        finally:
            _sending.release()
        if time.monotonic() > until:
            wake_worker(TASK)
            return


def prune(now: datetime) -> None:
    delete_in_batches(Delivery.objects.filter(expires_at__lt=now - LOG_KEPT))


def _next_due() -> Delivery | None:
    """First tries come first, so that hosts which do not answer hold up nobody else for long."""
    due = Delivery.objects.filter(due_at__lte=clock.now(), webhook__free_at__lte=clock.now())
    return due.select_related("webhook__circle").order_by("tries", "due_at", "pk").first()


@transaction.atomic
def _claim(delivery: Delivery) -> bool:
    now = clock.now()
    if not Webhook.objects.filter(pk=delivery.webhook_id, free_at__lte=now).update(
        free_at=now + CLAIM
    ):
        return False
    unclaimed = Delivery.objects.filter(pk=delivery.pk, tries=delivery.tries, due_at__lte=now)
    is_claimed = unclaimed.update(state=State.SENDING, due_at=now + CLAIM, tries=F("tries") + 1)
    transaction.set_rollback(not is_claimed)
    return bool(is_claimed)


def _try(delivery: Delivery) -> Outcome:
    """`delivery` is as it was before it was claimed."""
    webhook, now = delivery.webhook, clock.now()
    # A chat would show a repeat, but whoever takes signed JSON can tell one by its id.
    unanswered = Outcome(State.WAITING if webhook.is_signed else State.UNCONFIRMED, Fault.NO_ANSWER)
    if delivery.state == State.SENDING:
        return unanswered
    if now >= delivery.expires_at:
        return Outcome(State.FAILED, delivery.fault or Fault.TOO_LATE, delivery.status)
    news = news_of(webhook.circle, delivery.event, delivery.subject, now)
    if news is None:
        return Outcome(State.SKIPPED)
    try:
        return _judge(webhook, transport.post(*request_for(delivery, news, now)), now)
    except transport.Undelivered as error:
        if error.fault is Fault.NO_ANSWER:
            return unanswered
        return Outcome(State.FAILED if error.fault is Fault.PRIVATE else State.WAITING, error.fault)


def _judge(webhook: Webhook, answer: transport.Answer, now: datetime) -> Outcome:
    status = answer.status
    if 200 <= status < 300:
        return Outcome(State.SENT, status=status)
    if status in WORTH_REPEATING or status >= 500:
        return Outcome(State.WAITING, Fault.BUSY, status, _asked_wait(answer.retry_after, now))
    # From someone's own server, a 404 may be only a proxy with nothing behind it for a moment.
    is_hosted = webhook.service in (Service.SLACK, Service.DISCORD)
    if status == HTTPStatus.GONE or (status == HTTPStatus.NOT_FOUND and is_hosted):
        return Outcome(State.FAILED, Fault.GONE, status)
    return Outcome(State.FAILED, Fault.REDIRECT if status < 400 else Fault.REFUSED, status)


def _asked_wait(retry_after: str, now: datetime) -> timedelta | None:
    with suppress(ValueError, OverflowError):
        return min(timedelta(seconds=float(retry_after)), LONGEST_WAIT)
    with suppress(ValueError):
        return min(datetime.fromtimestamp(parse_http_date(retry_after), UTC) - now, LONGEST_WAIT)
    return None


@transaction.atomic
def _record(delivery: Delivery, outcome: Outcome) -> None:
    now, state, due_at = clock.now(), outcome.state, None
    free_at = now + max(outcome.wait or GAP, GAP)
    if state is State.WAITING:
        backoff = BACKOFF[min(delivery.tries, len(BACKOFF) - 1)]
        due_at = free_at if outcome.wait and not delivery.tries else max(free_at, now + backoff)
        if delivery.tries >= len(BACKOFF) or due_at >= delivery.expires_at:
            state, due_at = State.FAILED, None
    is_gone = outcome.fault == Fault.GONE or (delivery.webhook.is_gone and state is not State.SENT)
    Webhook.objects.filter(pk=delivery.webhook_id).update(free_at=free_at, is_gone=is_gone)
    Delivery.objects.filter(pk=delivery.pk).update(
        state=state, due_at=due_at, fault=outcome.fault, status=outcome.status
    )
    announce_change(delivery.webhook.circle.topic)
