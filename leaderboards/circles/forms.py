from django import forms
from django.utils.translation import gettext_lazy as _

from hub.accounts.names import is_legible


class CircleForm(forms.Form):
    name = forms.CharField(label=_("Name of the circle"), max_length=40)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not is_legible(name):
            raise forms.ValidationError(_("A name cannot hold invisible characters."))
        return name
