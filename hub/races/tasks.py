from celery import shared_task

from hub import clock
from hub.races.tidying import tidy


@shared_task
def tidy_rooms() -> None:
    tidy(clock.now())
