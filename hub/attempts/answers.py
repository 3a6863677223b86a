"""Who may see a puzzle's answer."""

import json
from datetime import datetime

from hub.attempts.models import Attempt, EntryKind, Mode
from hub.protocol import Json, Ranking


def may_see_answer(attempt: Attempt, now: datetime) -> bool:
    if attempt.is_open:
        return False
    if attempt.mode in (Mode.FREE, Mode.PRACTICE, Mode.PLAYTEST) or (
        attempt.closes_at and now >= attempt.closes_at
    ):
        return True
    # A solver already knows the one answer, but a scorer could pass on a better line than theirs.
    tracks = [track for track in attempt.puzzle.rules.tracks if track.level == attempt.puzzle.level]
    return attempt.is_won and any(track.ranking is Ranking.TIME for track in tracks)


def walkthrough(attempt: Attempt) -> list[Json]:
    dealt = attempt.log.filter(kind=EntryKind.DEAL).order_by("position")
    specs = [attempt.puzzle.spec, *map(json.loads, dealt.values_list("body", flat=True))]
    return [step for spec in specs for step in attempt.puzzle.rules.walkthrough(spec)]
