from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFailure
from django.db import connection

from hub import clock
from hub.config import environment
from hub.operations.backups import restore
from hub.operations.backups.file import BackupError, Header, verify
from hub.operations.drafts import replacing
from hub.operations.logs import in_one_line
from hub.operations.models import SILENCE, MetricSample
from hub.server import cluster, startup
from hub.server.startup import lock_data_folder


class Command(BaseCommand):
    help = "Restore a file made by `backup`, from this or any earlier version and either database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        for flag, meaning in {
            "--replace": "delete whatever the database holds now",
            "--ignore-secret": "keep this installation's secret, which signs everyone out",
            "--show-secret": "only print the backup's secret, for FIRESIDE_SECRET_KEY",
            "--check": "only check that the file is whole",
        }.items():
            parser.add_argument(flag, action="store_true", help=meaning)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            header = verify(file)
            made = f"made by Fireside {header.fireside} at {header.made_at:%Y-%m-%d %H:%M} UTC"
            if options["show_secret"]:
                self.stdout.write(header.secret)
            elif options["check"]:
                self.stdout.write(f"{file} is whole. It was {made}.")
            else:
                rows = self.restore(file, header, options["replace"], options["ignore_secret"])
                self.stdout.write(f"Restored {rows:,} rows from the backup {made}.")
        except BackupError as error:
            raise CommandError(error) from error
        except (DatabaseFailure, OSError) as error:
            raise CommandError(f"nothing was restored: {cause_of(error)}") from error
        except KeyboardInterrupt:
            raise CommandError("stopped, so nothing was restored.") from None

    def restore(self, file: Path, header: Header, replace: bool, ignore_secret: bool) -> int:
        with lock_data_folder(), ExitStack() as afterwards:
            if connection.vendor == "postgresql":
                cluster.require_postgres()
                refuse_while_serving()
            if not replace and (tables := restore.tables_with_data()):
                raise CommandError(
                    f"the database {connection.settings_dict['NAME']} already holds data, such as "
                    f"in {tables[0]}. Add --replace to delete it all and restore in its place."
                )
            if header.secret != settings.SECRET_KEY and not ignore_secret:
                if environment.given_secret():
                    raise CommandError(
                        "FIRESIDE_SECRET_KEY is not the backup's secret, so everyone would be "
                        "signed out and guests would lose their history. Set it to what "
                        f"`fireside restore --show-secret {file}` prints, or add --ignore-secret."
                    )
                # Written now, while failing costs nothing, and put in place after the commit.
                draft = afterwards.enter_context(replacing(settings.FIRESIDE_DATA_DIR / "secret"))
                draft.write(header.secret.encode())
                draft.flush()
            rows = restore.restore(file, header)
            startup.forget_key()
            return rows


def refuse_while_serving() -> None:
    """The data folder's lock says nothing of a cluster's processes, but their reports do."""
    if (
        MetricSample._meta.db_table in connection.introspection.table_names()
        and MetricSample.objects.serving(clock.now()).exists()
    ):
        raise CommandError(
            f"the site was running on this database within the last {SILENCE.seconds} seconds. "
            "Stop its web processes, workers and beat first."
        )


def cause_of(error: Exception) -> str:
    cause = in_one_line(error)
    sqlite_name = getattr(error.__cause__, "sqlite_errorname", "")
    if sqlite_name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        # Not deleted, even with --replace: it may hold play that is newer than the backup.
        return (
            f"the database is damaged ({cause}). Move {connection.settings_dict['NAME']} "
            "elsewhere, with any -wal and -shm files beside it, and restore again."
        )
    return cause
