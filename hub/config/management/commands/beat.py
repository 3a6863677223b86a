from typing import Any

from hub.config.serving import background, cluster
from hub.config.serving.command import ServingCommand, setting_up


class Command(ServingCommand):
    help = "Run a cluster's Celery beat, which tells the workers when each task is due."

    def handle(self, *args: Any, **options: Any) -> None:
        with self.until_stopped():
            with setting_up():
                cluster.require_release()
            self.say("Fireside's beat is ready.")
            background.new_beat().start()
