"""What a player pastes into a chat. It tells how far they got, and nothing of the board."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from hub.attempts.models import Attempt
from hub.template_filters import with_away
from leaderboards.queries.results import Standing

# Emoji from edge to edge, since chats set spaces at different widths.
COLD = ("⬛⬛⬛⬛🌙", "⬛⬛💨⬛⬛")
KINDLED = ("⬛⬛⬛⬛🌙", "⬛⬛🔥⬛⬛")
BURNING = ("⬛⬛⬛⬛🌙", "⬛🔥🔥🔥⬛")
BLAZING = ("⬛⬛🔥⬛🌙", "⬛🔥🔥🔥⬛")
SPARKING = ("⬛✨🔥✨🌙", "⬛🔥🔥🔥⬛")
CAMP = "⛺🪵🪵🪵🌲"


def share_text(
    name: str, attempt: Attempt, standing: Standing | None, streak: int, link: str
) -> str:
    track, notes, is_among_best = attempt.puzzle.daily.game_track, [], False
    if not track.by_time:
        result = _("Scored %(score)s") % {"score": _grouped(attempt.score)}
    elif attempt.is_won:
        time = with_away(attempt.elapsed_ms, attempt.counted_away_ms)
        result = _("Solved in %(time)s") % {"time": time}
    else:
        result = _("Missed")
    if track.time_limit and not attempt.limit_ms:
        result += " · " + _("relaxed")
    if standing and attempt.is_in_ranks:
        # A guest is not on the board, so is one more than it counts.
        total = standing.total + (not standing.score.listed)
        place = {"place": ordinal(standing.rank), "total": _grouped(total)}
        notes.append(_("%(place)s of %(total)s") % place)
        is_among_best = standing.rank <= total // 10
    if attempt.is_won and streak:
        notes.append(_("streak %(days)d") % {"days": streak})
    lines = [name, *_fire(attempt, is_among_best), CAMP, result, " · ".join(notes), link]
    return "\n".join(filter(None, lines))


def _fire(attempt: Attempt, is_among_best: bool) -> tuple[str, str]:
    if attempt.is_won:
        return SPARKING if is_among_best else BLAZING
    if not attempt.progress:
        return COLD
    return BURNING if 2 * attempt.progress >= attempt.goal else KINDLED


def _grouped(number: int) -> str:
    return number_format(number, force_grouping=True)
