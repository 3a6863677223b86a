from collections.abc import Mapping
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from hub.accounts.models import Player
from hub.accounts.names import name_key

PASSWORD_RULE = _("At least 8 characters, and not a common one.")
NEW_PASSWORD = {"password1": _("New password"), "password2": _("New password, again")}


class Reworded(forms.Form):
    """Puts this site's words on one of allauth's forms."""

    labels: Mapping[str, StrOrPromise] = {}
    help_texts: Mapping[str, StrOrPromise] = {"password1": PASSWORD_RULE}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)  # They only repeat the labels.
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)


class SignupForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]
    help_texts = {"username": _("Shown on leaderboards. No spaces."), "password1": PASSWORD_RULE}


class LoginForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(Reworded, allauth.ReauthenticateForm):  # type: ignore[misc]
    pass


class AddEmailForm(Reworded, allauth.AddEmailForm):  # type: ignore[misc]
    labels = {"email": _("New address")}


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    labels = {"email": _("Email address")}


class ResetPasswordKeyForm(Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    labels = NEW_PASSWORD


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {"oldpassword": _("Current password"), **NEW_PASSWORD}

    def clean_oldpassword(self) -> None:
        """allauth's own check would not count a wrong one."""
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["oldpassword"]):
            raise get_adapter().validation_error("enter_current_password")


class OwnAccountForm(forms.Form):
    def __init__(self, player: Player, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.player = player


class RenameForm(OwnAccountForm):
    username = forms.CharField(label=_("Username"))

    def clean_username(self) -> str:
        wanted = self.cleaned_data["username"]
        only_recased = name_key(wanted) == self.player.name_key
        return str(get_adapter().clean_username(wanted, shallow=only_recased))


class DeleteForm(OwnAccountForm):
    password = forms.CharField(label=_("Your password"), widget=forms.PasswordInput, strip=False)

    def clean_password(self) -> None:
        password = self.cleaned_data["password"]
        if not get_adapter().reauthenticate(self.player, password):
            raise forms.ValidationError(_("That is not your password."))
