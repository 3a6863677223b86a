from django import forms
from django.utils.translation import gettext_lazy as _

from hub.accounts.names import fault_in

LONGEST_CIRCLE_NAME = 40


class CircleForm(forms.Form):
    name = forms.CharField(label=_("Name of the circle"), max_length=LONGEST_CIRCLE_NAME)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if fault := fault_in(name, LONGEST_CIRCLE_NAME):
            raise forms.ValidationError(fault)
        return name
