from typing import Any

from allauth.account import views as allauth
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from hub.accounts.guests import current_player
from hub.accounts.preferences import BadPreferences, update_preferences


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Two people, or one double tap, asked for the name at the same moment.
            form.add_error("username", _("Someone has just taken that name."))
            return self.form_invalid(form)


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return JsonResponse({"error": _("Start a puzzle or sign in first.")}, status=403)
    try:
        update_preferences(player, request.body)
    except BadPreferences as error:
        return JsonResponse({"error": str(error)}, status=400)
    return HttpResponse(status=204)
