from django import forms
from django.utils.translation import gettext_lazy as _


class CircleForm(forms.Form):
    name = forms.CharField(label=_("Name of the circle"), max_length=40)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.replace("\u200d", "").isprintable():
            raise forms.ValidationError(_("A name cannot hold invisible characters."))
        return name
