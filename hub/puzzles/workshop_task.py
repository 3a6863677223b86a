import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from hub.puzzles.workshop import WorkshopClosed


def workshop_task(task: Callable[[], None]) -> Callable[[], None]:
    """Skip a run while this process is still on the last one, and stop quietly at shutdown.

    Otherwise slow generation could pile up until it held every one of the worker's threads.
    """
    running = threading.Lock()

    @wraps(task)
    def run() -> None:
        if running.acquire(blocking=False):
            try:
                with suppress(WorkshopClosed):
                    task()
            finally:
                running.release()

    return run
