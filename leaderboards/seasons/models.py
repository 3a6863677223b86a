from datetime import date, datetime

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from hub import catalog
from hub.dailies.calendar import closing_of
from leaderboards.circles.models import Circle

MOST_SEASONS = 100
"""In one circle."""
MOST_DAYS = 366


class Season(models.Model):
    """A stretch of days over which a circle's places add up to one table."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="seasons")
    name = models.CharField(_("Name of the season"), max_length=40)
    first_day = models.DateField(_("First day"))
    last_day = models.DateField(_("Last day"))
    tracks = models.JSONField(help_text="The keys of the Dailies that count.")
    weekdays = models.JSONField(help_text="On which they count. Monday is 0.")
    best_days = models.PositiveSmallIntegerField(help_text="How many of each player's days count.")

    class Meta:
        ordering = ["-last_day", "-pk"]
        constraints = [
            models.CheckConstraint(
                name="seasons_end_after_starting", condition=Q(last_day__gte=F("first_day"))
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.circle.token, self.pk])

    @property
    def game_tracks(self) -> list[catalog.GameTrack]:
        return [track for key, track in catalog.daily_tracks().items() if key in self.tracks]

    def counts_dailies_on(self, day: date) -> bool:
        return day.weekday() in self.weekdays

    def is_over(self, now: datetime) -> bool:
        return now >= closing_of(self.last_day)


class Entrant(models.Model):
    """A member in a season. Once it is over, who comes and goes no longer changes it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    since = models.DateField(help_text="When they joined the circle. Earlier days earn nothing.")
    has_left = models.BooleanField(default=False, help_text="Kept, in case they come back.")
    has_won = models.BooleanField(default=False, help_text="It can be rebuilt from the results.")
    revision = models.PositiveIntegerField(
        default=0, help_text="Raised when one of their results changes after its day has settled."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="entered_once", fields=["season", "player"])]

    def __str__(self) -> str:
        return f"Entrant #{self.pk}"


class Tally(models.Model):
    """A season's settled days, added up ahead of need. It is used only while `basis` holds."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="tally")
    through = models.DateField()
    basis = models.CharField(max_length=32, help_text="A digest of what it was worked out from.")
    best = models.JSONField(help_text="By player: the points of their best days, highest first.")

    def __str__(self) -> str:
        return f"Tally through {self.through}"
