from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections


def at_once(work, items):
    """Run `work` on each item, in a thread and a database connection each, from one moment."""
    start = Barrier(len(items))

    def run(item):
        try:
            connections["default"].ensure_connection()
            start.wait()
            return work(item)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(run, items))
