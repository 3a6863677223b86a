from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hub import clock
from hub.accounts.guests import current_player, ensure_player
from hub.accounts.rate_limits import RateLimited, new_rooms
from hub.challenges import actions, queries
from hub.challenges.queries import Challenge
from hub.http import Priority, priority, public_url
from hub.live.messages import Refusal
from hub.races.actions.seats import clean_name
from hub.races.invitation import is_loopback
from hub.races.queries import usual_name


@require_safe
@never_cache
def challenge_page(request: HttpRequest, run_id: int, key: str) -> HttpResponse:
    challenge = queries.find(run_id, key, clock.now())
    return _page(request, challenge) if challenge else _gone(request)


@priority(Priority.HIGH)
@require_POST
def accept(request: HttpRequest, run_id: int, key: str) -> HttpResponse:
    challenge = queries.find(run_id, key, clock.now())
    if challenge is None:
        return _gone(request)
    try:
        name = clean_name(request.POST.get("name", ""))
        new_rooms(request).spend()
        return redirect(actions.accept(challenge, ensure_player(request), name, clock.now()))
    except Refusal as error:
        return _page(request, challenge, str(error), 400)
    except RateLimited as error:
        return _page(request, challenge, str(error), 429)


def _page(
    request: HttpRequest, challenge: Challenge, problem: str = "", status: int = 200
) -> HttpResponse:
    player, now, answers = current_player(request), clock.now(), queries.answers_to(challenge)
    link = public_url(request, challenge.url)
    context = {
        "challenge": challenge,
        "challenger": challenge.name,
        "link": link,
        "is_loopback": is_loopback(link),
        "answers": answers,
        "problem": problem,
        "name": request.POST.get("name", usual_name(player)),
    }
    if player:
        context |= {
            "is_own": player == challenge.run.player,
            "own_answer": next((x for x in answers if x.lane.seat.player_id == player.pk), None),
            "going": queries.race_going(player, challenge, now),
            "knows_board": queries.knows_board(player, challenge, now),
        }
    return render(request, "challenges/challenge.html", context, status=status)


def _gone(request: HttpRequest) -> HttpResponse:
    return render(request, "challenges/gone.html", status=404)
