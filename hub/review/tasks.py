"""Reads files, proves their boards and deletes discarded ones. Safe to run twice at once."""

import logging
from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

import msgspec
from celery import shared_task
from django.db import transaction
from django.db.models import Min
from django.utils.translation import gettext as _

from hub import catalog
from hub.pacing import then_rest
from hub.protocol import Proved, Reading, Text, Unfit, UnreadableFile
from hub.puzzles.generator import GenerationFailed, GeneratorProcess, generator_task
from hub.puzzles.models import Puzzle, StaffPreview
from hub.review.actions import delete_some_unused
from hub.review.models import BoardFile, Candidate, Fitness
from hub.review.queries import describe_repeat

logger = logging.getLogger(__name__)

# Each is as many as fit in a transaction of a few hundredths of a second.
BOARDS_A_BATCH = 250
BOARDS_A_ROUND = 25


def work_through() -> None:
    """Take the newest file first, a round at a time, so that a huge one holds up no other."""
    files = BoardFile.objects.filter(game__in=catalog.games()).order_by("-pk")
    waiting = Candidate.objects.filter(fitness=Fitness.WAITING, file__game__in=catalog.games())
    waiting = waiting.select_related("file").order_by("-file", "pk")
    with GeneratorProcess() as generator:
        while True:
            if discarded := files.filter(is_being_discarded=True).first():
                with then_rest():
                    delete_some_unused(discarded)
            elif unread := files.filter(is_read=False).first():
                _read(unread, generator)
            elif candidates := list(waiting[:BOARDS_A_ROUND]):
                for file, boards in groupby(candidates, attrgetter("file")):
                    _store(file, {each: _prove(each, generator) for each in boards})
            else:
                return


def _read(file: BoardFile, generator: GeneratorProcess) -> None:
    """Store its boards, going on from wherever an earlier worker stopped."""
    readings: Iterator[Reading] = iter([])
    fault = ""
    try:
        readings = generator.read(file.rules, bytes(file.content))
    except UnreadableFile as error:
        fault = str(error)
    except GenerationFailed:
        logger.exception("Board file %d could not be read", file.pk)
        fault = _("the reader failed on it; the server’s log says how")
    unread = BoardFile.objects.filter(pk=file.pk, is_read=False)
    start = 0
    while batch := list(islice(readings, BOARDS_A_BATCH)):
        with then_rest(), transaction.atomic():
            if not unread.select_for_update(no_key=True).exists():
                return  # It has been discarded, or another worker has finished it.
            missing = batch[file.candidates.count() - start :]
            Candidate.objects.bulk_create(_candidate(file, each) for each in missing)
        start += len(batch)
    unread.update(is_read=True, content=b"", fault=fault)


def _candidate(file: BoardFile, reading: Reading) -> Candidate:
    if reading.board:
        return Candidate(file=file, line=reading.line, board=reading.board)
    return Candidate(file=file, line=reading.line, fitness=Fitness.UNFIT, reason=str(reading.fault))


def _prove(candidate: Candidate, generator: GeneratorProcess) -> Proved | Unfit:
    assert candidate.board
    try:
        return generator.prove(candidate.file.rules, candidate.board)
    except GenerationFailed:
        logger.exception("%s could not be proved", candidate)
        return Unfit(Text("The prover failed on it. The server’s log says how."))


def _store(file: BoardFile, verdicts: dict[Candidate, Proved | Unfit]) -> None:
    proved = {each.generated.fingerprint for each in verdicts.values() if isinstance(each, Proved)}
    with then_rest(), transaction.atomic():
        if file.sender_id:  # Even of a repeat: its sender has just learned that it is a Daily.
            StaffPreview.objects.note(file.sender_id, file.game, *proved)
        twins = file.candidates.filter(fingerprint__in=proved)
        first_lines = dict(twins.values_list("fingerprint").annotate(Min("line")))
        stored = Puzzle.objects.filter(game=file.game, fingerprint__in=proved)
        known = set(stored.values_list("fingerprint", flat=True))
        for candidate, verdict in verdicts.items():
            row = Candidate.objects.filter(pk=candidate.pk, fitness=Fitness.WAITING)
            if isinstance(verdict, Unfit):
                reason = str(verdict.reason)
                row.update(fitness=Fitness.UNFIT, reason=reason, evidence=verdict.evidence)
            elif (fingerprint := verdict.generated.fingerprint) in first_lines:
                line = {"line": first_lines[fingerprint]}
                reason = _("It repeats the board on line %(line)d.") % line
                row.update(fitness=Fitness.UNFIT, reason=reason)
            elif fingerprint in known:
                row.update(fitness=Fitness.UNFIT, reason=describe_repeat(file.game, fingerprint))
            else:
                first_lines[fingerprint] = candidate.line
                row.update(
                    fitness=Fitness.FIT,
                    generated=msgspec.to_builtins(verdict.generated),
                    fingerprint=fingerprint,
                    level=verdict.level,
                    blurb=verdict.blurb,
                )


@shared_task(name="hub.desk.review.tasks.prove_imports")  # A label of the metrics, so it stays.
@generator_task
def prove_imports() -> None:
    work_through()
