"""What the desk calls a puzzle, on its pages and in the history."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from hub import catalog
from hub.desk.review.models import Candidate
from hub.puzzles.models import Puzzle, Use


def track_of(puzzle: Puzzle) -> catalog.GameTrack | None:
    if slot := getattr(puzzle, "daily", None) or getattr(puzzle, "rejection", None):
        return catalog.daily_tracks().get(slot.track)
    tracks = catalog.race_tracks() if puzzle.use == Use.RACE else catalog.free_tracks()
    return catalog.with_level(tracks, puzzle.game, puzzle.level)


def day_of(puzzle: Puzzle) -> date | None:
    slot = getattr(puzzle, "daily", None) or getattr(puzzle, "rejection", None)
    return slot.date if slot else None


def name_of(puzzle: Puzzle) -> str:
    track, day = track_of(puzzle), day_of(puzzle)
    title = track.title if track else puzzle.game
    if puzzle.use == Use.DAILY and day:
        return _("%(track)s, %(day)s") % {"track": title, "day": date_format(day)}
    if puzzle.use == Use.RACE:
        return _("%(track)s, race board no. %(number)d") % {"track": title, "number": puzzle.pk}
    return _("%(track)s, free play no. %(number)d") % {"track": title, "number": puzzle.pk}


def name_of_candidate(candidate: Candidate) -> str:
    return _("Line %(line)d of %(file)s") % {"line": candidate.line, "file": candidate.file.name}


def about(name: str, refusal: object) -> str:
    """A refusal that says "this puzzle", for a notice that must say which."""
    return _("%(name)s: %(refusal)s") % {"name": name, "refusal": refusal}
