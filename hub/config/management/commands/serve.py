import signal
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFailure
from django.db import connections

from hub.config.serving import background, preparation, web


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Set up whatever is missing, then run the site with its Celery worker and beat."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument("--port", default=8000, type=port_number, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # A shell starts background jobs with SIGINT ignored, and SIGTERM should tidy up as it does.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        try:
            with web.listen(host, port) as listener, preparation.lock_data_folder():
                self.prepare()
                address = web.address_of(listener)
                with background.celery_in_threads():
                    web.run(listener, lambda: self.say(f"Fireside is ready at {address}"))
        except KeyboardInterrupt:
            pass
        self.say("Fireside has stopped.")

    def prepare(self) -> None:
        try:
            preparation.migrate(self.say)
            preparation.collect_static_files(self.say)
            preparation.stock_today(self.say)
        except DatabaseFailure as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"cannot use the database: {cause}") from error
        except OSError as error:
            raise CommandError(f"cannot write to the data folder: {error}") from error
        connections.close_all()

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
