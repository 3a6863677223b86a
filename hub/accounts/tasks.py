from celery import shared_task
from django.core.management import call_command

from hub import clock
from hub.accounts import mail
from hub.accounts.rate_limits import delete_expired_counters


@shared_task
def clear_sessions() -> None:
    call_command("clearsessions")


@shared_task(name="hub.accounts.tasks.clear_tallies")  # A label of the metrics, so it stays.
def clear_rate_limits() -> None:
    delete_expired_counters(clock.now())


@shared_task
def send_mail() -> None:
    mail.send_due()
