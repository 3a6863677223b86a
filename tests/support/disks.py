"""A disk that a test can fill."""

import errno
import resource
import shutil
import subprocess
from contextlib import contextmanager


class SmallDisk:
    """Moves a site's data folder onto a tmpfs, before the site starts.

    Without the right to mount one, a limit on the size of the server's files stands in.
    """

    def __init__(self, site):
        self._site = site
        self._is_mounted = False

    def __enter__(self):
        folder = self._site.folder
        before = folder.rename(folder.with_name("before"))
        folder.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=32m,mode=700", "tmpfs", folder]
        if shutil.which("mount"):
            self._is_mounted = subprocess.run(mount, capture_output=True).returncode == 0
        shutil.copytree(before, folder, dirs_exist_ok=True)
        return self

    def __exit__(self, *_):
        if self._is_mounted:
            subprocess.run(["umount", "--lazy", self._site.folder], check=True)

    @contextmanager
    def full(self):
        with self._filled() if self._is_mounted else self._limited():
            yield

    @contextmanager
    def _filled(self):
        ballast = self._site.folder / "ballast"
        try:
            # SQLite would go on writing for a while in the room that its log has already.
            while self._site.sql("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
                pass
            with ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1024 * 1024))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        try:
            yield
        finally:
            ballast.unlink()

    @contextmanager
    def _limited(self):
        server = self._site.process.pid
        before = resource.prlimit(server, resource.RLIMIT_FSIZE)
        resource.prlimit(server, resource.RLIMIT_FSIZE, (1, before[1]))
        try:
            yield
        finally:
            resource.prlimit(server, resource.RLIMIT_FSIZE, before)
