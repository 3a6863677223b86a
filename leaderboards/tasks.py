from celery import shared_task

from leaderboards import recounts


@shared_task
def finish_recounts() -> None:
    recounts.finish_recounts()
