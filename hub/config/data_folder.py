"""The folder that holds an installation's secret, database and collected static files."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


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
    return path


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
