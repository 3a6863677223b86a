from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from hub import clock
from hub.accounts.guests import account_of
from hub.desk import health, queries
from hub.desk.actions import staff
from hub.desk.forms import AppointmentForm, DismissalForm
from hub.desk.paging import page_of
from hub.http import form_page, posted
from hub.operations.health import examine


@require_safe
def health_page(request: HttpRequest) -> HttpResponse:
    found = examine(clock.now())
    context = {
        "health": found,
        "troubles": list(health.troubles(found)),
        "sockets": sum(found.sockets.values()),
        "beat": health.ago(found.beat_ran_at, found.at),
        "worker": health.ago(found.worker_ran_at, found.at),
        "few_days": health.FEW_DAYS,
    }
    return render(request, "desk/health.html", context)


@require_safe
def history_page(request: HttpRequest) -> HttpResponse:
    page = page_of(request, queries.history())
    entries = [queries.Entry.of(logged) for logged in page]
    return render(request, "desk/history.html", {"page": page, "entries": entries})


@form_page
def staff_page(request: HttpRequest) -> HttpResponse:
    form = AppointmentForm(posted(request))
    if not form.is_valid():
        return render(request, "desk/staff.html", {"form": form, "staff": queries.staff_members()})
    account, roles, reason = (form.cleaned_data[name] for name in ("account", "roles", "reason"))
    staff.appoint(account_of(request), account, roles, reason)
    done = _("%(name)s is appointed as %(roles)s.")
    messages.success(request, done % {"name": account, "roles": ", ".join(roles)})
    return redirect("admin:staff")


@form_page
def dismissal_page(request: HttpRequest, player_id: int) -> HttpResponse:
    member = get_object_or_404(queries.staff_members(), pk=player_id)
    form = DismissalForm(member, posted(request))
    if not form.is_valid():
        return render(request, "desk/dismissal.html", {"form": form, "member": member})
    roles = form.cleaned_data["roles"]
    staff.dismiss(account_of(request), member, roles, form.cleaned_data["reason"])
    done = _("%(name)s is dismissed as %(roles)s.")
    messages.success(request, done % {"name": member, "roles": ", ".join(roles)})
    return redirect("admin:staff")
