from celery import shared_task
from django.contrib.sessions.models import Session
from django.utils import timezone

from hub import clock
from hub.accounts import mail
from hub.accounts.rate_limits import delete_expired_counters
from hub.pacing import delete_in_batches


@shared_task
def clear_sessions() -> None:
    # Django's sessions go by the real time.
    delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))


@shared_task(name="hub.accounts.tasks.clear_tallies")  # A label of the metrics, so it stays.
def clear_rate_limits() -> None:
    delete_expired_counters(clock.now())


@shared_task
def send_mail() -> None:
    mail.send_due()
