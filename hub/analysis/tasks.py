from celery import shared_task

from hub.analysis import actions
from hub.puzzles.generator import generator_task


@shared_task
@generator_task
def analyse_attempts() -> None:
    actions.analyse_waiting()
