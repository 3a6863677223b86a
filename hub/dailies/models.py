from datetime import datetime

from django.db import models
from django.urls import reverse

from hub import catalog
from hub.dailies import calendar
from hub.puzzles.models import Puzzle


class Daily(models.Model):
    """The puzzle that everyone gets on one track on one UTC day."""

    date = models.DateField()
    track = models.CharField(max_length=65, help_text="A game's slug and its track's: game/track.")
    puzzle = models.OneToOneField(Puzzle, models.PROTECT, related_name="daily")
    replacements = models.PositiveSmallIntegerField(
        default=0, help_text="How many puzzles were passed over for this day."
    )

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(name="one_daily_a_day", fields=["date", "track"])]

    def __str__(self) -> str:
        return f"{self.track} {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("dated_daily", kwargs={"track": self.track, "day": self.date})

    @property
    def latest_url(self) -> str:
        """The address that always shows this track's current Daily."""
        return reverse("daily", kwargs={"track": self.track})

    @property
    def practice_url(self) -> str:
        return reverse("practice", kwargs={"track": self.track, "day": self.date})

    @property
    def game_track(self) -> catalog.GameTrack:
        return catalog.daily_tracks()[self.track]

    @property
    def turns_over_at(self) -> datetime:
        return calendar.turnover_after(self.date)

    @property
    def closes_at(self) -> datetime:
        return calendar.closing_of(self.date)
