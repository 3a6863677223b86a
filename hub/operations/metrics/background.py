"""Signs of life from Celery. Beat gives its own, so a dead beat is told from a dead worker."""

import threading
from contextlib import suppress
from typing import Any

from celery import Task
from celery.signals import after_task_publish, beat_init, task_failure, task_postrun
from django.db import Error as DatabaseFailure

from hub import clock
from hub.operations.metrics.meter import Meter
from hub.operations.models import Role, TaskFailure

beat = Meter(Role.BEAT)
worker = Meter(Role.WORKER)
_this_thread = threading.local()


@beat_init.connect
def note_beat_starting(**_: Any) -> None:
    _this_thread.is_beat = True
    beat.report()


@after_task_publish.connect
def note_beat_sending(**_: Any) -> None:
    # Pages send tasks too, and in the embedded mode they share beat's process.
    if getattr(_this_thread, "is_beat", False):
        beat.report()


@task_failure.connect
def note_failure(sender: "Task[Any, Any]", exception: BaseException, **_: Any) -> None:
    worker.count({f"failures:{sender.name}": 1})
    latest = TaskFailure(sender.name, clock.now(), type(exception).__name__)
    with suppress(DatabaseFailure):  # The count waits in memory until the database is back.
        latest.save()


@task_postrun.connect
def note_run(sender: "Task[Any, Any]", **_: Any) -> None:
    worker.count({f"runs:{sender.name}": 1})
    worker.report()
