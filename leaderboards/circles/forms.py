from django import forms
from django.utils.translation import gettext_lazy as _

from hub.accounts.names import fault_in

LONGEST_NAME = 40
"""Of a circle or a season."""


def tidy_name(text: str) -> str:
    name = " ".join(text.split())
    if fault := fault_in(name, LONGEST_NAME):
        raise forms.ValidationError(fault)
    return name


class CircleForm(forms.Form):
    name = forms.CharField(label=_("Name of the circle"), max_length=LONGEST_NAME)

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"])
