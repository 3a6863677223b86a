"""Where the tests keep what is slow to make, from one run to the next. It is safe to delete."""

import hashlib
from pathlib import Path

ROOT = Path(__file__).parents[2]
KEPT = ROOT / ".venv/test-cache"
PACKAGES = ["hub", "leaderboards", "campfires", "emberfall"]


def digest(*patterns, packages=PACKAGES):
    """Of the pinned dependencies, and of the files that match within these packages."""
    found = {path for x in packages for pattern in patterns for path in (ROOT / x).glob(pattern)}
    total = hashlib.sha256()
    for path in filter(Path.is_file, [ROOT / "constraints.txt", *sorted(found)]):
        total.update(bytes(path) + path.read_bytes())
    return total.hexdigest()[:16]
