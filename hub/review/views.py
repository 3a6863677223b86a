"""Takes the report that a player sends from the play screen."""

from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from hub.accounts import rate_limits
from hub.accounts.guests import current_player
from hub.accounts.rate_limits import RateLimited
from hub.attempts.models import Attempt
from hub.attempts.modes import Mode
from hub.review import actions
from hub.review.models import Topic


class LinesField(forms.CharField):
    """A browser counts a line break as one character against `maxlength`, but sends two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    topic = forms.ChoiceField(
        choices=Topic.choices,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Choose what it is about.")
        ),
    )
    text = LinesField(max_length=500, required=False)


@require_POST
def report(request: HttpRequest, token: str) -> JsonResponse:
    played = Attempt.objects.exclude(mode=Mode.PLAYTEST)
    attempt = get_object_or_404(played, token=token, player=current_player(request))
    if attempt.is_open and not attempt.has_begun:
        return JsonResponse({"error": _("You have not seen this puzzle yet.")}, status=409)
    form = ReportForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": next(iter(form.errors.values()))[0]}, status=400)
    try:
        actions.send_report(attempt, rate_limit=rate_limits.reports(request), **form.cleaned_data)
    except RateLimited as error:
        return JsonResponse({"error": str(error)}, status=429)
    return JsonResponse({"thanks": _("Thank you. The editors have your report.")})
