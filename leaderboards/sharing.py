"""A result in a few lines that give nothing of the puzzle away."""

from django.http import HttpRequest
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from hub import clock
from hub.addresses import public_url
from hub.attempts.models import Attempt
from hub.dailies.models import Daily
from hub.protocol import Ranking
from hub.template_filters import with_away


def share_text(request: HttpRequest, daily: Daily, attempt: Attempt, streak: int) -> str:
    track = daily.game_track
    if track.track.ranking is Ranking.SCORE:
        result = _("Scored %(score)s") % {
            "score": number_format(attempt.score, force_grouping=True)
        }
    elif attempt.is_won:
        time = with_away(attempt.elapsed_ms, attempt.counted_away_ms)
        result = _("Solved in %(time)s") % {"time": time}
    else:
        result = _("Missed")
    notes = [_("relaxed")] if track.track.time_limit and not attempt.limit_ms else []
    if attempt.is_won and streak > 1:
        notes.append(_("streak %(days)d") % {"days": streak})
    path = daily.latest_url if daily.date == clock.today() else daily.get_absolute_url()
    return "\n".join(
        [
            f"{track.title}, {date_format(daily.date)}",
            "▰" * attempt.progress + "▱" * (attempt.goal - attempt.progress),
            " · ".join([result, *notes]),
            public_url(request, path),
        ]
    )
