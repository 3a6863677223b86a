from celery import shared_task

from hub import clock
from hub.attempts import leases
from hub.attempts.actions import end_closed_attempts


@shared_task
def expire_attempts() -> None:
    end_closed_attempts(clock.now())
    leases.delete_expired()
