from celery import shared_task

from hub import clock
from leaderboards.webhooks import events, sending


@shared_task
def deliver() -> None:
    events.queue_news(clock.now())
    sending.send_due()


@shared_task
def clear_deliveries() -> None:
    sending.prune(clock.now())
