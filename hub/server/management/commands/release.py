from typing import Any

from hub.server import cluster, startup
from hub.server.commands import ServingCommand, setting_up


class Command(ServingCommand):
    help = "Prepare a cluster for this version: migrate its database and make today's puzzles."

    def handle(self, *args: Any, **options: Any) -> None:
        with setting_up():
            cluster.require_services()
            startup.migrate(self.say)
            startup.stock_today(self.say)
        self.say("Fireside is ready to start.")
