"""Reads the files that editors have sent and proves their boards. Safe to run twice at once."""

import logging

import msgspec
from celery import shared_task
from django.db import transaction
from django.utils.translation import gettext as _

from hub import catalog
from hub.protocol import Proved, Reading, Text, Unfit, UnreadableFile
from hub.puzzles.generator import GenerationFailed, GeneratorProcess, generator_task
from hub.puzzles.models import StaffPreview
from hub.review.models import BoardFile, Candidate, Fitness
from hub.review.queries import describe_repeat

logger = logging.getLogger(__name__)

BOARDS_A_ROUND = 25


def work_through() -> None:
    """Take the newest file first, a round at a time, so that a huge one holds up no other."""
    files = BoardFile.objects.filter(game__in=catalog.games()).order_by("-pk")
    waiting = Candidate.objects.filter(fitness=Fitness.WAITING, file__game__in=catalog.games())
    waiting = waiting.select_related("file").order_by("-file", "pk")
    with GeneratorProcess() as generator:
        while True:
            if unread := files.filter(is_read=False).first():
                _read(unread, generator)
            elif candidates := list(waiting[:BOARDS_A_ROUND]):
                _store([(each, _prove(each, generator)) for each in candidates])
            else:
                return


def _read(file: BoardFile, generator: GeneratorProcess) -> None:
    readings: list[Reading] = []
    fault = ""
    try:
        readings = generator.read(file.rules, bytes(file.content))
    except UnreadableFile as error:
        fault = str(error)
    except GenerationFailed:
        logger.exception("Board file %d could not be read", file.pk)
        fault = _("the reader failed on it; the server’s log says how")
    candidates = [
        Candidate(file=file, line=each.line, board=each.board)
        if each.board
        else Candidate(file=file, line=each.line, fitness=Fitness.UNFIT, reason=str(each.fault))
        for each in readings
    ]
    with transaction.atomic():
        unread = BoardFile.objects.filter(pk=file.pk, is_read=False)
        if unread.update(is_read=True, content=b"", fault=fault):
            Candidate.objects.bulk_create(candidates, batch_size=1000)


def _prove(candidate: Candidate, generator: GeneratorProcess) -> Proved | Unfit:
    assert candidate.board
    try:
        return generator.prove(candidate.file.rules, candidate.board)
    except GenerationFailed:
        logger.exception("%s could not be proved", candidate)
        return Unfit(Text("The prover failed on it. The server’s log says how."))


@transaction.atomic
def _store(verdicts: list[tuple[Candidate, Proved | Unfit]]) -> None:
    for candidate, verdict in verdicts:
        row = Candidate.objects.filter(pk=candidate.pk, fitness=Fitness.WAITING)
        if isinstance(verdict, Unfit):
            row.update(fitness=Fitness.UNFIT, reason=str(verdict.reason), evidence=verdict.evidence)
            continue
        file, fingerprint = candidate.file, verdict.generated.fingerprint
        if file.sender_id:  # Even of a repeat: its sender has just learned that it is a Daily.
            StaffPreview.objects.note(file.sender_id, file.game, fingerprint)
        if reason := _repeat_within_file(candidate, fingerprint) or describe_repeat(
            file.game, fingerprint
        ):
            row.update(fitness=Fitness.UNFIT, reason=reason)
        else:
            row.update(
                fitness=Fitness.FIT,
                generated=msgspec.to_builtins(verdict.generated),
                fingerprint=fingerprint,
                level=verdict.level,
                blurb=verdict.blurb,
            )


def _repeat_within_file(candidate: Candidate, fingerprint: str) -> str:
    twins = candidate.file.candidates.filter(fingerprint=fingerprint).exclude(pk=candidate.pk)
    lines = list(twins.values_list("line", flat=True))
    return _("It repeats the board on line %(line)d.") % {"line": min(lines)} if lines else ""


@shared_task(name="hub.desk.review.tasks.prove_imports")  # A label of the metrics, so it stays.
@generator_task
def prove_imports() -> None:
    work_through()
