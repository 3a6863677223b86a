from celery import shared_task

from hub import clock
from hub.operations import actions


@shared_task
def prune() -> None:
    actions.prune(clock.now())
