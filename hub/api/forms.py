from django import forms
from django.utils.translation import gettext_lazy as _

from leaderboards.circles.forms import LONGEST_NAME, tidy_name


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the new token is for"), max_length=LONGEST_NAME)

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"])
