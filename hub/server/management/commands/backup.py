import signal
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFailure
from django.db import connection

from hub.operations.backups.file import BackupError
from hub.operations.backups.save import back_up
from hub.operations.logs import in_one_line
from hub.server import cluster, startup


class Command(BaseCommand):
    help = "Save the whole site, with its secret, to one private file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as fireside.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the draft is deleted.
        try:
            if connection.vendor == "postgresql":
                cluster.connect_to_postgres().close()  # Says why, if it cannot.
            else:
                startup.require_same_key()
            rows = back_up(file.resolve())
        except BackupError as error:
            raise CommandError(error) from error
        except DatabaseFailure as error:
            raise CommandError(f"cannot read the database: {in_one_line(error)}") from error
        except OSError as error:
            raise CommandError(f"cannot write {file} ({error.strerror}).") from error
        except KeyboardInterrupt:
            raise CommandError(f"stopped, so {file} was not written.") from None
        if options["verbosity"]:
            self.stdout.write(
                f"Saved {rows:,} rows from the database {connection.settings_dict['NAME']} "
                f"to {file}. It holds secrets: keep it private."
            )
