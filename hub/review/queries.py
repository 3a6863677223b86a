"""What a puzzle is called, an import's boards, and a player's download."""

from datetime import date
from typing import Any

from django.db.models import Count, F, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub import catalog
from hub.accounts.models import Player
from hub.puzzles.models import Puzzle, Use
from hub.review.models import BoardFile, Candidate, Fitness


def track_of(puzzle: Puzzle) -> catalog.GameTrack | None:
    if slot := getattr(puzzle, "daily", None) or getattr(puzzle, "rejection", None):
        return catalog.daily_tracks().get(slot.track)
    tracks = catalog.race_tracks() if puzzle.use == Use.RACE else catalog.free_tracks()
    return catalog.with_level(tracks, puzzle.game, puzzle.level)


def day_of(puzzle: Puzzle) -> date | None:
    slot = getattr(puzzle, "daily", None) or getattr(puzzle, "rejection", None)
    return slot.date if slot else None


def puzzle_name(puzzle: Puzzle) -> str:
    track, day = track_of(puzzle), day_of(puzzle)
    title = track.title if track else puzzle.game
    if puzzle.use == Use.DAILY and day:
        return _("%(track)s, %(day)s") % {"track": title, "day": date_format(day)}
    if puzzle.use == Use.RACE:
        return _("%(track)s, race board no. %(number)d") % {"track": title, "number": puzzle.pk}
    return _("%(track)s, free play no. %(number)d") % {"track": title, "number": puzzle.pk}


def candidate_name(candidate: Candidate) -> str:
    return _("Line %(line)d of %(file)s") % {"line": candidate.line, "file": candidate.file.name}


def about(name: str, refusal: object) -> str:
    """A refusal that says "this puzzle", for a notice that must say which."""
    return _("%(name)s: %(refusal)s") % {"name": name, "refusal": refusal}


def describe_repeat(game: str, fingerprint: str) -> str:
    """Say which stored puzzle has this fingerprint, if any has."""
    earlier = Puzzle.objects.filter(game=game, fingerprint=fingerprint).first()
    if earlier is None:
        return ""
    if earlier.is_rejected:
        why = _("It repeats an earlier board, which was rejected: %(puzzle)s.")
        return why % {"puzzle": puzzle_name(earlier)}
    if earlier.use == Use.RACE:
        return _("It repeats an earlier board, made for a race.")
    return _("It repeats an earlier board: %(puzzle)s.") % {"puzzle": puzzle_name(earlier)}


def export_reports(player: Player) -> dict[str, Any]:
    reports = player.reports.order_by("pk").values(
        "sent_at",
        "topic",
        "text",
        "is_mid_solve",
        game=F("puzzle__game"),
        daily=F("puzzle__daily__date"),
    )
    return {
        "reports": list(reports),
        "puzzles_previewed": list(player.previews.order_by("pk").values("game", "seen_at")),
        "board_files": list(player.board_files.order_by("pk").values("name", "credit", "sent_at")),
    }


def count_by_fitness(file: BoardFile) -> dict[str, int]:
    return dict(_undiscarded(file).values_list("fitness").annotate(Count("pk")))


def candidates_of(file: BoardFile, fitness: str | None) -> QuerySet[Candidate]:
    """Those of one fitness, if it is a known one, or else all."""
    boards = _undiscarded(file).select_related("puzzle__daily", "puzzle__rejection").order_by("pk")
    return boards.filter(fitness=fitness) if fitness in Fitness.values else boards


def _undiscarded(file: BoardFile) -> QuerySet[Candidate]:
    boards = file.candidates.all()
    return boards.filter(fitness=Fitness.USED) if file.is_being_discarded else boards
