from celery import shared_task

from leaderboards.actions import checkpoints, rulings


@shared_task
def finish_recounts() -> None:
    rulings.finish_recounts()


@shared_task
def renew_checkpoints() -> None:
    checkpoints.renew_stale()
