from celery import shared_task

from hub.desk.review import proving
from hub.puzzles.workshop_task import workshop_task


@shared_task
@workshop_task
def prove_imports() -> None:
    proving.work_through()
