"""An app that makes test sites share their puzzles, since generating was most of what they did.

A site's nth puzzle of a level is the one from seed n. The first site to want it has its real
generator make it, and the rest read it from a file, for as long as the game's code is the same.
"""

import itertools
import pickle
import tempfile
from collections import defaultdict
from functools import cache, partial
from pathlib import Path

from django.apps import AppConfig

from tests.support.kept import KEPT, digest


class ReusedPuzzles(AppConfig):
    name = "tests.support"

    def ready(self):
        from hub.puzzles import child
        from hub.puzzles.generator import GeneratorProcess, GeneratorStopped
        from hub.puzzles.models import Puzzle

        seeds = defaultdict(itertools.count)

        def make(generator, game, level, _seed, use):
            while not generator._closing:
                seed = next(seeds[game.slug, level])
                generate = partial(generator._call, child.generate, game, level, seed)
                made = kept_puzzle(game, level, seed, generate)
                # An earlier run of this site, or another of its processes, may have had it.
                if not Puzzle.objects.filter(game=game.slug, fingerprint=made.fingerprint).exists():
                    return Puzzle.of(game, level, use, made)
            raise GeneratorStopped

        GeneratorProcess.make = make


def kept_puzzle(game, level, seed, generate):
    from hub.catalog import module_of

    path = _folder_of(module_of(game).removesuffix(".game")) / f"{level} {seed}"
    if not path.exists():
        _save(path, generate())
    return pickle.loads(path.read_bytes())


@cache
def _folder_of(package):
    rules = digest("**/*.py", packages=[package.replace(".", "/")])
    hub = digest("protocol.py", "puzzles/child.py", packages=["hub"])
    folder = KEPT / "puzzles" / f"{package}-{rules}-{hub}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _save(path, made):
    """Whole or not at all. There is no lock, since a test may freeze the process that holds it."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        pickle.dump(made, draft)
    Path(draft.name).replace(path)
