from celery import shared_task

from hub import clock
from hub.nights.actions import plans


@shared_task
def tend_nights() -> None:
    plans.tend_nights(clock.now())
