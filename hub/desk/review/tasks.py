from celery import shared_task

from hub.desk.review import proving
from hub.puzzles.generator import generator_task


@shared_task
@generator_task
def prove_imports() -> None:
    proving.work_through()
