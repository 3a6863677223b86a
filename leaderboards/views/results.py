"""The result cards, which a play page fetches when its attempt ends.

A POST also announces any new badges on the card, which it does only once.
"""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.attempts.queries import may_see_answer
from hub.dailies.models import Daily
from hub.freeplay.queries import track_of, wins_on
from hub.http import public_url
from hub.template_filters import with_away
from leaderboards.badges import take_news
from leaderboards.models import BestRun
from leaderboards.queries.players import History, history_of
from leaderboards.queries.ranks import Listing, rank_of
from leaderboards.queries.results import ended_attempts, next_unplayed, standing_on

card_methods = require_http_methods(["GET", "HEAD", "POST"])


@card_methods
@never_cache
def daily_result(request: HttpRequest, token: str) -> HttpResponse:
    attempt, now = _own_ended_attempt(request, token, Mode.DAILY), clock.now()
    daily = attempt.puzzle.daily
    history = history_of(attempt.player, now)
    streak = history.streak_after(daily.track, daily.date)
    context = {
        "daily": daily,
        "standing": standing_on(daily, attempt),
        "share_text": share_text(request, daily, attempt, streak),
        "is_today": daily.date == now.date(),
        "is_closed": now >= daily.closes_at,
        "may_see_answer": may_see_answer(attempt, now),
        "streak": streak,
        "next": next_unplayed(attempt.player, now.date()),
    }
    return _card(request, "leaderboards/daily_result.html", attempt, context, history)


@card_methods
@never_cache
def free_result(request: HttpRequest, token: str) -> HttpResponse:
    attempt = _own_ended_attempt(request, token, Mode.FREE)
    track = track_of(attempt.puzzle)
    if track is None:
        raise Http404
    best_run = BestRun.objects.filter(track=track.key, player=attempt.player).first()
    context = {
        "track": track,
        "wins": wins_on(attempt.player, track),
        "best_run": best_run,
        "rank": best_run and rank_of(Listing.of_runs(track.key), best_run.sort_key),
    }
    return _card(request, "leaderboards/free_result.html", attempt, context)


@card_methods
@never_cache
def practice_result(request: HttpRequest, token: str) -> HttpResponse:
    attempt = _own_ended_attempt(request, token, Mode.PRACTICE)
    context = {"daily": attempt.puzzle.daily}
    return _card(request, "leaderboards/practice_result.html", attempt, context)


def _own_ended_attempt(request: HttpRequest, token: str, mode: Mode) -> Attempt:
    player = current_player(request)
    if player is None or not (found := ended_attempts(token, player.pk, mode.value)):
        raise Http404
    found[0].player = player
    return found[0]


def _card(
    request: HttpRequest,
    template: str,
    attempt: Attempt,
    context: dict[str, Any],
    history: History | None = None,
) -> HttpResponse:
    awards = take_news(attempt.player, clock.now(), history) if request.method == "POST" else []
    return render(request, template, {**context, "attempt": attempt, "awards": awards})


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
