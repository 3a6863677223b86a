from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from hub.desk.forms import DayField, ReasonForm
from hub.desk.review.importing import portable_games
from hub.desk.review.models import Topic

MOST_MEGABYTES = 5


class SwapForm(ReasonForm):
    field_order = ["day", "reason"]

    day = DayField(label=_("With the puzzle of"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].required = False
        self.fields["reason"].help_text = _("Optional.")


class CreditForm(forms.Form):
    credit = forms.CharField(
        label=_("Credit line"),
        max_length=120,
        required=False,
        help_text=_("Players see this beside the board, such as “Set by Ada”."),
    )


class ImportForm(CreditForm):
    field_order = ["game", "pasted", "file", "credit"]

    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(slug, str(game.title)) for slug, game in portable_games().items()],
    )
    pasted = forms.CharField(
        label=_("Paste boards"),
        required=False,
        strip=False,  # Line numbers must match the editor's own.
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=format_lazy(_("Up to {limit} MB."), limit=MOST_MEGABYTES),
        error_messages={"empty": _("That file is empty.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if len(games := list(portable_games())) == 1:
            self.fields["game"].widget, self.initial["game"] = forms.HiddenInput(), games[0]

    def clean(self) -> None:
        if self.has_error("file") or self.has_error("pasted"):
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            both = _("Paste boards or choose a file, but not both.")
            raise forms.ValidationError(both if file else _("Paste some boards, or choose a file."))
        most = MOST_MEGABYTES * 1024 * 1024
        content = file.read(most + 1) if file else pasted.encode()
        if len(content) > most:
            why = _("That is past the limit of %(limit)d MB. Send it in parts.")
            raise forms.ValidationError(why % {"limit": MOST_MEGABYTES})
        name = file.name if file else str(_("Pasted boards"))
        self.cleaned_data |= {"name": name, "content": content}


class ScheduleForm(forms.Form):
    day = DayField(label=_("Day"))
    confirmed = forms.BooleanField(required=False)


class LinesField(forms.CharField):
    """A browser counts a line break as one character against `maxlength`, but sends two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    topic = forms.ChoiceField(
        choices=Topic.choices,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose what it is about.")),
    )
    text = LinesField(max_length=500, required=False)
