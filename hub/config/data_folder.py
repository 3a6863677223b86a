"""The folder that holds an installation's secret, database and collected static files."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE = "fireside.sqlite3"
PRIVATE = (f"{DATABASE}*", "secret", "key-fingerprint", "backups", "backups/*")


def open_data_folder(path: Path) -> Path:
    """Create the folder, private to its owner, and check that it can be written."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot write to the data folder {path} ({error.strerror}). "
            "Set FIRESIDE_DATA_DIR to a folder of your own."
        ) from error
    # The folder itself may be shared with other things, so its own mode is left as it was found.
    for pattern in PRIVATE:
        for each in path.glob(pattern):
            _make_private(each)
    return path


def open_database(folder: Path) -> Path:
    """SQLite would make the file readable by all. It gives its log the same mode as the file."""
    path = folder / DATABASE
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path


def _make_private(path: Path) -> None:
    try:
        found = path.stat()
        # Only root could change another user's file, such as a secret that is mounted here.
        if found.st_mode & 0o077 and found.st_uid == os.geteuid():
            path.chmod(stat.S_IMODE(found.st_mode) & 0o700)
    except FileNotFoundError:
        pass  # SQLite's log comes and goes.
    except OSError as error:
        raise ImproperlyConfigured(
            f"other users can read {path}, and that cannot be changed ({error.strerror})."
        ) from error


def read_secret(folder: Path) -> str:
    """Return the installation's secret, generating it on first use."""
    path = folder / "secret"
    try:
        if not path.exists():
            _write_secret(path)
        secret = path.read_text().strip()
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"cannot read or create {path} ({error}).") from error
    if not secret:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new one.")
    return secret


def _write_secret(path: Path) -> None:
    # Linking a finished draft into place lets two first starts agree on one secret.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
