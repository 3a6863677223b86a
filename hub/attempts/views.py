from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import current_player
from hub.attempts import answers
from hub.attempts.models import Attempt


@require_safe
@never_cache
def walkthrough(request: HttpRequest, token: str) -> JsonResponse:
    attempt = get_object_or_404(Attempt, token=token, player=current_player(request))
    if not answers.may_see_answer(attempt, clock.now()):
        return JsonResponse({"error": _("This answer cannot be seen yet.")}, status=403)
    return JsonResponse({"steps": answers.walkthrough(attempt)})
