from typing import Any

from allauth.account import forms as allauth
from django.utils.translation import gettext as _


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)  # They only repeat the labels.
        self.fields["username"].help_text = _("Shown on leaderboards. No spaces.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
