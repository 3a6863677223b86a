from typing import Any

from hub.config.serving import cluster, preparation
from hub.config.serving.command import ServingCommand, setting_up


class Command(ServingCommand):
    help = "Prepare a cluster for this version: migrate its database and make today's puzzles."

    def handle(self, *args: Any, **options: Any) -> None:
        with setting_up():
            cluster.require_services()
            preparation.migrate(self.say)
            preparation.stock_today(self.say)
        self.say("Fireside is ready to start.")
