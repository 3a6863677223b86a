"""Writes a file whole or not at all, by way of a draft beside it.

A draft is locked while it is written. The system drops that lock however its process ends, so a
draft that can be locked has been abandoned, by a kill or a power cut, and may be deleted.
"""

import fcntl
import glob
import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SUFFIX = ".fireside.partial"


@contextmanager
def replacing(path: Path) -> Iterator[io.BufferedWriter]:
    """Give a private draft, which takes the place of `path` if all goes well."""
    delete_abandoned(path.parent)  # Whatever they were of, since backups' names may hold the date.
    _delete_unlocked(path.parent.glob(f".{glob.escape(path.name)}.*.partial"))
    descriptor, name = _locked_draft_of(path)
    with os.fdopen(descriptor, "wb") as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(descriptor)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)


def delete_abandoned(folder: Path) -> None:
    _delete_unlocked(folder.glob(f".*{SUFFIX}"))


def _delete_unlocked(drafts: Iterable[Path]) -> None:
    for draft in filter(Path.is_file, drafts):
        with suppress(OSError), draft.open("r+b") as opened:  # In use, gone, or not ours.
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()


def _locked_draft_of(path: Path) -> tuple[int, str]:
    while True:
        descriptor, name = tempfile.mkstemp(SUFFIX, f".{path.name}.", path.parent)
        with suppress(OSError):  # Where nothing can be locked, no draft is deleted either.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        if Path(name).exists():  # It looked abandoned until it was locked.
            return descriptor, name
        os.close(descriptor)
