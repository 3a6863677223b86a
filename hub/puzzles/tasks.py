from celery import shared_task

from hub.puzzles import refill
from hub.puzzles.generator import generator_task


@shared_task
@generator_task
def fill_pool() -> None:
    refill.refill()
