from celery import shared_task

from hub import clock
from hub.dailies.stocking import stock_week
from hub.puzzles.workshop_task import workshop_task


@shared_task
@workshop_task
def stock_dailies() -> None:
    stock_week(clock.today())
