"""Puzzles made ahead of need for free play and races, so that nobody waits on a generator."""

import logging
import secrets
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import caches
from django.db import IntegrityError, transaction
from django.db.models import Count

from hub import catalog
from hub.live.background import wake_worker
from hub.puzzles.generator import GenerationFailed, GeneratorProcess
from hub.puzzles.models import Puzzle, StockedLevel, Use

logger = logging.getLogger(__name__)

DEPTH = 6
STAGE_DEPTH = 3
MOST_PER_RUN = 500


class Kind(NamedTuple):
    game: str
    level: str
    use: Use


def take(kind: Kind) -> Puzzle | None:
    """Hand out a puzzle that nobody has seen, or None if the pool has run dry."""
    transaction.on_commit(ask_for_refill)
    with transaction.atomic():
        stock = Puzzle.objects.select_for_update(skip_locked=True, no_key=True).order_by("pk")
        puzzle = stock.playable().filter(in_stock=True, **kind._asdict()).first()
        if puzzle:
            puzzle.in_stock = False
            puzzle.save(update_fields=["in_stock"])
    return puzzle


def keep_in_stock(game: str, level: str) -> None:
    """Add a later stage's level to those that the pool keeps filled."""
    if StockedLevel.objects.get_or_create(game=game, level=level)[1]:
        transaction.on_commit(ask_for_refill)


def ask_for_refill() -> None:
    """At most once a second, however many puzzles are taken."""
    if caches["momentary"].add("pool:refill", True, timeout=1):
        wake_worker("hub.puzzles.tasks.fill_pool")


def depths() -> dict[Kind, int]:
    """How many puzzles of each kind the pool should hold."""
    later_stages = StockedLevel.objects.filter(game__in=catalog.games()).values_list(
        "game", "level"
    )
    wanted = {Kind(game, level, Use.FREE): STAGE_DEPTH for game, level in later_stages}
    for use, tracks in [(Use.FREE, catalog.free_tracks()), (Use.RACE, catalog.race_tracks())]:
        wanted |= {Kind(each.game.slug, each.level, use): DEPTH for each in tracks.values()}
    return wanted


def stock() -> Counter[Kind]:
    in_stock = Puzzle.objects.playable().filter(in_stock=True)
    counts = in_stock.values_list(*Kind._fields).annotate(n=Count("pk"))
    return Counter({Kind(game, level, Use(use)): n for game, level, use, n in counts})


def fill() -> None:
    """Top the pool up, always serving the emptiest kind first."""
    broken: set[Kind] = set()
    with GeneratorProcess() as generator:
        for _ in range(MOST_PER_RUN):
            held = stock()
            short = [k for k, depth in depths().items() if held[k] < depth and k not in broken]
            if not short:
                break
            kind = min(short, key=held.__getitem__)
            try:
                _add(kind, generator)
            except GenerationFailed:
                logger.exception("The pool could not be filled with %s", kind)
                broken.add(kind)
    if broken:  # So that the metrics and the health page count it.
        raise GenerationFailed(f"{len(broken)} of the pool's levels could not be filled")


def _add(kind: Kind, generator: GeneratorProcess) -> None:
    puzzle = generator.make(catalog.games()[kind.game], kind.level, secrets.randbits(63), kind.use)
    puzzle.in_stock = True
    with suppress(IntegrityError), transaction.atomic():  # It repeats an earlier puzzle.
        puzzle.save()
