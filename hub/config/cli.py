"""The `fireside` command: Django's management commands with Fireside's settings."""

import atexit
import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from hub.operations.logs import log_stray_output


def main() -> None:
    # Collecting among the modules' own objects took a fifth of every start, and of every exit.
    gc.set_threshold(20_000, 10, 50)
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hub.config.settings")
    try:
        # Django would swallow this error and fail later with a traceback.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"fireside: {error}")
    log_stray_output()
    try:
        execute_from_command_line(sys.argv)
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        cause = str(error).partition("\n")[0]
        first = "release" if settings.DATABASE_URL else "serve"
        sys.exit(
            f"fireside: cannot use the database {settings.DATABASES['default']['NAME']} ({cause}). "
            f"Are these the site's variables, and has `fireside {first}` set it up?"
        )
