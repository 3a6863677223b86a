"""A real Celery worker and beat, in threads of the web process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery.beat import Service
from celery.worker import WorkController

from hub.config.celery import app
from hub.puzzles.workshop import Workshop

# More than there are tasks that wait on a Workshop, so that expiry never queues behind one.
WORKER_THREADS = 4


@contextmanager
def celery_in_threads() -> Iterator[None]:
    worker = WorkController(
        app=app,
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
    try:
        yield
    finally:
        beat.stop()
        # Tasks are safe to repeat, so one that is cut short here is simply done at the next start.
        Workshop.close_all()
