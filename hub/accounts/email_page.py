"""The page of an account's email addresses.

It stands in for allauth's, which asks for a password only five minutes after the last.
"""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from hub.accounts import addresses, outbox, rate_limits
from hub.accounts.allowances import RateLimited
from hub.accounts.forms import AddEmailForm, PasswordForm
from hub.accounts.guests import account_of
from hub.accounts.models import MailKind, Player
from hub.forms import form_page

ACTIONS = ("action_send", "action_primary", "action_remove")


@login_required
@never_cache
@form_page
def email_page(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    if account.email:  # `createsuperuser` stores it only on the account.
        main = EmailAddress.objects.get_or_create(user=account, email=account.email)[0]
        if not main.primary:
            main.set_as_primary()
    held = list(EmailAddress.objects.filter(user=account).order_by("email"))
    form = AddEmailForm(account, request.POST if "action_add" in request.POST else None)
    try:
        if form.is_valid():
            _add(request, account, form.cleaned_data["email"])
        elif request.method == "POST" and not form.is_bound:
            action = next((name for name in ACTIONS if name in request.POST), None)
            address = next((x for x in held if x.email == request.POST.get("email")), None)
            if action and address:
                return _act_after_password(request, account, action, address)
        else:
            unsent = account.outgoing_mail.filter(kind=MailKind.CONFIRM)
            mail_to = {mail.address: mail for mail in unsent}
            rows = [(address, mail_to.get(address.email)) for address in held]
            return render(request, "account/email.html", {"form": form, "addresses": rows})
    except RateLimited as error:
        messages.error(request, str(error))
    return redirect("account_email")


def _add(request: HttpRequest, account: Player, email: str) -> None:
    rate_limits.address_changes(account).spend()
    addresses.add(account, email)
    if settings.FIRESIDE_SENDS_EMAIL:
        _say_link_is_coming(request, email)


def _act_after_password(
    request: HttpRequest, account: Player, action: str, address: EmailAddress
) -> HttpResponse:
    if action == "action_primary" and not address.verified:
        messages.error(request, _("Confirm that address before making it your main one."))
        return redirect("account_email")
    form = PasswordForm(account, request.POST if "password" in request.POST else None)
    if not form.is_valid():
        context = {"form": form, "action": action, "email": address.email}
        return render(request, "account/email_password.html", context)
    rate_limits.address_changes(account).spend()
    if action == "action_remove":
        addresses.remove(address)
        gone = _("%(email)s is no longer on your account.")
        messages.success(request, gone % {"email": address.email})
    elif action == "action_primary":
        addresses.make_main(address)
        messages.success(request, _("%(email)s is now your main address.") % {"email": address})
    elif settings.FIRESIDE_SENDS_EMAIL and not address.verified:
        outbox.queue(MailKind.CONFIRM, address.email, account)
        _say_link_is_coming(request, address.email)
    return redirect("account_email")


def _say_link_is_coming(request: HttpRequest, email: str) -> None:
    coming = _("A link will be sent to %(email)s. Follow it to confirm the address.")
    messages.info(request, coming % {"email": email})
