"""Which secret an embedded site last ran with, kept beside its database.

A command that is not given the site's FIRESIDE_SECRET_KEY falls back on the `secret` file. A backup
made so would look whole, and sign everyone out on the day that it was needed.
"""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils.crypto import salted_hmac

from hub.operations.backups.file import replacing


def record() -> None:
    if not _path().exists() or _path().read_text() != _fingerprint():
        with replacing(_path()) as draft:
            draft.write(_fingerprint().encode())


def forget() -> None:
    _path().unlink(missing_ok=True)


def require_match() -> None:
    if _path().exists() and _path().read_text() != _fingerprint():
        raise CommandError(
            "the site last ran with another secret. Give this command the same FIRESIDE_SECRET_KEY "
            "as `fireside serve` or, if you have changed the secret, start the site with it first."
        )


def _path() -> Path:
    return Path(settings.FIRESIDE_DATA_DIR, "key-fingerprint")


def _fingerprint() -> str:
    return salted_hmac("fireside.key-fingerprint", "", algorithm="sha256").hexdigest()
