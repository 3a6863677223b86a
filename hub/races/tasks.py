from celery import shared_task

from hub import clock
from hub.races.actions.seats import close_idle
from hub.races.rotation import retire_old_boards


@shared_task
def tidy_rooms() -> None:
    close_idle(clock.now())
    retire_old_boards(clock.now())
