"""The pages on which a player looks after their own account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hub.accounts import personal_data
from hub.accounts.forms import DeleteForm, RenameForm
from hub.accounts.guests import account_of, current_player
from hub.accounts.session_watcher import announce_ended_sessions
from hub.forms import form_page, posted


@login_required
@never_cache
@form_page
def settings_page(request: HttpRequest) -> HttpResponse:
    player = account_of(request)
    form = RenameForm(player, posted(request), initial={"username": player.username})
    if form.is_valid():
        player.username = form.cleaned_data["username"]
        try:
            with transaction.atomic():
                player.save(update_fields=["username"])
        except IntegrityError:
            player.refresh_from_db()
            form.add_error("username", _("Someone has just taken that name."))
        else:
            messages.success(request, _("Your name is now %(name)s.") % {"name": player})
            return redirect("account_settings")
    return render(request, "accounts/settings.html", {"form": form})


@login_required
@never_cache
@form_page
def delete_account(request: HttpRequest) -> HttpResponse:
    player = account_of(request)
    form = DeleteForm(player, posted(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    personal_data.delete(player)
    logout(request)
    announce_ended_sessions()
    messages.success(request, _("Your account and all its results have been deleted."))
    return redirect("home")


@require_safe
@never_cache
def download_data(request: HttpRequest) -> JsonResponse:
    player = current_player(request)
    if player is None:
        raise Http404
    return JsonResponse(
        personal_data.export(player),
        headers={"Content-Disposition": 'attachment; filename="fireside.json"'},
    )
