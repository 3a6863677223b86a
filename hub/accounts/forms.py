from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from hub.accounts.models import Player
from hub.accounts.names import name_key


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)  # They only repeat the labels.
        self.fields["username"].help_text = _("Shown on leaderboards. No spaces.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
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
