"""The result cards, which a play page fetches when its attempt ends."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt, Outcome
from hub.attempts.modes import Mode
from hub.attempts.queries import may_see_answer
from hub.dailies.models import Daily
from hub.dailies.queries import overview
from hub.dailies.streaks import streak_after
from hub.freeplay.queries import track_of, wins_on
from hub.http import public_url
from hub.template_filters import with_away
from leaderboards.queries.boards import best_runs_board
from leaderboards.queries.ranks import distribution, entry_of, rank_of


@require_safe
@never_cache
def daily_result(request: HttpRequest, token: str) -> HttpResponse:
    attempt, now = _own_ended_attempt(request, token, Mode.DAILY), clock.now()
    daily = attempt.puzzle.daily
    score = daily.scores.filter(attempt=attempt).first()
    standing = overview(attempt.player, now)
    streak = streak_after(attempt.player, daily.track, daily.date, now)
    context = {
        "attempt": attempt,
        "daily": daily,
        "distribution": score and distribution(daily, score),
        "share_text": share_text(request, daily, attempt, streak),
        "is_today": daily.date == now.date(),
        "is_closed": now >= daily.closes_at,
        "may_see_answer": may_see_answer(attempt, now),
        "score": score,
        "rank": score and rank_of(score, daily.scores.all()),
        "listed": daily.scores.filter(listed=True).count(),
        "streak": streak,
        "next": standing.next_unplayed,
    }
    return render(request, "leaderboards/daily_result.html", context)


@require_safe
@never_cache
def free_result(request: HttpRequest, token: str) -> HttpResponse:
    attempt = _own_ended_attempt(request, token, Mode.FREE)
    track = track_of(attempt.puzzle)
    if track is None:
        raise Http404
    board = best_runs_board(track).entries
    best_run = entry_of(attempt.player, board)
    context = {
        "attempt": attempt,
        "track": track,
        "wins": wins_on(attempt.player, track),
        "best_run": best_run,
        "rank": best_run and rank_of(best_run, board),
    }
    return render(request, "leaderboards/free_result.html", context)


@require_safe
@never_cache
def practice_result(request: HttpRequest, token: str) -> HttpResponse:
    attempt = _own_ended_attempt(request, token, Mode.PRACTICE)
    context = {"attempt": attempt, "daily": attempt.puzzle.daily}
    return render(request, "leaderboards/practice_result.html", context)


def _own_ended_attempt(request: HttpRequest, token: str, mode: Mode) -> Attempt:
    ended = Attempt.objects.exclude(outcome=Outcome.OPEN).select_related("puzzle", "player")
    return get_object_or_404(ended, token=token, player=current_player(request), mode=mode)


def share_text(request: HttpRequest, daily: Daily, attempt: Attempt, streak: int) -> str:
    track = daily.game_track
    if not track.by_time:
        result = _("Scored %(score)s") % {
            "score": number_format(attempt.score, force_grouping=True)
        }
    elif attempt.is_won:
        time = with_away(attempt.elapsed_ms, attempt.counted_away_ms)
        result = _("Solved in %(time)s") % {"time": time}
    else:
        result = _("Missed")
    notes = [_("relaxed")] if track.time_limit and not attempt.limit_ms else []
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
