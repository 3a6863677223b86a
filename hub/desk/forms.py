from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from hub.accounts.models import Player
from hub.accounts.names import name_key
from hub.desk.roles import declared

LONGEST_REASON = 300


class ReasonForm(forms.Form):
    """Asks why, for the history. Subclass it to ask for more."""

    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        help_text=_("Kept in the history, which only staff see."),
        error_messages={"required": _("Give a reason.")},
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )


class DayField(forms.DateField):
    """Only ISO dates, which is what browsers send: 01/02/2031 could be either of two days."""

    input_formats = ["%Y-%m-%d"]
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_error_messages = {
        "required": _("Choose a day."),
        "invalid": _("Write the day as year-month-day, such as 2031-03-14."),
    }


class AccountField(forms.CharField):
    """An account, typed by name in any case."""

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        account = Player.objects.filter(name_key=name_key(name), is_guest=False).first()
        if name and account is None:
            raise forms.ValidationError(_("Nobody has that username."))
        return account


class AppointmentForm(ReasonForm):
    field_order = ["account", "roles", "reason"]

    account = AccountField(label=_("Username"))
    roles = forms.MultipleChoiceField(
        label=_("Roles"),
        choices=lambda: [(role.name, f"{role.name}: {role.description}") for role in declared],
        help_text=_("They keep any role that they already have."),
        error_messages={"required": _("Tick a role.")},
        widget=forms.CheckboxSelectMultiple,
    )


class DismissalForm(ReasonForm):
    field_order = ["roles", "reason"]

    def __init__(self, member: Player, data: Any = None) -> None:
        super().__init__(data)
        self.fields["roles"] = forms.MultipleChoiceField(
            label=_("Roles to take away"),
            choices=[(group.name, group.name) for group in member.groups.all()],
            help_text=_("With none left, they are off the staff."),
            error_messages={
                "required": _("Tick a role."),
                "invalid_choice": _("They do not have the role %(value)s."),
            },
            widget=forms.CheckboxSelectMultiple,
        )
        self.order_fields(self.field_order)
