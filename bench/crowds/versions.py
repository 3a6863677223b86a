"""The two versions that a run compares, both served by this Python and its packages."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

RELEASE = "d0051d0"
ROOT = Path(__file__).parents[2]


class Version(NamedTuple):
    name: str
    source: Path

    @property
    def is_release(self) -> bool:
        return self.name == RELEASE


CURRENT = Version("now", ROOT)


@contextmanager
def release() -> Iterator[Version]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
        yield Version(RELEASE, Path(folder))
