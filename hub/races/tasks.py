from celery import shared_task

from hub import clock
from hub.races.actions.seats import close_idle


@shared_task
def tidy_rooms() -> None:
    close_idle(clock.now())
