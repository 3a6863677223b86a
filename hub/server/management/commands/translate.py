import shutil
from collections.abc import Iterator
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

from hub.config.environment import UnknownLanguage, language_code

NOT_SOURCE = shutil.ignore_patterns("__pycache__", "locale", "migrations")


class Extraction(makemessages.Command):
    """Also finds the words that games mark with `hub.protocol.Text` and `Plural`."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Text",
        "--keyword=Plural:1,2",
    ]


class Command(BaseCommand):
    help = "Write or update a language's catalogues, and compile what is translated in them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("language", help="a code such as de or pt-br")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        try:
            locale = to_locale(language_code(language))
            self.update_catalogues(locale)
        except UnknownLanguage as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"cannot write the catalogues: {error}") from error
        for path in sorted(settings.FIRESIDE_LOCALE_DIR.glob(f"{locale}/LC_MESSAGES/*.po")):
            self.stdout.write(str(path))

    def update_catalogues(self, locale: str) -> None:
        # Django reads the current folder and leaves drafts in it, so it gets a copy of the source.
        with TemporaryDirectory() as copy, chdir(copy):
            for package, folder in source_folders():
                shutil.copytree(folder, package, ignore=NOT_SOURCE)
            for domain in ("django", "djangojs"):
                call_command(Extraction(), locale=[locale], domain=domain, verbosity=0)
            call_command("compilemessages", locale=[locale], stdout=self.stdout, stderr=self.stderr)


def source_folders() -> Iterator[tuple[str, Path]]:
    for package in ("hub", "leaderboards", *settings.FIRESIDE_GAMES):
        yield package, Path(import_module(package).__path__[0])
