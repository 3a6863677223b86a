from celery import shared_task

from hub.puzzles import pool
from hub.puzzles.generator import generator_task


@shared_task
@generator_task
def fill_pool() -> None:
    pool.fill()
