from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from hub.server import cluster, commands, startup, web, workers
from hub.server.commands import ServingCommand, add_address_arguments, setting_up


class Command(ServingCommand):
    help = "Set up whatever is missing, then run the site with its Celery worker and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with (
            self.until_stopped(),
            web.listen(host, port) as listener,
            startup.lock_data_folder(),
        ):
            with setting_up():
                if settings.DATABASE_URL:
                    cluster.require_services()
                else:
                    startup.record_key()
                startup.migrate(self.say)
                startup.collect_static_files(self.say)
                startup.stock_today(self.say)
            ready = commands.ready_at(*listener.getsockname()[:2])
            with workers.celery_in_threads():
                web.run(listener, lambda: self.say(ready))
