from datetime import date, timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.db.models import Min
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from hub import catalog, clock
from hub.accounts.models import Player
from hub.accounts.names import name_key
from hub.dailies.calendar import DAY
from hub.dailies.models import Daily
from hub.desk.forms import DayField, ReasonForm
from hub.live.messages import Refusal
from hub.races.actions.seats import clean_name

FURTHEST_EXCUSE = timedelta(days=366)


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Username, name in a room, or guest’s number"),
        required=False,
        max_length=100,
        widget=forms.SearchInput,
    )


class RoomSearchForm(forms.Form):
    q = forms.CharField(
        label=_("Room code"), required=False, max_length=6, widget=forms.SearchInput
    )


class DailyForm(forms.Form):
    track = forms.ChoiceField(
        label=_("Daily"),
        choices=lambda: [(key, track.title) for key, track in catalog.daily_tracks().items()],
    )
    day = DayField(label=_("Day"))


class RenameForm(ReasonForm):
    field_order = ["name", "reason"]

    name = forms.CharField(label=_("New name"))

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data, initial={"name": f"camper{player.pk}"})
        self.player = player

    def clean_name(self) -> str:
        wanted = self.cleaned_data["name"]
        if self.player.is_guest:
            try:
                return clean_name(wanted)
            except Refusal as refusal:
                raise forms.ValidationError(refusal.error.message) from refusal
        # A name of their own may be kept for the rooms' sake, or given back after a mistake.
        own = {self.player.name_key, *self.player.barred_names.values_list("pk", flat=True)}
        return str(get_adapter().clean_username(wanted, shallow=name_key(wanted) in own))


class ExcuseForm(ReasonForm):
    field_order = ["day", "reason"]

    day = DayField(
        label=_("Day"),
        initial=lambda: clock.today() - DAY,
        help_text=_("By UTC. It may lie ahead, as for planned work on the site."),
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        first = Daily.objects.aggregate(first=Min("date"))["first"] or clock.today()
        if not first <= day <= clock.today() + FURTHEST_EXCUSE:
            problem = _("Choose a day from the site’s first, %(day)s, to a year from now.")
            raise forms.ValidationError(problem % {"day": date_format(first)})
        return day
