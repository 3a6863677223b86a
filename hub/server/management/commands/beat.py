from typing import Any

from hub.server import cluster, workers
from hub.server.commands import ServingCommand, setting_up


class Command(ServingCommand):
    help = "Run a cluster's Celery beat, which tells the workers when each task is due."

    def handle(self, *args: Any, **options: Any) -> None:
        with self.until_stopped():
            with setting_up():
                cluster.require_release()
            self.say("Fireside's beat is ready.")
            workers.new_beat().start()
