from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hub import clock
from hub.accounts.guests import account_of, current_guest
from hub.attempts.ending import end_closed_attempts
from hub.claims import actions, queries
from hub.forms import form_page


@login_required
@never_cache
@form_page
def claim_guest(request: HttpRequest) -> HttpResponse:
    account, guest = account_of(request), current_guest(request)
    going_to = get_next_redirect_url(request) or reverse("home")
    if guest is None or not queries.played(guest).exists():
        return redirect(going_to)  # It was answered in another tab, or before going back.
    match request.POST.get("answer"):
        case "yes":
            ticked = request.POST.getlist("daily")
            others = [each for each in queries.latest_dailies(guest) if str(each.pk) not in ticked]
            actions.claim(request, guest, account, but_for=others)
            some = _("What you ticked is now yours. The rest stays with this browser’s guest.")
            messages.success(request, some if others else _("What you played here is now yours."))
        case "no":
            actions.decline(request, guest)
            messages.info(request, _("The guest’s results stay here for when you sign out."))
        case _:
            end_closed_attempts(clock.now(), player=guest)
            context = {"history": queries.history_of(guest, account), "next": going_to}
            return render(request, "claims/question.html", context)
    return redirect(going_to)
