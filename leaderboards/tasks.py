from celery import shared_task

from leaderboards.actions import rulings


@shared_task
def finish_recounts() -> None:
    rulings.finish_recounts()
