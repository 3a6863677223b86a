"""What an organiser does to a circle's webhooks."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from hub.live.background import wake_worker
from hub.tokens import new_token
from leaderboards.circles.models import Circle
from leaderboards.webhooks import models
from leaderboards.webhooks.models import Delivery, Event, State, Webhook
from leaderboards.webhooks.sending import TASK

TEST_LASTS = timedelta(minutes=2)
SECOND_CHANCE_LASTS = timedelta(hours=1)


@transaction.atomic
def add(webhook: Webhook) -> Webhook:
    circle = Circle.objects.select_for_update(no_key=True).get(pk=webhook.circle_id)
    if circle.webhooks.filter(address=webhook.address).exists():
        raise ValidationError(_("This circle already posts to that address."))
    if circle.webhooks.count() >= models.MOST_WEBHOOKS:
        most = {"count": models.MOST_WEBHOOKS}
        raise ValidationError(_("A circle can post to %(count)d addresses. Remove one.") % most)
    webhook.save()
    return webhook


def choose_events(webhook: Webhook, events: list[str]) -> None:
    Webhook.objects.filter(pk=webhook.pk).update(events=events)


def remove(webhook: Webhook) -> None:
    Webhook.objects.filter(pk=webhook.pk).delete()


def send_test(webhook: Webhook, now: datetime) -> None:
    webhook.deliveries.create(event=Event.TEST, subject=new_token(), expires_at=now + TEST_LASTS)
    _wake_sender()


def send_again(delivery: Delivery, now: datetime) -> None:
    given_up = Delivery.objects.filter(pk=delivery.pk, state__in=[State.FAILED, State.UNCONFIRMED])
    fresh = {"due_at": now, "expires_at": now + SECOND_CHANCE_LASTS, "fault": "", "status": None}
    given_up.update(state=State.WAITING, tries=0, **fresh)
    _wake_sender()


def _wake_sender() -> None:
    transaction.on_commit(lambda: wake_worker(TASK))
