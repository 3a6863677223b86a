from celery import shared_task

from hub.puzzles import pool
from hub.puzzles.workshop_task import workshop_task


@shared_task
@workshop_task
def fill_pool() -> None:
    pool.fill()
