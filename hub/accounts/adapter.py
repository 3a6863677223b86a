import logging
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from hub.accounts.bans import why_shut_out
from hub.accounts.invitations import held_invitation
from hub.accounts.models import BarredName, Player
from hub.accounts.names import fault_in, name_key, normalized
from hub.accounts.passwords import try_password
from hub.accounts.rate_limits import guesses_at
from hub.addresses import public_url

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not settings.FIRESIDE_INVITE_ONLY or held_invitation(request).exists()

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        check = partial(super().authenticate, request, **credentials)
        return try_password(request, credentials.get("username", ""), check)

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        if why := why_shut_out(credentials.get("username", ""), credentials.get("password", "")):
            raise ValidationError(why, code="shut_out")

    def is_safe_url(self, url: str) -> bool:
        try:
            # Django's `redirect` would take a bare word for the name of a route.
            return "/" in url and bool(super().is_safe_url(url))
        except ValueError:
            return False

    def set_password(self, user: Player, password: str) -> None:
        super().set_password(user, password)
        guesses_at(user.name_key).renew()

    def get_reset_password_from_key_url(self, key: str) -> str:
        # allauth would take the host and port from the request, which a stranger may have sent.
        return public_url(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        url = super().get_email_confirmation_url(request, emailconfirmation)
        return public_url(request, urlsplit(url).path)

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        claims_mail = "email_confirmation_sent" in str(args[:1])
        if settings.FIRESIDE_SENDS_EMAIL or not claims_mail:
            super().add_message(request, level, *args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent: %s", error)
            problem = _(
                "This site’s mail server did not answer. Try again, or ask the site’s owner."
            )
            messages.error(self.request, problem)
            raise ImmediateHttpResponse(redirect(self.request.path)) from error

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = normalized("NFKC", username)
        if fault := fault_in(username):
            raise ValidationError(fault)
        if name_key(username) == name_key(str(Player(is_guest=True))):
            raise self.validation_error("username_taken")
        if not username.strip("."):  # A browser would resolve it out of their profile's address.
            raise ValidationError(_("A name needs more than dots."))
        username = super().clean_username(username, shallow=True)
        if not shallow and Player.objects.filter(name_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        if not shallow and BarredName.objects.filter(pk=name_key(username)).exists():
            raise ValidationError(_("A moderator has barred that name. Choose another."))
        return username
