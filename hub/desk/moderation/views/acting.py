"""What the pages that do something have in common."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from hub.accounts.guests import account_of
from hub.desk.actions.moderation import Refused
from hub.desk.forms import ReasonForm
from hub.http import posted


def carried_out(request: HttpRequest, form: ReasonForm, action: Callable[..., None]) -> bool:
    """Call `action` with the moderator and the form's fields, or leave on the form why not."""
    if not form.is_valid():
        return False
    try:
        action(account_of(request), **form.cleaned_data)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    return True


def confirm(
    request: HttpRequest,
    action: Callable[..., None],
    template: str,
    context: dict[str, Any],
    *,
    done: str | Callable[[dict[str, Any]], str],
    back: str,
    form: ReasonForm | None = None,
) -> HttpResponse:
    """Say what `action` will do and ask why. Once it is done, go `back`.

    `done` is the notice, or makes it from the form's fields. It names what was acted on.
    """
    form = form or ReasonForm(posted(request))
    if not carried_out(request, form, action):
        return render(request, template, context | {"form": form, "back": back})
    messages.success(request, done(form.cleaned_data) if callable(done) else done)
    return redirect(back)
