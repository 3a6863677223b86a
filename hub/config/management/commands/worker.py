from typing import Any

from hub.config.serving import background, cluster
from hub.config.serving.command import ServingCommand, setting_up


class Command(ServingCommand):
    help = "Run one of a cluster's Celery workers, which make puzzles and tidy up."

    def handle(self, *args: Any, **options: Any) -> None:
        with self.until_stopped():
            with setting_up():
                cluster.require_release()
            background.run_worker(lambda: self.say("Fireside's worker is ready."))
