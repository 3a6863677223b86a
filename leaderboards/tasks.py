from celery import shared_task

from leaderboards.actions import checkpoints, rulings, scores


@shared_task
def finish_recounts() -> None:
    rulings.finish_recounts()


@shared_task
def renew_checkpoints() -> None:
    checkpoints.renew_stale()


@shared_task
def set_earlier_runs_apart() -> None:
    scores.set_earlier_runs_apart()
