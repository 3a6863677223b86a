from datetime import datetime, timedelta
from itertools import chain, cycle, islice
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from hub import catalog
from hub.accounts.names import fault_in
from hub.nights.actions.plans import Plan
from hub.nights.models import LONGEST_TITLE, MOST_ROUNDS, Night

LIMITS = (30, 60, 120, 180, 300, 600, 900, 1200)
"""In seconds. None may outlast `SEAT_KEPT`."""
USUAL_ROUNDS = 3
FURTHEST_AHEAD = timedelta(days=366)


def describe_limit(seconds: int) -> str:
    if seconds < 60:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    minutes = seconds // 60
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


def usual_limit(track: catalog.GameTrack) -> int:
    own = track.time_limit.total_seconds() if track.time_limit else 0
    return min(LIMITS, key=lambda seconds: abs(seconds - own))


class NightForm(forms.Form):
    """`track` and `limit` come once for each round, in order. Any beyond `rounds` are ignored."""

    title = forms.CharField(label=_("Name"), max_length=LONGEST_TITLE, required=False)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    rounds = forms.TypedChoiceField(
        label=_("Rounds"), coerce=int, choices=[(n, n) for n in range(1, MOST_ROUNDS + 1)]
    )
    track = forms.MultipleChoiceField()
    limit = forms.TypedMultipleChoiceField(coerce=int, choices=[(n, n) for n in LIMITS])
    host_watches = forms.BooleanField(label=_("I will run it without racing"), required=False)

    def __init__(self, data: QueryDict | None, night: Night | None, now: datetime) -> None:
        super().__init__(data, initial=_terms_of(night) if night else {"rounds": USUAL_ROUNDS})
        self.now = now
        self.tracks = [(each, usual_limit(each)) for each in catalog.race_tracks().values()]
        self.limits = {seconds: describe_limit(seconds) for seconds in LIMITS}
        self.fields["track"].choices = [(x.key, x.title) for x, _limit in self.tracks]  # type: ignore[attr-defined]
        self.fields["title"].widget.attrs["placeholder"] = gettext("Race night")

    @property
    def rows(self) -> list[tuple[str, str]]:
        """The track and limit of every round that could be: as chosen, then the quickest games."""
        chosen = zip(self["track"].value() or (), self["limit"].value() or (), strict=False)
        least = min((limit for _track, limit in self.tracks), default=0)
        quickest = [(x.key, limit) for x, limit in self.tracks if limit == least]
        rows = islice(chain(chosen, cycle(quickest)), MOST_ROUNDS)
        return [(track, str(limit)) for track, limit in rows]

    def clean_title(self) -> str:
        title = " ".join(self.cleaned_data["title"].split())
        if title and (fault := fault_in(title, LONGEST_TITLE)):
            raise forms.ValidationError(fault)
        return title

    def clean_starts_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["starts_at"]
        if moment is None or moment == self.initial.get("starts_at"):
            return moment  # A night that is waiting past its time can still be changed.
        if moment <= self.now:
            raise forms.ValidationError(gettext("That time has passed."))
        if moment > self.now + FURTHEST_AHEAD:
            raise forms.ValidationError(gettext("Choose a time within the next year."))
        return moment

    def clean(self) -> None:
        data = self.cleaned_data
        if min(len(data.get("track", ())), len(data.get("limit", ()))) < data.get("rounds", 1):
            raise forms.ValidationError(gettext("Choose a game and a time limit for each round."))

    @property
    def plan(self) -> Plan:
        data = self.cleaned_data
        rounds = [
            (data["track"][n], timedelta(seconds=data["limit"][n])) for n in range(data["rounds"])
        ]
        return Plan(rounds, data["starts_at"], data["title"], not data["host_watches"])


def _terms_of(night: Night) -> dict[str, Any]:
    rounds = list(night.rounds.all())
    return {
        "title": night.title,
        "starts_at": night.starts_at,
        "rounds": len(rounds),
        "track": [each.track for each in rounds],
        "limit": [each.limit.seconds for each in rounds],
        "host_watches": bool(night.planner and night.planner.is_watching),
    }
