from datetime import date
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from hub import catalog, clock
from hub.dailies.calendar import DAY
from leaderboards.circles.forms import tidy_name
from leaderboards.seasons.models import MOST_DAYS, Season

USUAL_DAYS = 28
SHARE_THAT_COUNTS = 0.75


def _daily_tracks() -> list[tuple[str, str]]:
    return [(key, str(track.title)) for key, track in catalog.daily_tracks().items()]


class SeasonForm(forms.ModelForm[Season]):
    tracks = forms.MultipleChoiceField(
        label=_("Dailies that count"),
        choices=_daily_tracks,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one Daily.")},
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("On these days"),
        choices=WEEKDAYS_ABBR,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("The circle’s race nights count on any day."),
        error_messages={"required": _("Choose at least one day of the week.")},
    )
    best_days = forms.IntegerField(
        label=_("Best days that count"),
        min_value=1,
        max_value=MOST_DAYS,
        required=False,
        help_text=_(
            "Only so many of each player’s days are added up, so that a holiday or a late start "
            "costs little. Left empty, it is three in every four."
        ),
    )

    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "tracks", "weekdays", "best_days"]
        widgets = dict.fromkeys(
            ["first_day", "last_day"], forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        )

    @staticmethod
    def usual(today: date) -> dict[str, Any]:
        return {
            "first_day": today,
            "last_day": today + (USUAL_DAYS - 1) * DAY,
            "tracks": list(catalog.daily_tracks()),
            "weekdays": list(WEEKDAYS_ABBR),
        }

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"])

    def clean_first_day(self) -> date:
        day: date = self.cleaned_data["first_day"]
        if abs(day - clock.today()).days > MOST_DAYS:
            raise forms.ValidationError(_("That is more than a year from today."))
        return day

    def clean_last_day(self) -> date:
        day: date = self.cleaned_data["last_day"]
        first = self.cleaned_data.get("first_day", day)
        if day < first:
            raise forms.ValidationError(_("That is before the first day."))
        if day < clock.today():  # It would be over at once, and could not be put right.
            raise forms.ValidationError(_("That day has passed."))
        if (day - first).days >= MOST_DAYS:
            raise forms.ValidationError(_("A season can last a year at most."))
        return day

    def clean_best_days(self) -> int:
        given, known = self.cleaned_data["best_days"], self.cleaned_data
        if not known.keys() >= {"first_day", "last_day", "weekdays"}:
            return given or 1
        first, length = known["first_day"], (known["last_day"] - known["first_day"]).days + 1
        days = sum((first + n * DAY).weekday() in known["weekdays"] for n in range(length))
        if not days:
            self.add_error("weekdays", _("None of these falls between the first and last days."))
        elif given and given > days:
            message = ngettext(
                "The season has only %(days)d day that counts.",
                "The season has only %(days)d days that count.",
                days,
            )
            raise forms.ValidationError(message % {"days": days})
        return given or max(1, round(days * SHARE_THAT_COUNTS))
