from celery import shared_task

from hub import clock
from hub.operations import pruning


@shared_task
def prune() -> None:
    pruning.prune(clock.now())
