from typing import Any

from hub.server import cluster, workers
from hub.server.commands import ServingCommand, setting_up


class Command(ServingCommand):
    help = "Run one of a cluster's Celery workers, which make puzzles and tidy up."

    def handle(self, *args: Any, **options: Any) -> None:
        with self.until_stopped():
            with setting_up():
                cluster.require_release()
            workers.run_worker(lambda: self.say("Fireside's worker is ready."))
