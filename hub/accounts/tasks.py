from celery import shared_task
from django.core.management import call_command

from hub import clock
from hub.accounts import rate_limits


@shared_task
def clear_sessions() -> None:
    call_command("clearsessions")


@shared_task
def clear_tallies() -> None:
    rate_limits.forget_ended(clock.now())
